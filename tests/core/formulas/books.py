"""Small workbooks, written as real files and read back."""

import io

import openpyxl

from core.readers import read


def xlsx(sheets, change=None):
    """Sheets are lists of rows. `change` gets the openpyxl workbook, to hide, colour or overwrite things."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def reading_of(sheets, change=None):
    return read("Pricing.xlsx", xlsx(sheets, change))


def orders(formula="=B{r}*C{r}", count=20, **cells):
    """Headings, `count` orders from row 2, and a total. Keywords such as D7=12 overwrite cells."""
    rows = [["Order", "Quantity", "Price", "Cost"]]
    rows += [[f"A-{r}", 3 + r * 7 % 11, 10.25 + r * 5 % 17, formula.format(r=r)] for r in range(2, count + 2)]
    rows.append(["Grand total", None, None, f"=SUM(D2:D{count + 1})"])
    for address, value in cells.items():
        rows[int(address[1:]) - 1][ord(address[0]) - ord("A")] = value
    return rows
