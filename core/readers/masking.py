"""Mask the secrets in a reading, before anything is derived from it, and list where they were."""

from collections.abc import Iterator

from core.readers.grid import Cell, Sheet
from core.readers.locators import span_locator
from core.readers.quoting import cell_text, drawing_locator
from core.readers.rows import RowField, row_text, split_row
from core.readers.types import Block, Reading, Secret
from core.secrets import MARK, could_be_secret, label_kind, mark, mask


def mask_reading(reading: Reading) -> None:
    """Mask everything but the cells that only a heading gives away, which `mask_columns` does once tables are known."""
    reading.title = mask(reading.title)
    reading.external_links = [mask(link) for link in reading.external_links]
    for sheet in reading.sheets:
        _mask_sheet(sheet)
    for name in reading.defined_names:
        kind = label_kind(name.name)
        name.refers_to = f'"{mark(kind)}"' if kind and name.refers_to.startswith('"') else mask(name.refers_to)
    for connection in reading.connections:
        connection.source, connection.command = mask(connection.source), mask(connection.command)
    for code in reading.code:
        code.text = mask(code.text)
    _mask_blocks(reading.blocks)


def mask_columns(sheet: Sheet) -> None:
    for table in sheet.tables:
        for column, heading in table.headings.items():
            if kind := label_kind(heading):
                for row in range(table.first_data_row, table.area.bottom + 1):
                    _mask_labelled(sheet, sheet.cells.get((row, column)), kind)


def list_secrets(reading: Reading) -> list[Secret]:
    found = (
        Secret(kind=kind, locator=locator, quote=text.strip())
        for locator, text in _marked_texts(reading)
        for kind in dict.fromkeys(MARK.findall(text))
    )
    return list(found)


def _mask_sheet(sheet: Sheet) -> None:
    for position, cell in sheet.cells.items():
        if cell.comment or '"' in cell.formula:
            cell = sheet.cells[position] = cell._replace(comment=mask(cell.comment), formula=mask(cell.formula))
        if cell.kind != "text":
            continue
        if (masked := mask(cell.text)) != cell.text:
            sheet.cells[position] = cell._replace(value=masked, text=masked, formula="")
        elif kind := label_kind(cell.text):
            _mask_neighbours(sheet, cell, kind)
    for drawing in sheet.drawings:
        drawing.text = mask(drawing.text)


def _mask_neighbours(sheet: Sheet, label: Cell, kind: str) -> None:
    """A secret is beside a label that starts its row or ends in a colon, and otherwise below it."""
    row, column = label.row, label.column
    beside = sheet.cells.get((row, column + 1)) or sheet.cells.get((row, column + 2))
    leads = (row, column - 1) not in sheet.cells or label.text.endswith((":", "="))
    below = sheet.cells.get((row + 1, column))
    if (beside and not beside.style.bold and could_be_secret(beside.text, kind if leads and row > 1 else "token")) or (
        beside and leads and not below
    ):
        _mask_labelled(sheet, beside, kind)
    elif not beside or not leads or (below and could_be_secret(below.text, "token")):
        while below and not label_kind(below.text):
            _mask_labelled(sheet, below, kind)
            below = sheet.cells.get((below.row + 1, column))


def _mask_labelled(sheet: Sheet, cell: Cell | None, kind: str) -> None:
    if cell and cell.kind in ("text", "number") and not label_kind(cell.text) and could_be_secret(cell.text, kind):
        sheet.cells[cell.row, cell.column] = cell._replace(kind="text", value=mark(kind), text=mark(kind), formula="")


def _mask_blocks(blocks: list[Block]) -> None:
    announced = ""
    for block in blocks:
        block.text = mask(_masked_row(block.text) if block.kind in ("row", "column headings") else block.text)
        if announced and " " not in block.text and could_be_secret(block.text, "token"):
            block.text = mark(announced)
        announced = label_kind(block.text)
        block.about = mask(block.about)
        block.headings = tuple(map(mask, block.headings))


def _masked_row(text: str) -> str:
    fields, announced = [], ""
    for field in split_row(text):
        kind = label_kind(field.label)
        secret = could_be_secret(field.value, kind or "token") and not label_kind(field.value)
        kind = kind or announced
        fields.append(RowField(field.label, mark(kind)) if kind and secret else field)
        announced = label_kind(field.value)
    return row_text(fields) if fields != split_row(text) else text


def _marked_texts(reading: Reading) -> Iterator[tuple[str, str]]:
    for sheet in reading.sheets:
        for cell in sheet.cells.values():
            if "[masked" in cell.text or "[masked" in cell.formula:
                yield sheet.locator(cell.row, cell.column), cell_text(sheet, cell)
            if cell.comment:
                yield sheet.locator(cell.row, cell.column), cell.comment
        yield from ((drawing_locator(sheet, drawing), drawing.text) for drawing in sheet.drawings)
    yield from ((f"name {name.name}", name.refers_to) for name in reading.defined_names)
    for connection in reading.connections:
        yield from ((connection.locator, text) for text in (connection.source, connection.command))
    yield from ((block.locator, block.text) for block in reading.blocks)
    for code in reading.code:
        for number, line in enumerate(code.lines, 1):
            if found := MARK.search(line):
                words = line[max(0, found.start() - 100) : found.end()] if len(line) > 500 else line
                yield span_locator("line", number, number, code.place), words
