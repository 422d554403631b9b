"""The conditional formats, drop-down lists and tick boxes of an xlsx worksheet."""

import re
from collections.abc import Callable, Iterator

from lxml import etree

from core.readers.grid import PLAIN, Drawing, Sheet, Style
from core.readers.inline import box
from core.readers.locators import parse_area
from core.readers.package import Element, Package, attribute
from core.readers.workbooks.rules import SCALES, format_rule, list_rule

_FALSE = ("0", "false")
_STEP_UNITS = {"percent": "%", "percentile": " (percentile)"}


def format_rules(group: Element, style_of: Callable[[Element], Style]) -> Iterator[Drawing]:
    for rule in group.iterfind("{*}cfRule"):
        # A bar is stored twice, for older and newer versions of Excel.
        if rule.find("{*}extLst") is None or rule.get("type") != "dataBar":
            test, operands = _test(rule)
            yield format_rule(_cells(group), test, operands, PLAIN if test in SCALES else style_of(rule))


def list_rules(validation: Element) -> Iterator[Drawing]:
    if validation.get("type") == "list" and (source := _text(validation.find("{*}formula1"))):
        yield list_rule(_cells(validation), source)


def _test(rule: Element) -> tuple[str, list[str]]:
    kind, formulas = rule.get("type", ""), [_text(each) for each in rule if each.tag.endswith(("}formula", "}f"))]
    if kind in SCALES:
        steps = (each for each in rule.iter("{*}cfvo") if not each.get("type", "").lower().endswith(("min", "max")))
        return kind, [(each.get("val") or _text(each)) + _STEP_UNITS.get(each.get("type", ""), "") for each in steps]
    if kind == "top10":
        share = "" if rule.get("percent", "0") in _FALSE else "%"
        return "top" if rule.get("bottom", "0") in _FALSE else "bottom", [rule.get("rank", "") + share]
    if kind == "aboveAverage" and rule.get(kind) in _FALSE:
        return "belowAverage", []
    if kind == "timePeriod":
        return kind, [re.sub(r"[A-Z]|\d+", r" \g<0>", rule.get(kind, "")).lower()]
    if text := rule.get("text"):
        return kind, [f'"{text}"']
    return (rule.get("operator", ""), formulas) if kind == "cellIs" else (kind, formulas[-1:])


def _cells(element: Element) -> str:
    return element.get("sqref") or _text(element.find("{*}sqref"))


def _text(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())


def add_controls(sheet: Sheet, package: Package, part: str) -> None:
    """A form's controls are drawn in VML, which Excel does not write as well-formed XML."""
    for drawing in package.related(part, "vmlDrawing"):
        root = etree.fromstring(package.read(drawing) or b" ", etree.HTMLParser(encoding="utf-8"))
        for shape in [] if root is None else root.iter("v:shape"):
            facts = {each.tag.rpartition(":")[2]: each for each in shape.iter(tag=etree.Element)}
            corner = [int(number) + 1 for number in re.findall(r"\d+", _text(facts.get("anchor")))]
            if text := _shown(sheet, facts):
                anchor = (corner[2], corner[0]) if len(corner) > 2 else None
                sheet.drawings.append(Drawing(kind="text box", text=text, anchor=anchor))


def _shown(sheet: Sheet, facts: dict[str, Element]) -> str:
    kind, caption = attribute(facts.get("clientdata"), "objecttype"), _text(facts.get("textbox"))
    if kind in ("Checkbox", "Radio"):
        return (box(_text(facts.get("checked")) == "1") + caption).strip()
    source, chosen = _text(facts.get("fmlarange")), _text(facts.get("sel"))
    if not (source and chosen.isdecimal() and int(chosen)):
        return "" if kind == "Note" else caption
    area = None if "!" in source else parse_area(source)
    cell = sheet.cells.get((area.top + int(chosen) - 1, area.left)) if area else None
    return f"Chosen from {source}: {cell.text if cell else f'entry {chosen}'}"
