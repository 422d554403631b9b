"""Mask the secrets in a reading, before anything is derived from it, and list where they were."""

from collections.abc import Iterator

from core.readers.decoding import clean
from core.readers.locators import span_locator
from core.readers.quoting import cell_text, drawing_locator
from core.readers.types import Block, Reading, Secret
from core.readers.workbooks.secret_cells import mask_likely, mask_sheets
from core.secrets import MARK, could_be_secret, label_kind, mark, mask

# In these, a value needs no quotes.
_UNQUOTED_LANGUAGES = {"ini", "yaml", "shell", "batch", "make", "docker", "xml"}


def mask_reading(reading: Reading) -> None:
    reading.title, reading.author = mask(clean(reading.title)), clean(reading.author)
    reading.external_links = [mask(link) for link in reading.external_links]
    mask_sheets(reading.sheets)
    for name in reading.defined_names:
        kind = label_kind(name.name)
        name.refers_to = f'"{mark(kind)}"' if kind and name.refers_to.startswith('"') else mask(name.refers_to)
    for connection in reading.connections:
        connection.source, connection.command = mask(connection.source), mask(connection.command)
    for code in reading.code:
        code.text = mask(code.text, program=code.language not in _UNQUOTED_LANGUAGES)
    _mask_blocks(reading.blocks)


def list_secrets(reading: Reading) -> list[Secret]:
    found = (
        Secret(kind=kind, locator=locator, quote=text.strip())
        for locator, text in _marked_texts(reading)
        for kind in dict.fromkeys(MARK.findall(text))
    )
    return list(found)


def _mask_blocks(blocks: list[Block]) -> None:
    announced = ""
    marks: dict[str, str] = {}
    for block in blocks:
        block.text, place = mask(block.text), block.locator.partition(",")[0]
        # A change to a secret leaves the old one behind, away from its label.
        if block.kind == "deleted" and place in marks:
            block.text = mask_likely(block.text, marks[place])
        if found := MARK.search(block.text):
            marks[place] = found[0]
        if announced and " " not in block.text and could_be_secret(block.text, "token"):
            block.text = mark(announced)
        announced = label_kind(block.text)
        block.about, block.author = mask(clean(block.about)), clean(block.author)
        block.headings = tuple(map(mask, block.headings))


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
