"""What a number does in a formula, and whether that needs any explaining."""

import math
from collections.abc import Iterator
from datetime import date
from typing import Literal, NamedTuple

from core.formulas import Range, Reference
from core.formulas.syntax import COMPARISONS, Call, Node, Number, Operation, unbracketed, walk
from core.formulas.workbook import Run
from core.language.composing import long_date

Role = Literal["multiplies", "divides", "adds", "subtracts", "compares", "floor", "ceiling", "gives", "date"]

# Factors between units of time, length, weight, volume and storage. Powers of ten are added to them.
CONVERSIONS = frozenset({
    7, 12, 24, 52, 60, 180, 360, 365, 365.25, 366, 1440, 3600, 8760, 86400, 1024, 1024**2, 1024**3,
    52.14, 52.143, 52.1429, 52.18, 4.33, 4.333, 4.345, 4.348, 30.4, 30.42, 30.44, 30.4375,
    10.76, 10.764, 10.7639, 0.0929, 2.471, 9.81, 9.807, 9.80665,
    2.54, 25.4, 0.3048, 3.281, 3.2808, 3.28084, 1.609, 1.6093, 1.60934, 1.609344, 0.621, 0.6214, 0.621371,
    2.205, 2.2046, 2.20462, 0.454, 0.4536, 0.453592, 3.785, 3.78541, 4.546, 4.54609, 3.14, 3.142, 3.1416, 3.14159,
})  # fmt: skip
OFFSETS = frozenset({273.15, 0.01, 1900, 25569})  # Kelvin, the penny off a price, and the epochs of dates.
HALVES_AND_QUARTERS = frozenset({2, 4})

# Arguments, counted from 0, that only tell a function how to work: digits, positions, modes and parts of dates.
_EVERY = range(255)
_SETTINGS = {
    **dict.fromkeys(
        "ROUND ROUNDUP ROUNDDOWN TRUNC FIXED DOLLAR INDEX OFFSET LEFT RIGHT MID REPT LARGE SMALL MOD POWER LOG "  # noqa: SIM905
        "WEEKDAY WEEKNUM EOMONTH EDATE QUARTILE REPLACE SUBSTITUTE FIND SEARCH SORT TAKE DROP CHOOSECOLS".split(),
        _EVERY[1:],
    ),
    **dict.fromkeys(["VLOOKUP", "HLOOKUP", "MATCH", "XMATCH", "RANK", "RANK.EQ", "YEARFRAC", "DAYS360"], _EVERY[2:]),
    **dict.fromkeys(["DATE", "TIME", "CHAR", "UNICHAR", "ADDRESS", "SEQUENCE", "RANDBETWEEN"], _EVERY),
    "XLOOKUP": _EVERY[4:],
    "SUBTOTAL": _EVERY[:1],
    "AGGREGATE": _EVERY[:2],
    "CHOOSE": _EVERY[:1],
}
# A number that is compared with or added to one of these is a position or a part of a date.
_POSITIONAL = frozenset("MONTH WEEKDAY YEAR LEN ROW ROWS COLUMN COLUMNS FIND SEARCH MATCH MOD".split())  # noqa: SIM905
_LIMITS: dict[str, Role] = {"MAX": "floor", "MIN": "ceiling"}


class Constant(NamedTuple):
    value: float
    text: str
    role: Role


def constants_in(tree: Node) -> Iterator[Constant]:
    """The numbers and dates in a formula that stand for something about the business."""
    for node, parents in walk(tree):
        if isinstance(node, Call) and (day := _fixed_date(node)):
            yield Constant(day.toordinal(), long_date(day), "date")
        elif isinstance(node, Number) and abs(node.value) not in (0, 1) and not _is_setting(node, parents):
            role = _role(node, parents)
            if role and not _is_everyday(node, role, parents):
                yield Constant(node.value, node.text, role)


def settings_read_by(run: Run) -> Iterator[Range]:
    """Cells that only tell a function how to work, such as a row of column numbers over some lookups."""
    pattern, area = run.pattern, run.range
    for node, parents in walk(pattern.tree) if pattern.tree else ():
        if isinstance(node, Reference) and not node.is_range and parents and _is_setting(node, parents[-1:]):
            first, last = (
                node.at(node.sheet or pattern.sheet, row - pattern.row, column - pattern.column)
                for row, column in ((area.top, area.left), (area.bottom, area.right))
            )
            yield first.joined(last)


def _fixed_date(call: Call) -> date | None:
    match call:
        case Call("DATE", (Number(year), Number(month), Number(day))):
            try:
                return date(int(year), int(month), int(day))
            except (ValueError, OverflowError):
                return None
    return None


def _place(parent: Call | Operation, child: Node) -> int:
    return next(index for index, operand in enumerate(parent.operands) if operand is child)


def _is_setting(number: Node, parents: tuple[Call | Operation, ...]) -> bool:
    return any(
        isinstance(parent, Call) and _place(parent, child) in _SETTINGS.get(parent.name, ())
        for parent, child in zip(parents, (*parents[1:], number), strict=False)
    )


def _role(number: Number, parents: tuple[Call | Operation, ...]) -> Role | None:
    child: Node = number
    for parent in reversed(parents):
        if isinstance(parent, Call) and parent.name in ("", "-"):
            child = parent
        elif isinstance(parent, Call):
            return "adds" if parent.name == "SUM" else _LIMITS.get(parent.name, "gives")
        else:
            return _role_in_operation(parent, _place(parent, child))
    return None


def _role_in_operation(operation: Operation, place: int) -> Role | None:
    operands = map(unbracketed, operation.operands)
    if any(isinstance(operand, Call) and operand.name in _POSITIONAL for operand in operands):
        return None
    sign = operation.operators[max(place - 1, 0)]
    if sign in COMPARISONS:
        return "compares"
    if sign in ("*", "/"):
        return "divides" if sign == "/" and place else "multiplies" if sign == "*" or place else "gives"
    if sign in ("+", "-"):
        return "subtracts" if sign == "-" and place else "adds" if sign == "+" or place else "gives"
    return None


def _is_everyday(number: Number, role: Role, parents: tuple[Call | Operation, ...]) -> bool:
    size = abs(number.value)
    if role in ("adds", "subtracts"):
        return size in OFFSETS
    if role not in ("multiplies", "divides"):
        return size < 1e-5 or not math.isfinite(size)  # A tolerance for rounding error.
    if size in CONVERSIONS or size in HALVES_AND_QUARTERS or (size >= 10 and math.log10(size) % 1 == 0):
        return True
    # An average written out: three cells added, then divided by 3.
    first = unbracketed(parents[-1].operands[0])
    terms = len(first.operands) if isinstance(first, Operation) else 0
    if isinstance(first, Call) and first.name == "SUM":
        terms = sum(operand.at("").size if isinstance(operand, Reference) else 1 for operand in first.operands)
    return role == "divides" and size == terms
