"""A sheet's conditional formats and drop-down lists, as sentences."""

from collections.abc import Sequence

from core.language.colours import colour_name
from core.readers.grid import Drawing, Style
from core.readers.locators import parse_area

# By Excel's names. The first eight are in the order that xls numbers them, from 1.
TESTS = {
    "between": "the value is between {0} and {1}", "notBetween": "the value is not between {0} and {1}",
    "equal": "the value is {0}", "notEqual": "the value is not {0}", "greaterThan": "the value is greater than {0}",
    "lessThan": "the value is less than {0}", "greaterThanOrEqual": "the value is at least {0}",
    "lessThanOrEqual": "the value is at most {0}", "expression": "={0} is true",
    "containsText": "the text contains {0}", "notContainsText": "the text does not contain {0}",
    "beginsWith": "the text begins with {0}", "endsWith": "the text ends with {0}",
    "containsBlanks": "the cell is blank", "notContainsBlanks": "the cell is not blank",
    "containsErrors": "the value is an error", "notContainsErrors": "the value is no error",
    "duplicateValues": "the value is a duplicate", "uniqueValues": "the value is unique",
    "top": "the value is in the top {0}", "bottom": "the value is in the bottom {0}",
    "aboveAverage": "the value is above the average", "belowAverage": "the value is below the average",
    "timePeriod": "the date is in the period “{0}”",
}  # fmt: skip
SCALES = {"colorScale": "a colour scale", "dataBar": "a bar", "iconSet": "an icon"}


def format_rule(cells: str, test: str, operands: Sequence[str], style: Style) -> Drawing:
    """`cells` lists areas with spaces between them, and `test` is a key of `TESTS` or `SCALES`."""
    if test in SCALES:
        steps = f", with steps at {', '.join(operands)}" if operands else ""
        return _rule("Conditional format", cells, f"{SCALES[test]} shows the value{steps}")
    condition = TESTS.get(test, f"the test “{test}” holds for {{0}}").format(*operands, "?", "?")
    effects = [
        style.fill and f"shaded {colour_name(style.fill) or style.fill}",
        style.colour and f"written in {colour_name(style.colour) or style.colour}",
        "bold" if style.bold else "",
        "crossed out" if style.struck else "",
    ]
    return _rule("Conditional format", cells, f"{' and '.join(filter(None, effects)) or 'marked'} where {condition}")


def list_rule(cells: str, source: str) -> Drawing:
    """`source` is a formula: the choices in quotes, or the cells that hold them."""
    choices = ", ".join(each.strip('" ') for each in source.split(",")) if source[:1] == '"' else f"those in {source}"
    return _rule("Drop-down list", cells, f"the choices are {choices}")


def _rule(kind: str, cells: str, says: str) -> Drawing:
    area = parse_area(cells.partition(" ")[0])
    text = f"{kind} on {', '.join(cells.split())}: {says}."
    return Drawing(kind="rule", text=text, anchor=(area.top, area.left) if area else None)
