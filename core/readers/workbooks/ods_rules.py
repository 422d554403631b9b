"""The conditional formats and drop-down lists of an ods sheet."""

import re
from collections.abc import Callable, Iterator, Mapping

from core.readers.grid import PLAIN, Drawing, Style
from core.readers.package import Element, attribute, name_of
from core.readers.workbooks.rules import format_rule, list_rule

# Excel's names for OpenDocument's tests. Those that differ only by hyphens are left out.
_TESTS = {
    "=": "equal", "!=": "notEqual", ">": "greaterThan", "<": "lessThan", ">=": "greaterThanOrEqual",
    "<=": "lessThanOrEqual", "formula-is": "expression", "duplicate": "duplicateValues", "unique": "uniqueValues",
    "top-elements": "top", "bottom-elements": "bottom", "top-percent": "top", "bottom-percent": "bottom",
    "is-error": "containsErrors", "is-no-error": "notContainsErrors", "date-is": "timePeriod",
}  # fmt: skip
_CONDITION = re.compile(r"([<>!=]+)(.*)|([\w-]*)(?:\((.*)\))?", re.S)
_LIST = re.compile(r"cell-content-is-in-list\((.*)\)", re.S)

Rewrite = Callable[[str], str]


def format_rules(table: Element, styles: Mapping[str, Style], rewrite: Rewrite) -> Iterator[Drawing]:
    for group in table.iter("{*}conditional-format"):
        cells = re.sub(r"(?:'(?:[^']|'')*'|[^ :.]*)\.", "", attribute(group, "target-range-address"))
        for rule in group:
            test, operands = _test(rule, rewrite)
            style = styles.get(attribute(rule, "apply-style-name") or attribute(rule, "style"), PLAIN)
            yield format_rule(cells, re.sub(r"-(\w)", lambda word: word[1].upper(), test), operands, style)


def _test(rule: Element, rewrite: Rewrite) -> tuple[str, list[str]]:
    found = _CONDITION.fullmatch(attribute(rule, "value"))
    if name_of(rule) != "condition" or not found:
        steps = (each for each in rule if not attribute(each, "type").endswith("imum"))
        operands = [attribute(each, "value") + "%" * ("percent" in attribute(each, "type")) for each in steps]
        return _TESTS.get(name_of(rule), name_of(rule)), operands or [*filter(None, [attribute(rule, "date")])]
    test, operand = found[1] or found[3], rewrite(found[2] or found[4] or "") + "%" * ("-percent" in (found[3] or ""))
    return _TESTS.get(test, test), re.split(r",(?![^()]*\))", operand) if test.endswith("between") else [operand]


def list_rules(content: Element, cells: Mapping[str, str], rewrite: Rewrite) -> Iterator[Drawing]:
    """`cells` gives the area that each validation applies to, by its name."""
    for validation in content.iter("{*}content-validation"):
        choices = _LIST.search(attribute(validation, "condition"))
        if choices and (area := cells.get(attribute(validation, "name"))):
            yield list_rule(area, rewrite(choices[1]))
