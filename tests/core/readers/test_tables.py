import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.language.quotes import is_quoted
from core.readers import covers, dump, load, passages_of, read
from core.readers.quoting import quote_cell
from core.readers.rows import RowField, row_text, split_row
from tests.core.readers.files import grid, texts, workbook


def tables(*rows):
    return [(str(t.area), list(t.headings.values())) for t in read("a.xlsx", grid(*rows)).sheets[0].tables]


def test_tables_one_above_another_keep_their_own_headings():
    first, second = [["Item", "Price", "Stock"], ["Nuts", 4, 1]], [["Town", "Miles", "Stops"], ["Ely", 9, 2]]
    assert tables(*first, [], *second) == [("A1:C2", first[0]), ("A4:C5", second[0])]
    assert tables(*first, *second) == [("A1:C2", first[0]), ("A3:C4", second[0])]


def test_tables_side_by_side_are_read_apart():
    rows = [["Item", "Price", None, "Town", "Miles"], ["Nuts", 4, None, "Ely", 9], ["Tea", 5]]
    assert tables(*rows) == [("A1:B3", ["Item", "Price"]), ("D1:E2", ["Town", "Miles"])]


def test_headings_carry_past_blank_rows_and_section_titles():
    data = grid([None, 2025, 2026], [], ["Income"], ["Fees", 40, 55], [], ["Costs"], ["Rent", 10, 12])
    rent = passages_of(read("a.xlsx", data))[-1]
    assert rent.text == "Rent | 2025: 10 | 2026: 12"
    assert "Costs" in rent.search_text


def test_merged_headings_join_those_below_them():
    def fill(book, sheet):
        sheet.merge_range("A1:A2", "Site")
        sheet.merge_range("B1:C1", "Spring")
        sheet.write_row("B2", ["Plan", "Actual"])
        sheet.write_row("A3", ["Ely", 4, 5])

    sheet = read("a.xlsx", workbook(fill)).sheets[0]
    assert (sheet.heading(3, 3), sheet.row_label(3, 3)) == ("Spring Actual", "Ely")


def test_a_label_and_its_value_above_the_headings_are_not_headings():
    rows = [["Prepared by", "Jo"], ["Item", "Price", "Stock"], ["Nuts", 4, 1]]
    assert tables(*rows) == [("A2:C3", ["Item", "Price", "Stock"])]


def test_a_list_of_settings_reads_as_labels_and_values():
    assert texts("a.xlsx", grid(["Tax rate", 0.2], ["Owner", "Jo"], ["Days", 30])) == [
        "Tax rate: 0.2",
        "Owner: Jo",
        "Days: 30",
    ]


def test_a_row_of_words_under_the_headings_is_data():
    rows = [["Name", "Team", "Town"], ["Jo", "Sales", "Ely"], ["Bo", "Stores", "Hull"]]
    assert texts("a.xlsx", grid(*rows))[1] == "Name: Jo | Team: Sales | Town: Ely"


def test_a_very_wide_row_is_cut_and_each_part_keeps_its_label():
    data = grid(["Site", *(f"Week number {n}" for n in range(200))], ["Ely", *range(0, 2000, 10)])
    parts = [passage.text for passage in passages_of(read("a.xlsx", data)) if passage.kind == "row"]
    assert len(parts) > 2
    assert all("Ely" in part and len(part) < 1400 for part in parts)


def test_a_row_splits_back_into_its_fields():
    fields = [
        RowField("Time", "09:30"),
        RowField("Note", "see: B (old)"),
        RowField("Sum", "3", '=IF(A1," (=",2)'),
        RowField("", "", "=A1"),
    ]
    assert split_row(row_text(fields)) == fields


VALUES = st.sampled_from(
    [None, None, 1, 2.5, 2026, "Item", "Rate:", "a | b", "x: y", "n/a", "=A1+1", "two\nlines", "|"]
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.lists(VALUES, max_size=7), min_size=1, max_size=9))
def test_every_cell_is_quoted_in_a_passage_that_covers_it(rows):
    reading = read("a.xlsx", grid(*rows, ["End"]))
    found, sheet = passages_of(reading), reading.sheets[0]
    for cell in sheet.cells.values():
        quote = quote_cell(reading, sheet, cell)
        assert any(covers(each.locator, quote.locator) and is_quoted(quote.quote, each.text) for each in found), quote
    assert passages_of(load(dump(reading))) == found


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_delimited_text_is_read_with_any_delimiter_and_encoding(delimiter, encoding):
    data = 'Item,Price\r\nCafé crème,£4\r\n"Tea, green",£5\r\n'.replace(",", delimiter).encode(encoding)
    assert texts("menu.csv", data)[1] == "Item: Café crème | Price: £4"


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("a;b\n1.234;2,5\n", [1234, 2.5]),
        ("a;b\n1.234;2.5\n", [1.234, 2.5]),
        ('a,b\n"1,234",(5.50)\n', [1234, -5.5]),
        ("sep=;\na;b\n7,5 %;1 200,00 €\n", [0.075, 1200]),
        ("a,b\n007,1.2.3\n", [None, None]),
    ],
)
def test_numbers_follow_the_files_own_decimal_mark(text, numbers):
    cells = read("a.csv", text.encode()).sheets[0].cells
    assert [cells[2, column].number for column in (1, 2)] == numbers


@pytest.mark.parametrize(
    ("other", "month"), [("14/03/2026", 2), ("03/14/2026", 1), ("2026-03-14", None), ("14 Mar 2026", None)]
)
def test_an_ambiguous_date_follows_the_files_other_dates_or_stays_text(other, month):
    cells = read("a.csv", f"a,b\n01/02/2026,{other}\n".encode()).sheets[0].cells
    assert (cells[2, 1].moment and cells[2, 1].moment.month, cells[2, 1].text) == (month, "01/02/2026")
    assert cells[2, 2].moment.day == 14


def test_commas_in_every_field_are_not_taken_for_the_delimiter():
    sheet = read("a.csv", b"Name, first;Pay, net\nBell, Jo;1,200\nMoor, Tess;1,300\n").sheets[0]
    assert [sheet.cells[2, column].text for column in (1, 2)] == ["Bell, Jo", "1,200"]


def test_a_quote_that_is_never_closed_loses_no_row():
    assert texts("a.csv", 'Item,Size\n"Pipe,3\nTap,4\n')[1:] == ['Item: "Pipe | Size: 3', "Item: Tap | Size: 4"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Счета отправляются в пятницу вечером каждую неделю.", "cp1251"),
        ("請求書は金曜日に送ります。", "cp932"),
        ("发票在每个星期五发送给我们的客户。", "gb18030"),
        ("청구서는 매주 금요일에 보냅니다.", "cp949"),
        ("Die Größe der Übergabe – “fünf” für 3 €.", "cp1252"),
        ("Die Größe der Übergabe ist für März geplant.", "cp850"),
        ("Le café est à côté de l'hôtel, près du marché.", "mac_roman"),
    ],
)
def test_older_encodings_are_recognised(text, encoding):
    assert texts("note.txt", text.encode(encoding)) == [text]


@pytest.mark.parametrize(
    "text",
    ["Faktury wysyłamy w piątek, a błędy zgłaszamy księgowości.", "Účetní uzávěrka se provádí každý měsíc v pátek."],
)
def test_central_european_text_is_read_where_its_encoding_is_declared(text):
    assert texts("note.html", f'<meta charset="windows-1250"><p>{text}</p>'.encode("cp1250")) == [text]


@pytest.mark.parametrize("item", ["Flour", "Toner", "Delivery", "Parking", "Fuel", "Postage"])
def test_a_short_price_list_from_excel_keeps_its_pound_signs(item):
    assert texts("a.csv", f"Item,Price\r\n{item},£88.20\r\n".encode("cp1252"))[-1] == f"Item: {item} | Price: £88.20"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize(
    "text",
    ["£5", "The fee is £40.", "Price: €12", "Total £12,400 (€14,100)", "Ask Renée about the £1,200 float.", "Zoë"],
)
def test_a_few_words_keep_their_currency_signs_and_accents(text, encoding):
    assert texts("note.txt", text.encode(encoding)) == [text]


@pytest.mark.parametrize(
    ("text", "encoding", "declared"),
    [
        ("Ł4", "iso8859-2", "iso-8859-2"),
        ("It’s €5", "cp1252", "iso-8859-1"),
        ("Zoë", "utf-8", "iso-8859-1"),
        ("C:\\請求", "cp932", "shift_jis"),
    ],
)
def test_a_declared_encoding_is_read_as_its_writer_meant_it(text, encoding, declared):
    assert texts("page.html", f'<meta charset="{declared}"><p>{text}'.encode(encoding)) == [text]
