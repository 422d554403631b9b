"""What the look and the links of cells say, in the same way for every format."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from core.readers.grid import Cell, Drawing, Sheet, Style
from core.readers.inline import Look, address_after, has_struck, is_symbol_font, linked, parted
from core.readers.locators import Area
from core.readers.workbooks.cells import text_cell

# Words with their look, which is None where they take that of their cell.
Runs = list[tuple[str, Look | None]]

MOST_LINKED_CELLS = 1000


def font_look(name: str, is_struck: bool, escapement: int) -> Look:
    """The binary formats number a raised font 1 and a lowered one 2."""
    return Look(is_struck, {1: 1, 2: -1}.get(escapement, 0), name if is_symbol_font(name) else "")


def runs_of(text: str, starts: Iterable[tuple[int, int]], fonts: Mapping[int, Look]) -> Runs:
    """`starts` gives the place of each change of font, and that font's number."""
    changes = [(0, -1), *starts, (len(text), -1)]
    return [(text[start:end], fonts.get(font)) for (start, font), (end, _) in pairwise(changes)]


def written(runs: Runs, style: Style) -> str:
    return "".join((look or Look(style.struck, 0, style.symbols)).written(text) for text, look in runs)


def rich_cell(row: int, column: int, words: str | Runs, formula: str, style: Style) -> Cell | None:
    if isinstance(words, str):
        return text_cell(row, column, words, formula, style)
    return text_cell(row, column, written(words, style), formula, style._replace(struck=False, symbols=""))


def add_link(sheet: Sheet, area: Area, address: str) -> None:
    """Words show the address after them. A figure must stay one, so its address is noted beside it."""
    for row in range(area.top, area.bottom + 1)[:MOST_LINKED_CELLS]:
        cell = sheet.cells.get((row, area.left))
        if cell and cell.kind == "text":
            sheet.cells[row, area.left] = cell._replace(text=linked(cell.text, address))
        elif cell and address_after(cell.text, address):
            sheet.drawings.append(Drawing(kind="text box", text=linked(cell.text, address), anchor=(row, area.left)))


def set_struck_apart(sheet: Sheet) -> None:
    """A cell that is crossed out whole keeps its value, because formulas still use it."""
    gone: list[Drawing] = []
    for position, cell in sheet.cells.items():
        if has_struck(cell.comment):
            kept, struck = parted(cell.comment)
            cell = sheet.cells[position] = cell._replace(comment=kept.strip())
            gone.append(Drawing(kind="deleted", text=struck, anchor=position))
        if has_struck(cell.text):
            kept, struck = (part.strip() for part in parted(cell.text))
            value = (kept or struck) if cell.kind == "text" else cell.value
            style = cell.style._replace(struck=not kept)
            sheet.cells[position] = cell._replace(value=value, text=kept or struck, style=style)
            gone.append(Drawing(kind="deleted", text=struck if kept else "", anchor=position))
    for drawing in sheet.drawings:
        drawing.text, struck = parted(drawing.text)
        gone.append(Drawing(kind="deleted", text=struck, anchor=drawing.anchor))
    sheet.drawings += [drawing for drawing in gone if drawing.text]
