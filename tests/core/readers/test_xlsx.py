from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.readers import read
from core.readers.locators import Area
from core.readers.workbooks.formula_text import SharedFormula, as_written
from core.readers.workbooks.number_formats import display
from tests.core.readers.files import grid, ole, passages, texts, unzipped, with_rows, workbook, zipped


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1 / 3, "General", "0.3333333333"),
        (0.00001, "General", "0.00001"),
        (4006381333931, "General", "4006381333931"),
        (2.675, "0.00", "2.68"),
        (-1234.5, "#,##0.00;[Red](#,##0.00)", "(1,234.50)"),
        (-5, "[$€-407] #,##0", "-€ 5"),
        (0, '_-"£"* #,##0_-;-"£"* #,##0_-;_-"£"* "-"_-;_-@_-', "£-"),
        (-0.001, "0.0", "0.0"),
        (1_250_000, '0.0,,"m"', "1.3m"),
        (0.5, "#.##", ".5"),
        (42, "00000", "00042"),
        (5551234, "000-0000", "555-1234"),
        (12345.678, "0.00E+00", "1.23E+04"),
        (1.75, "# ?/?", "1 3/4"),
        (3, '0 "days"', "3 days"),
        (1500, '[>=1000]0.0,"k";0', "1.5k"),
        (7, ";;;", "7"),
        (46083, "dd/mm/yyyy", "02/03/2026"),
        (46083.75, "dddd d mmmm yy h:mm AM/PM", "Monday 2 March 26 6:00 PM"),
        (1.5, "[h]:mm", "36:00"),
        (-1, "dd/mm/yyyy", "-1"),
    ],
)
def test_numbers_are_shown_as_their_format_shows_them(value, code, shown):
    assert display(value, code) == shown


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.floats(), st.lists(st.sampled_from([*'0#?.,%/;@_*\\"[] ymdhs', "E+", "[h]", "[<5]", "General"]), max_size=8))
def test_any_number_can_be_shown_in_any_format(value, code):
    assert isinstance(display(value, "".join(code)), str)


def test_shared_formulas_are_expanded_for_each_cell():
    rows = '<row><c><f t="shared" si="0">B1*$C$1</f><v>1</v></c></row><row><c><f t="shared" si="0"/><v>2</v></c></row>'
    assert texts("a.xlsx", with_rows(rows)) == ["1 (=B1*$C$1)", "2 (=B2*$C$1)"]


def test_moving_a_formula_leaves_text_names_and_functions_alone():
    formula = SharedFormula("LOG10(A1)&\"A1\"&'Q1 B2'!$A1+Q1!B$2+SUM(C:C,3:3,{1,2})+Tab1[X1]+1E5", 1, 1)
    assert formula.at(3, 2) == "LOG10(B3)&\"A1\"&'Q1 B2'!$A3+Q1!C$2+SUM(D:D,5:5,{1,2})+Tab1[X1]+1E5"


def test_links_are_named_by_their_file():
    stored = "[1]Tax!A1+'[1]Old rates'!B2+[2]!Cap+\"[1]x!\"+_xlfn.IFS(Sales[1])"
    written = "[vat.xlsx]Tax!A1+'[vat.xlsx]Old rates'!B2+'[my caps.xls]'!Cap+\"[1]x!\"+IFS(Sales[1])"
    assert as_written(stored, ["C:\\Users\\jo\\vat.xlsx", "../my caps.xls"]) == written


def test_a_workbook_keeps_its_layout_colours_names_and_properties():
    def fill(book, sheet):
        book.set_properties({"title": "Plan", "author": "Jo Bell", "created": datetime(2026, 3, 2)})
        book.define_name("Cap", "=Rates!$B$2")
        book.add_worksheet("Old").very_hidden()
        sheet.merge_range("A1:C1", "Limits")
        sheet.write("B2", 5, book.add_format({"bg_color": "#FFFF00", "font_color": "#0000FF", "bold": True}))
        sheet.write_blank("D2", None, book.add_format({"bg_color": "#FF0000"}))
        sheet.set_row(1, None, None, {"hidden": True})
        sheet.set_column("E:F", None, None, {"hidden": True})

    reading = read("plan.xlsx", workbook(fill))
    sheet, old = reading.sheets
    assert (reading.title, reading.author, reading.dated) == ("Plan", "Jo Bell", date(2026, 3, 2))
    assert [(name.name, name.refers_to) for name in reading.defined_names] == [("Cap", "Rates!$B$2")]
    assert (old.visibility, sheet.hidden_rows, sheet.hidden_columns) == ("very hidden", {2}, {5, 6})
    assert (sheet.merges, sheet.swatches) == ([Area(1, 1, 1, 3)], [(2, 4, "#FF0000")])
    assert sheet.cells[2, 2].style[:3] == ("#FFFF00", "#0000FF", True)


def test_comments_text_boxes_charts_and_footers_are_passages():
    def fill(book, sheet):
        sheet.write("A1", 1)
        sheet.write_comment("B5", "Agreed by phone")
        sheet.insert_textbox("D2", "Do not sort")
        sheet.set_footer("&LDraft && private&RPage &P")
        chart = book.add_chart({"type": "line"})
        chart.add_series({"values": "=Rates!$A$1:$A$1", "name": "Sales"})
        chart.set_title({"name": "Trend"})
        sheet.insert_chart("H9", chart)

    found = passages("plan.xlsx", workbook(fill))
    assert {("Rates!B5", "Agreed by phone"), ("Rates!D2", "Do not sort"), ("Rates!H9", "Trend\nSeries: Sales")} < set(
        found
    )
    assert ("Rates!A1", "Draft & private Page") in found


@pytest.mark.parametrize("from_1904", [False, True])
def test_dates_are_the_same_in_either_date_system(from_1904):
    data = workbook(
        lambda book, sheet: sheet.write(0, 0, date(2026, 3, 2), book.add_format({"num_format": 14})),
        date_1904=from_1904,
    )
    cell = read("a.xlsx", data).sheets[0].cells[1, 1]
    assert (cell.text, cell.moment) == ("2026-03-02", datetime(2026, 3, 2))


def test_formulas_with_no_stored_result_are_read_and_that_is_said():
    data = with_rows("<row><c><v>2</v></c><c><f>A1*2</f></c></row>")
    assert texts("a.xlsx", data) == ["2 | (=A1*2)"]
    assert "no stored results" in read("a.xlsx", data).notes[0]


def test_pronunciation_hints_and_escapes_are_not_part_of_a_string():
    cell = '<c t="inlineStr"><is><r><t>東_x0000_京_x000D_</t></r><r><t>駅</t></r><rPh><t>トウキョウ</t></rPh></is></c>'
    assert texts("a.xlsx", with_rows(f"<row>{cell}</row>")) == ["東京 駅"]


def test_a_damaged_sheet_is_named_and_what_came_before_the_damage_is_kept():
    reading = read("a.xlsx", with_rows('<row><c><v>1</v></c></row><row><c t="s"><v>99</v></c></row>'))
    assert (reading.status, list(reading.sheets[0].cells)) == ("partial", [(1, 1)])
    assert "“Rates” is damaged" in reading.notes[0]


def test_macros_and_connections_are_read_as_text():
    source = b'Attribute VB_Name = "Tidy"\r\nSub Go()\r\nEnd Sub'
    body = b"".join(b"\0" + source[start : start + 8] for start in range(0, len(source), 8))
    module = b"compiled\x01" + (0xB000 + len(body) - 1).to_bytes(2, "little") + body
    parts = unzipped(grid(["a"]))
    added = '<Relationship Id="m" Type="x/vbaProject" Target="m.bin"/>'
    added += '<Relationship Id="c" Type="x/connections" Target="c.xml"/>'
    parts["xl/_rels/workbook.xml.rels"] = parts["xl/_rels/workbook.xml.rels"].decode().replace("</Rel", f"{added}</Rel")
    parts["xl/m.bin"] = ole({"VBA": {"Tidy": module}})
    parts["xl/c.xml"] = (
        '<x><connection name="Sales"><dbPr connection="DSN=a;PWD=orchard;" command="SELECT 1"/></connection></x>'
    )
    assert passages("a.xlsm", zipped(parts))[1:] == [
        ("connection 1", "Data connection Sales\nDSN=a;PWD=[masked password];\nSELECT 1"),
        ("macro Tidy, lines 1-2", "Sub Go()\nEnd Sub"),
    ]
