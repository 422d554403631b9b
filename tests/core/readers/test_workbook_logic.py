"""What a workbook says outside the plain values of its cells."""

import base64
import io
import struct

import pytest
import xlwt

from core.readers import covers, dump, load, read
from core.readers.workbooks.formula_tokens import Context
from core.readers.workbooks.number_formats import display
from core.readers.workbooks.xls_rules import FORMAT_GROUP, FORMAT_RULE, rules_in
from core.tables.sources import tables_of
from tests.core.readers.files import grid, open_document, passages, relations, texts, unzipped, workbook, zipped

ROWS = [["Firm", "Fee", "Paid"], ["Alder", 30, "ü"], ["Birch", "47%", "ü"]]


def xlsx():
    def fill(book, sheet):
        struck, ticks = book.add_format({"font_strikeout": True}), book.add_format({"font_name": "Wingdings"})
        sheet.write_row(0, 0, ROWS[0])
        sheet.write_row(1, 0, ROWS[1][:2], struck)
        sheet.write(2, 0, "Birch")
        sheet.write_rich_string(2, 1, "4", book.add_format(), "7%", struck)
        sheet.write(2, 2, "ü", ticks)

    return workbook(fill)


def xls():
    book, out = xlwt.Workbook(), io.BytesIO()
    sheet, struck = book.add_sheet("Rates"), xlwt.easyxf("font: struck_out on")
    for column, heading in enumerate(ROWS[0]):
        sheet.write(0, column, heading)
    for column, value in enumerate(ROWS[1][:2]):
        sheet.write(1, column, value, struck)
    sheet.write(2, 0, "Birch")
    sheet.write_rich_text(2, 1, [("4", struck.font), ("7%", xlwt.Font())])
    sheet.write(2, 2, "ü", xlwt.easyxf("font: name Wingdings"))
    book.save(out)
    return out.getvalue()


def ods(after=""):
    cell = '<table-cell style-name="{}"><p>{}</p></table-cell>'.format
    rows = [
        "".join(cell("", heading) for heading in ROWS[0]),
        cell("gone", "Alder") + '<table-cell style-name="gone" value="30"><p>30</p></table-cell>',
        cell("", "Birch") + cell("", '<span style-name="gone">4</span>7%') + cell("ticks", "ü"),
    ]
    styles = (
        '<style name="gone"><text-properties text-line-through-style="solid"/></style>'
        '<style name="ticks"><text-properties font-name="Wingdings"/></style>'
    )
    table = "".join(f"<table-row>{row}</table-row>" for row in rows)
    return open_document("spreadsheet", f'<table name="Rates">{table}{after}</table>', styles)


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_crossed_out_cells_and_words_are_set_apart(make):
    assert passages("a", make())[1:] == [
        ("Rates!A2:B2, deleted", "Firm: Alder | Fee: 30"),
        ("Rates!A3:C3", "Firm: Birch | Fee: 7% | Paid: ✓"),
        ("Rates!B3, deleted", "4"),
    ]


def test_a_crossed_out_cell_keeps_its_value_for_formulas_but_is_in_no_sum():
    reading = load(dump(read("a.xlsx", xlsx())))
    [table] = tables_of(reading)
    assert (reading.sheets[0].cells[2, 2].value, table.cells_of(table.columns[2]).texts) == (30, ["7%"])
    assert covers("Rates!A2:B2, deleted", "Rates!B2")


def test_an_old_password_crossed_out_in_its_cell_is_masked():
    def fill(book, sheet):
        sheet.write_row(0, 0, ["System", "Password"])
        sheet.write(1, 0, "Bank")
        sheet.write_rich_string(1, 1, book.add_format({"font_strikeout": True}), "orchard", " Zq81!new42")

    assert texts("a.xlsx", workbook(fill))[1:] == ["Bank: [masked password]", "[masked password]"]


def test_a_link_gives_its_address():
    data = workbook(lambda book, sheet: sheet.write_url(0, 0, "https://example.org/fees", string="Fees"))
    assert texts("a.xlsx", data) == ["Fees (https://example.org/fees)"]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (7_460_000, '$#,##0,,.0"m"', "$7.5m"),
        (7_460_000, "#,##0,.00", "7,460.00"),
        (7_460_000, '0.0,,"m"', "7.5m"),
        (7_460_000, "#,##0.00", "7,460,000.00"),
        (75.25 / 86400, "mm:ss.00", "01:15.25"),
    ],
)
def test_formats_scale_by_thousands_and_show_parts_of_a_second(value, code, shown):
    assert display(value, code) == shown


@pytest.mark.parametrize(("code", "shown"), [("d/m", "2/1"), ("d", "2"), ("[h]:mm", "24:00")])
def test_a_1904_date_is_shifted_and_a_duration_is_not(code, shown):
    data = workbook(lambda book, sheet: sheet.write(0, 0, 1, book.add_format({"num_format": code})), date_1904=True)
    assert texts("a.xlsx", data) == [shown]


@pytest.mark.parametrize(
    ("rule", "says"),
    [
        ({"type": "cell", "criteria": ">=", "value": 90}, "shaded yellow where the value is at least 90"),
        ({"type": "formula", "criteria": "=$C2<TODAY()"}, "shaded yellow where =$C2<TODAY() is true"),
        ({"type": "text", "criteria": "containing", "value": "late"}, 'shaded yellow where the text contains "late"'),
        ({"type": "bottom", "value": 3}, "shaded yellow where the value is in the bottom 3"),
        ({"type": "icon_set", "icon_style": "3_arrows"}, "an icon shows the value, with steps at 0%, 33%, 67%"),
    ],
)
def test_a_conditional_format_is_a_sentence(rule, says):
    def fill(book, sheet):
        sheet.conditional_format("B2:B9", rule | {"format": book.add_format({"bg_color": "#FFFF00"})})

    assert passages("a.xlsx", workbook(fill)) == [("Rates!B2", f"Conditional format on B2:B9: {says}.")]


def test_older_and_open_formats_give_their_rules_too():
    group = struct.pack("<12x5H", 1, 1, 8, 1, 1)
    rule = struct.pack("<BBHHI2x2xHBH", 1, 6, 3, 0, 1 << 29, 13 << 7, 0x1E, 90)
    [found] = rules_in([(FORMAT_GROUP, [group]), (FORMAT_RULE, [rule])], Context(xlsb=False), {13: "#FFFF00"})
    assert found.text == "Conditional format on B2:B9: shaded yellow where the value is less than 90."
    condition = '<condition apply-style-name="gone" value="between(1,[.$C$1])"/>'
    data = ods(f'<conditional-format target-range-address="Rates.B2:Rates.B9">{condition}</conditional-format>')
    assert "Conditional format on B2:B9: crossed out where the value is between 1 and $C$1." in texts("a.ods", data)


def test_drop_down_lists_and_tick_boxes_are_read():
    def fill(book, sheet):
        sheet.data_validation("C2:C5", {"validate": "list", "source": ["Open", "Shut"]})

    shape = (
        "<v:shape><v:textbox><div>Keys<br>\nreturned</div></v:textbox><x:ClientData ObjectType='Checkbox'>"
        "<x:Anchor>1, 0, 6, 0</x:Anchor>{}</x:ClientData></v:shape>"
    ).format
    controls = {
        "xl/worksheets/_rels/sheet1.xml.rels": relations(("vmlDrawing", "../a.vml")),
        "xl/a.vml": f"<xml>{shape('')}{shape('<x:Checked>1</x:Checked>')}</xml>",
    }
    assert passages("a.xlsx", zipped(unzipped(workbook(fill)) | controls)) == [
        ("Rates!C2", "Drop-down list on C2:C5: the choices are Open, Shut."),
        ("Rates!B7", "☐ Keys returned"),
        ("Rates!B7", "☒ Keys returned"),
    ]


def with_queries(packed):
    mashup = base64.b64encode(struct.pack("<II", 0, len(packed)) + packed + b"permissions").decode()
    part = f'<?xml version="1.0" encoding="utf-16"?><DataMashup>{mashup}</DataMashup>'.encode("utf-16")
    return zipped(unzipped(grid(["Fees"])) | {"customXml/item1.xml": part})


def test_each_query_gives_its_steps():
    steps = 'shared #"Open fees" = let\n    Kept = Table.SelectRows(Fees, each [Days] > 45)\nin\n    Kept;'
    section = f"section Section1;\r\n\r\nshared Cap = 12;\r\n\r\n{steps}"
    found = passages("a.xlsx", with_queries(zipped({"Formulas/Section1.m": section})))
    assert found[1:] == [("query Cap, line 1", "shared Cap = 12;"), ("query Open fees, lines 1-4", steps)]


def test_damaged_queries_are_named():
    reading = read("a.xlsx", with_queries(b"no zip"))
    assert (reading.status, "Power Query" in reading.notes[0]) == ("partial", True)
