"""Mask secrets in a grid, where the label that gives one away is in another cell."""

import re

from core.readers.decoding import clean
from core.readers.grid import Cell, Sheet
from core.secrets import MARK, could_be_secret, label_kind, mark, mask


def mask_sheets(sheets: list[Sheet]) -> None:
    """Mask each sheet, and then the formulas whose results repeat a secret."""
    secrets: dict[str, str] = {}
    for sheet in sheets:
        before = list(sheet.cells.values())
        mask_sheet(sheet)
        changed = ((old, new) for old, new in zip(before, sheet.cells.values(), strict=True) if old is not new)
        secrets |= {old.text: new.text for old, new in changed if MARK.fullmatch(new.text) and len(old.text) > 5}
    if not secrets:
        return
    repeated = re.compile("|".join(map(re.escape, sorted(secrets, key=len, reverse=True))))
    for sheet in sheets:
        for position, cell in sheet.cells.items():
            if cell.formula and cell.kind == "text":
                text = repeated.sub(lambda match: secrets[match[0]], cell.text)
                sheet.cells[position] = cell._replace(value=text, text=text)


def mask_sheet(sheet: Sheet) -> None:
    """Done before tables are looked for, so that no secret is taken for a heading."""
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
        drawing.text = mask(clean(drawing.text))


def mask_likely(text: str, with_mark: str) -> str:
    """Mask each word that looks like a secret, in text that was crossed out near one."""
    return " ".join(with_mark if could_be_secret(word, "token") else word for word in text.split())


def mask_columns(sheet: Sheet) -> None:
    """Done once tables are known, for secrets that stand far below their heading, and for crossed-out old ones."""
    for table in sheet.tables:
        for column, heading in table.headings.items():
            if kind := label_kind(heading):
                for row in range(table.first_data_row, table.area.bottom + 1):
                    _mask_labelled(sheet, sheet.cells.get((row, column)), kind)
    for drawing in sheet.drawings:
        cell = sheet.cells.get(drawing.anchor) if drawing.kind == "deleted" and drawing.anchor else None
        if cell and (found := MARK.search(cell.text)):
            drawing.text = found[0] if found[0] == cell.text else mask_likely(drawing.text, found[0])


def _mask_neighbours(sheet: Sheet, label: Cell, kind: str) -> None:
    """A label either heads a column of secrets or stands before one. What looks like a secret settles which."""
    row, column = label.row, label.column
    beside = sheet.cells.get((row, column + 1)) or sheet.cells.get((row, column + 2))
    below = sheet.cells.get((row + 1, column))
    is_a_pin = label.text.casefold().startswith("pin")  # Also a part, or a parcel's number. A secret one is digits.
    if is_a_pin and not any(cell and re.fullmatch(r"\d{4,8}", cell.text) for cell in (beside, below)):
        return
    leads = (row, column - 1) not in sheet.cells or label.text.endswith((":", "="))
    secret_beside, secret_below = (cell and could_be_secret(cell.text, "token") for cell in (beside, below))
    if secret_beside and (leads or not secret_below):
        _mask_labelled(sheet, beside, kind)
    elif secret_below or not leads or (not beside and (row + 1, column + 1) not in sheet.cells):
        _mask_below(sheet, label, kind)
    elif beside and not beside.style.bold and (row > 1 or not below):
        _mask_labelled(sheet, beside, kind)


def _mask_below(sheet: Sheet, label: Cell, kind: str) -> None:
    """Down to the next such label, or to where the rows end. Some rows may have no secret."""
    if _is_in_a_record(sheet, label):
        return
    row, column = label.row + 1, label.column
    while any((row, near) in sheet.cells for near in (column, column - 1, column + 1, 1)):
        cell = sheet.cells.get((row, column))
        if cell and label_kind(cell.text):
            return
        _mask_labelled(sheet, cell, kind)
        row += 1


def _is_in_a_record(sheet: Sheet, label: Cell) -> bool:
    """A ticket's kind may be "Password". Unlike a heading, it stands among cells that resemble the next row's."""

    def text(row: int, column: int) -> str:
        cell = sheet.cells.get((row, column))
        return cell.text if cell else ""

    def shape(row: int, column: int) -> str:
        return re.sub(r"\d+", "0", text(row, column))

    row, column = label.row, label.column
    above = [cell for step in (1, 2, 3) if (cell := sheet.cells.get((row - step, column)))]
    if not above or (label.style.bold and not above[0].style.bold):
        return False
    secret_above, secret_below = (could_be_secret(text(near, column), "token") for near in (row - 1, row + 1))
    if secret_below and not secret_above:
        return False
    beside = {1, *range(column - 3, column + 4)} - {column}
    return any((own := shape(row, near)) and own in (shape(row - 1, near), shape(row + 1, near)) for near in beside)


def _mask_labelled(sheet: Sheet, cell: Cell | None, kind: str) -> None:
    if cell and cell.kind in ("text", "number") and not label_kind(cell.text) and could_be_secret(cell.text, kind):
        sheet.cells[cell.row, cell.column] = cell._replace(kind="text", value=mark(kind), text=mark(kind), formula="")
