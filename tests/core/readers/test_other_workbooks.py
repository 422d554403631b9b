import io
import sqlite3
import struct
from contextlib import closing
from unittest.mock import Mock

import pytest
import xlwt
from xlrd.formula import FormulaError

from core.readers import read
from core.readers.types import Reading
from core.readers.workbooks.formula_tokens import Book, Context, Stored, formula_of
from core.readers.workbooks.values_only import read_values
from tests.core.readers.files import passages, relations, texts, zipped

FORMULAS = ["B2*1.08", 'IF(A2="Nuts",-B2,SUM($B$2:B3))', "VLOOKUP(A2,'Old rates'!A1:B9,2,FALSE)", '(1+5%)^2&"x"']


def xls():
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet, old = book.add_sheet("Rates"), book.add_sheet("Old rates")
    old.visibility = 1
    for column, heading in enumerate(["Item", "Rate"]):
        sheet.write(0, column, heading)
    sheet.write(1, 0, "Nuts")
    sheet.write(1, 1, 0.075, xlwt.easyxf("pattern: pattern solid, fore_colour yellow", "0.0%"))
    sheet.row(1).hidden = True
    for row, formula in enumerate(FORMULAS):
        old.write(row, 3, xlwt.Formula(formula))
    book.save(out)
    return out.getvalue()


def test_an_xls_with_a_name_that_cannot_be_decoded_still_gives_its_values(monkeypatch):
    monkeypatch.setattr("xlrd.open_workbook", Mock(side_effect=FormulaError("Token 0x2d found in NAME formula")))
    reading = read("a.xls", xls())
    assert (reading.status, reading.sheets[0].cells[2, 1].text) == ("partial", "Nuts")


def test_xls_gives_formats_formulas_and_what_is_hidden():
    rates, old = read("a.xls", xls()).sheets
    assert texts("a.xls", xls())[1] == "Item: Nuts | Rate: 7.5%"
    assert (rates.cells[2, 2].style.fill, rates.hidden_rows, old.hidden) == ("#FFFF00", {2}, True)
    assert [cell.formula for cell in old.cells.values()] == [f"={formula}" for formula in FORMULAS]


def test_reading_only_values_says_so():
    reading = Reading(name="a.xls")
    read_values(reading, xls())
    assert (reading.status, reading.sheets[0].cells[2, 2].value) == ("partial", 0.075)
    assert reading.notes[0].startswith("Only its values were read")


@pytest.mark.parametrize(
    ("tokens", "extra", "formula"),
    [
        (b"\x4c" + struct.pack("<HH", 0xFFFF, 0xC0FF), b"", "B4"),
        (b"\x3a" + struct.pack("<HHH", 0, 1, 1), b"", "[vat.xls]Tax!$B$2"),
        (b"\x60" + bytes(7), struct.pack("<BHBdBHB1s", 1, 0, 1, 2.5, 2, 1, 0, b"a"), '{2.5,"a"}'),
        (b"\x18\x01", b"", ""),
    ],
)
def test_tokens_for_shared_formulas_links_and_arrays(tokens, extra, formula):
    context = Context(xlsb=False, books=[Book("C:\\vat.xls", ["Tax"])], spans=[(0, 0, 0)])
    assert formula_of(context, Stored(tokens, extra), row=5, column=3) == formula


def record(kind, layout, *values):
    data = struct.pack(f"<{layout}", *values)
    return (bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])) + bytes([len(data)]) + data


def wide(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def test_xlsb_gives_values_and_formulas():
    tokens = b"\x44" + struct.pack("<IH", 0, 0xC001) + b"\x1e\x02\x00\x05"
    cells = [
        record(0, "I13x", 0),
        record(6, "II12s", 0, 0, wide("Nuts")),
        record(2, "IIi", 1, 0, 450 << 2 | 3),
        record(9, "IIdHI11sI", 2, 0, 9.0, 0, len(tokens), tokens, 0),
    ]
    parts = {
        "xl/workbook.bin": record(156, "II8s14s", 0, 1, wide("r0"), wide("Rates")),
        "xl/_rels/workbook.bin.rels": relations(("worksheet", "sheet1.bin")),
        "xl/sheet1.bin": b"".join(cells),
    }
    assert passages("a.xlsb", zipped(parts)) == [("Rates!A1:C1", "Nuts: 4.5 | 9 (=B1*2)")]


def test_xlsb_sets_crossed_out_words_apart_and_says_that_its_rules_were_not_read():
    fonts = record(43, "2xHH19x", 0, 400) + record(43, "2xHH19x", 8, 400)
    parts = {
        "xl/workbook.bin": record(156, "II8s14s", 0, 1, wide("r0"), wide("Rates")),
        "xl/_rels/workbook.bin.rels": relations(
            ("worksheet", "1.bin"), ("styles", "2.bin"), ("sharedStrings", "3.bin")
        ),
        "xl/1.bin": record(0, "I13x", 0) + record(7, "III", 0, 0, 0) + record(463, "I", 1),
        "xl/2.bin": fonts,
        "xl/3.bin": record(19, "B10sI4H", 1, wide("47%"), 2, 0, 1, 1, 0),
    }
    assert passages("a.xlsb", zipped(parts)) == [("Rates!A1", "7%"), ("Rates!A1, deleted", "4")]
    assert "conditional formats on “Rates” were not read" in read("a.xlsb", zipped(parts)).notes[0]


def test_ods_formulas_are_rewritten_and_repeats_are_expanded():
    content = """<document xmlns:t="t"><body><spreadsheet><table t:name="Rates">
        <table-row t:number-rows-repeated="2"><table-cell t:number-columns-repeated="16000"/></table-row>
        <table-row>
          <table-cell t:value="0.075" t:number-columns-repeated="2"><p>7.5%</p></table-cell>
          <table-cell t:value="1" t:formula="of:=SUM([.A3:.B3];[$'Old rates'.$A$1];['file:///vat.ods'#$Tax.B2])">
            <annotation><p>Checked</p></annotation><p>1</p></table-cell>
        </table-row></table></spreadsheet></body></document>"""
    data = zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})
    assert passages("a.ods", data) == [
        ("Rates!A3:C3", "7.5% | 7.5% | 1 (=SUM(A3:B3,'Old rates'!$A$1,[vat.ods]Tax!B2))"),
        ("Rates!C3", "Checked"),
    ]
    assert read("a.ods", data).external_links == ["vat.ods"]


def test_a_database_gives_its_tables_and_schema_and_runs_no_view(tmp_path):
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        database.executescript("""
            PRAGMA journal_mode = WAL;
            CREATE TABLE "my ""users" (name, password, photo);
            INSERT INTO "my ""users" VALUES ('Jo', 'orchard', x'0102'), ('Bo', NULL, NULL);
            CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n) SELECT i FROM n;
        """)
    found = texts("a.db", (tmp_path / "a.db").read_bytes())
    assert found[1:3] == ["name: Jo | password: [masked password] | photo: (2 bytes of data)", "name: Bo"]
    assert found[-1].startswith("CREATE VIEW endless")
