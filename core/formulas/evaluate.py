"""What a formula would give in a cell, from the values stored around it. Only everyday functions are known."""

import math
import operator
from collections.abc import Callable
from datetime import timedelta
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal
from statistics import fmean
from typing import Any

from core.formulas.references import LAST_COLUMN, LAST_ROW, Range, Reference
from core.formulas.syntax import Call, Literal, Name, Node, Number, Operation
from core.formulas.workbook import Pattern, Workbook
from core.readers.grid import EPOCH
from core.readers.types import Cell

Value = float | str | bool | None

READS_PER_CELL = 5
SPARE_READS = 500_000
MAX_DEPTH = 12  # Of formulas without stored values, each waiting on the next.


def _rounder(mode: str) -> Callable[..., float]:
    return lambda value, digits=0: float(Decimal(f"{value:.15g}").quantize(Decimal(1).scaleb(-int(digits)), mode))


_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": math.pow}
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq, "<>": operator.ne, "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge,
}  # fmt: skip
_OVER_LISTS: dict[str, Callable[[list[float]], float]] = {
    "SUM": math.fsum, "AVERAGE": fmean, "MIN": min, "MAX": max, "COUNT": len, "PRODUCT": math.prod,
}  # fmt: skip
_OVER_NUMBERS: dict[str, Callable[..., float]] = {
    "-": operator.neg,
    "%": lambda value: value / 100,
    "ABS": abs,
    "INT": math.floor,
    "SQRT": math.sqrt,
    "ROUND": _rounder(ROUND_HALF_UP),
    "ROUNDUP": _rounder(ROUND_UP),
    "ROUNDDOWN": _rounder(ROUND_DOWN),
    "TRUE": lambda: True,
    "FALSE": lambda: False,
    "AND": lambda *values: all(values),
    "OR": lambda *values: any(values),
    "MONTH": lambda serial: (EPOCH + timedelta(serial)).month,
    "YEAR": lambda serial: (EPOCH + timedelta(serial)).year,
}


class Evaluator:
    """Its work is bounded by the workbook's size: once that is spent, every answer is None."""

    def __init__(self, workbook: Workbook) -> None:
        self.workbook = workbook
        self.reads_left = SPARE_READS + READS_PER_CELL * sum(len(sheet.cells) for sheet in workbook.sheets.values())

    def value(self, pattern: Pattern, row: int, column: int) -> float | None:
        """The number that a copy of the pattern would give in this cell, or None where that cannot be told."""
        try:
            value = _Evaluation(self, pattern, row, column, 0).result()
        except (ArithmeticError, ValueError, TypeError, RecursionError):
            return None
        return value if isinstance(value, float) and math.isfinite(value) else None


class _Evaluation:
    def __init__(self, evaluator: Evaluator, pattern: Pattern, row: int, column: int, depth: int) -> None:
        self.evaluator, self.workbook, self.pattern, self.depth = evaluator, evaluator.workbook, pattern, depth
        self.down, self.across = row - pattern.row, column - pattern.column

    def result(self) -> Value:
        if self.pattern.tree is None or self.depth > MAX_DEPTH:
            raise ValueError
        return self.value(self.pattern.tree)

    def value(self, node: Node) -> Value:
        match node := self.resolved(node):
            case Number() | Literal():
                return node.value
            case Reference() if not node.is_range:
                area = self.area(node)
                return self.stored(area.sheet, self.workbook.cell(area.sheet, area.top, area.left))
            case Operation():
                result = self.value(node.operands[0])
                for sign, operand in zip(node.operators, node.operands[1:], strict=True):
                    result = _apply(sign, result, self.value(operand))
                return result
            case Call():
                return self.call(node)
        raise ValueError

    def call(self, call: Call) -> Value:
        match call.name, call.operands:
            case ("", (only,)) | ("IFERROR", (only, _)):
                return self.value(only)
            case "IF", (test, then, *otherwise):
                return self.value(then if self.value(test) else otherwise[0] if otherwise else Literal(False))
            case "VLOOKUP", (key, table, column, *rest):
                is_exact = bool(rest) and not self.value(rest[0])
                return self.look_up(self.value(key), self.area(table), int(_number(self.value(column))), is_exact)
            case name, operands if name in _OVER_LISTS:
                return float(_OVER_LISTS[name]([number for operand in operands for number in self.numbers(operand)]))
            case name, operands if name in _OVER_NUMBERS:
                return float(_OVER_NUMBERS[name](*(_number(self.value(operand)) for operand in operands)))
        raise ValueError

    def look_up(self, key: Value, table: Range, column: int, is_exact: bool) -> Value:
        found = None
        for cell in self.workbook.cells_in(table._replace(right=table.left)):
            entry = self.stored(table.sheet, cell)
            if type(entry) is type(key) and _apply("=" if is_exact else "<=", entry, key):
                found = cell
                if is_exact:
                    break
        if found is None:
            raise ValueError
        return self.stored(table.sheet, self.workbook.cell(table.sheet, found.row, table.left + column - 1))

    def numbers(self, node: Node) -> list[float]:
        if not isinstance(self.resolved(node), Reference):
            return [_number(self.value(node))]
        area = self.area(node)
        values = (self.stored(area.sheet, cell) for cell in self.workbook.cells_in(area))
        return [value for value in values if isinstance(value, float)]

    def resolved(self, node: Node) -> Node:
        if not isinstance(node, Name):
            return node
        return self.workbook.names.resolve(node.text, self.pattern.sheet, self.pattern.row) or node

    def area(self, node: Node) -> Range:
        node = self.resolved(node)
        if not isinstance(node, Reference) or not (sheet := self.workbook.sheet_of(node, self.pattern.sheet)):
            raise ValueError
        area = node.at(sheet, self.down, self.across)
        if min(area.top, area.left) < 1 or area.bottom > LAST_ROW or area.right > LAST_COLUMN:
            raise ValueError
        return area

    def stored(self, sheet: str, cell: Cell | None) -> Value:
        self.evaluator.reads_left -= 1
        if self.evaluator.reads_left < 0 or (cell and cell.kind == "error"):
            raise ValueError
        if cell is None:
            return None
        if cell.kind == "empty" and (run := self.workbook.run_at(sheet, cell.row, cell.column)):
            return _Evaluation(self.evaluator, run.pattern, cell.row, cell.column, self.depth + 1).result()
        return _number(cell.value) if cell.kind in ("number", "date") else cell.value


def _number(value: Value) -> float:
    return float(value or 0)


def _apply(sign: str, left: Value, right: Value) -> Value:
    if sign in _ARITHMETIC:
        return float(_ARITHMETIC[sign](_number(left), _number(right)))
    if sign not in _COMPARISONS:
        raise ValueError
    if isinstance(left, str) or isinstance(right, str):
        return _COMPARISONS[sign](*("" if side is None else str(side).casefold() for side in (left, right)))
    return _COMPARISONS[sign](_number(left), _number(right))
