"""A formula restated with the labels and values of its inputs."""

from collections.abc import Callable
from pathlib import PureWindowsPath

from pydantic import BaseModel

from core.formulas.labels import heading, is_period, name_cell, name_range, row_label
from core.formulas.references import Range, Reference
from core.formulas.syntax import Call, ErrorValue, Literal, Name, Node, Number, Operation, parse, unbracketed
from core.readers.types import Cell, Reading, Sheet

_SIGNS = {"*": "×", "/": "÷", "<>": "≠", "<=": "≤", ">=": "≥"}
_LIST_PHRASES = {"SUM": "the sum of", "AVERAGE": "the average of", "MAX": "the highest of", "MIN": "the lowest of"}
_PHRASES = {
    ("ROUND", 2): "{0}, rounded to {1} decimal places",
    ("IF", 3): "{1} if {0}, otherwise {2}",
    ("IFERROR", 2): "{0}, or {1} if that fails",
    ("SUMIF", 3): "the sum of {2} where {0} matches {1}",
    ("COUNTIF", 2): "the number of times {0} matches {1}",
    ("XLOOKUP", 3): "{2} where {1} is {0}",
    ("MONTH", 1): "the month of {0}",
    ("YEAR", 1): "the year of {0}",
}


class Input(BaseModel):
    label: str
    locator: str
    value: str = ""  # As displayed. Empty for a range, and for a cell of another workbook.


class Explanation(BaseModel):
    label: str
    locator: str
    value: str
    formula: str
    words: str  # "Price × Quantity - Discount"
    inputs: list[Input]

    @property
    def sentence(self) -> str:
        name = f"{self.label} ({self.locator})" if self.label else self.locator
        values = ", ".join(f"{item.label} is {item.value}" for item in self.inputs if item.value)
        result = f", which gives {self.value}" if self.value else ""
        return f"{name} is {self.words}: {self.formula}." + (f" Here {values}{result}." if values else "")


def explain(reading: Reading, sheet: Sheet, cell: Cell) -> Explanation | None:
    """None where the cell holds no formula that can be parsed."""
    tree = parse(cell.formula) if cell.formula else None
    if tree is None:
        return None
    wording = _Wording(reading, sheet, cell)
    return Explanation(
        label=name_cell(sheet, cell.row, cell.column),
        locator=sheet.locator(cell.row, cell.column),
        value=cell.text,
        formula=cell.formula,
        words=wording.of(unbracketed(tree)),
        inputs=list(wording.inputs.values()),
    )


class _Wording:
    def __init__(self, reading: Reading, sheet: Sheet, cell: Cell) -> None:
        self.reading, self.sheet, self.cell = reading, sheet, cell
        self.inputs: dict[str, Input] = {}

    def of(self, node: Node) -> str:
        match node:
            case Number() | ErrorValue():
                return node.text
            case Name():
                return node.text.replace("[#This Row],", "").replace("_", " ")
            case Literal(value=value):
                return f'"{value}"' if isinstance(value, str) else "" if value is None else str(value).upper()
            case Reference():
                return self.reference(node)
            case Operation():
                first, *rest = map(self.nested, node.operands)
                signs = (_SIGNS.get(operator, operator) for operator in node.operators)
                return first + "".join(f" {sign} {words}" for sign, words in zip(signs, rest, strict=True))
        return self.lookup(node) or self.call(node)

    def nested(self, node: Node) -> str:
        """Inside something else, a phrase needs brackets to show where it ends."""
        words = self.of(node)
        is_phrase = isinstance(node, Call) and node.name.isalpha() and not words.startswith(f"{node.name}(")
        return f"({words})" if is_phrase else words

    def call(self, call: Call) -> str:
        word: Callable[[Node], str] = self.of if call.name == "" else self.nested
        parts = [word(operand) for operand in call.operands]
        if phrase := _PHRASES.get((call.name, len(parts))):
            return phrase.format(*parts)
        if parts and call.name in _LIST_PHRASES:
            listed = f"{', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else parts[0]
            return f"{_LIST_PHRASES[call.name]} {listed}"
        shape = {"-": "-{}", "%": "{}%", "{": "{{{}}}", ":": "({})"}.get(call.name)
        return shape.format(", ".join(parts)) if shape else f"{call.name}({', '.join(parts)})"

    def lookup(self, call: Call) -> str:
        """A VLOOKUP is named for the column that it returns."""
        match call:
            case Call("VLOOKUP", (key, Reference() as table, Number() as number, *_)) if 1 <= number.value < 1000:
                column = table.first.column + int(number.value) - 1
                first, last = table.first._replace(column=column), table.last._replace(column=column)
                found = self.reference(table._replace(first=first, last=last))
                return f"{found} looked up in {table.sheet or self.sheet.name} by {self.nested(key)}"
        return ""

    def reference(self, reference: Reference) -> str:
        sheet = self.reading.sheet(reference.sheet) if reference.sheet else self.sheet
        if reference.book or sheet is None:
            place = reference.at(reference.sheet).locator
            return f"{place} in {PureWindowsPath(reference.book).name}" if reference.book else reference.text
        area = reference.at(sheet.name)
        label = self.label(sheet, area) or (area.address if sheet is self.sheet else area.locator)
        if any(item.label == label and locator != area.locator for locator, item in self.inputs.items()):
            label = f"{label} ({area.address})"
        source = sheet.cells.get((area.top, area.left)) if area.size == 1 else None
        self.inputs[area.locator] = Input(label=label, locator=area.locator, value=source.text if source else "")
        return label

    def label(self, sheet: Sheet, area: Range) -> str:
        """A cell in the formula's own row needs only its heading, and one in its column only its row's label."""
        if area.size == 1 and sheet is self.sheet:
            if area.top == self.cell.row and (above := heading(sheet, area.top, area.left)) and not is_period(above):
                return above
            if area.left == self.cell.column and (beside := row_label(sheet, area.top, area.left)):
                return beside
        return name_range(sheet, area)
