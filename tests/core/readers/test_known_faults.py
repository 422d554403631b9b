"""Faults that people have met in other document readers."""

import io

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader

from core.readers import passages_of, read
from tests.core.readers.files import draw_lines, grid, mail, passages, pdf, run, texts, word, workbook


@pytest.mark.parametrize(
    "data",
    [grid(["Region", "Owner", "Units"], ["NA", "NULL", 4], ["EU", None, 5]), b"Region,Owner,Units\nNA,NULL,4\nEU,,5"],
)
def test_typed_na_and_null_are_kept_and_empty_cells_stay_empty(data):
    assert texts("regions", data)[1:] == ["Region: NA | Owner: NULL | Units: 4", "Region: EU | Units: 5"]


def test_headings_under_a_title_name_the_columns_across_a_spacer():
    data = grid(
        ["Price list"],
        [],
        ["Item", "Price", None, "Buyer", "Stock"],
        ["Nuts", 4, None, "Ann", 9],
        ["Tea", 5, None, "Bo", 2],
    )
    [table] = read("prices.xlsx", data).sheets[0].tables
    assert (table.title, table.headings) == ("Price list", {1: "Item", 2: "Price", 4: "Buyer", 5: "Stock"})
    assert ("Rates!A4:E4", "Item: Nuts | Price: 4 | Buyer: Ann | Stock: 9") in passages("prices.xlsx", data)


def test_values_read_as_displayed_and_can_be_found_as_stored():
    def fill(book, sheet):
        sheet.write_row(0, 0, ["Item", "Rate", "Price"])
        sheet.write(1, 0, "Nuts")
        sheet.write(1, 1, 0.075, book.add_format({"num_format": "0.0%"}))
        sheet.write(1, 2, 12, book.add_format({"num_format": "£#,##0.00"}))

    row = passages_of(read("prices.xlsx", workbook(fill)))[1]
    assert row.text == "Item: Nuts | Rate: 7.5% | Price: £12.00"
    assert {"7.5%", "0.075", "£12.00", "12"} <= set(row.search_text.split())


@pytest.mark.parametrize("name", ["export.txt", "export.csv", "export.zip", "export.pdf", "download"])
def test_a_workbook_with_an_unexpected_name_has_its_cells_read(name):
    assert texts(name, grid(["Item", "Price"], ["Nuts", 4])) == ["Item | Price", "Item: Nuts | Price: 4"]


def test_a_cells_value_leads_to_that_cell_however_far_down_it_is():
    data = grid(["Order", "Total"], *([f"PO-{number}", number] for number in range(3000)))
    found = [passage for passage in passages_of(read("orders.xlsx", data)) if "PO-2871" in passage.search_text]
    assert [(passage.locator, passage.bulk) for passage in found] == [("Rates!A2873:B2873", True)]


def test_inserted_text_is_read_and_deleted_text_is_not_current():
    deleted = "<w:del><w:r><w:delText>thirty</w:delText></w:r></w:del>"
    data = word(f"<w:p>{run('Pay within ')}{deleted}<w:ins>{run('ten')}</w:ins>{run(' days.')}</w:p>")
    assert passages("terms.docx", data) == [("paragraph 1", "Pay within ten days."), ("paragraph 1, deleted", "thirty")]


def test_a_content_control_stands_in_its_place_in_the_sentence():
    control = (
        f'<w:sdt><w:sdtPr><w:alias w:val="Who"/></w:sdtPr><w:sdtContent>{run("the treasurer")}</w:sdtContent></w:sdt>'
    )
    assert texts("terms.docx", word(f"<w:p>{run('Ask ')}{control}{run(' first.')}</w:p>")) == [
        "Ask the treasurer first."
    ]


def test_a_cover_page_in_one_control_gives_all_its_text():
    box = f"<w:r><w:pict><w:txbxContent><w:p>{run('Second edition')}</w:p></w:txbxContent></w:pict></w:r>"
    cover = f"<w:p><w:r><w:drawing/></w:r>{run('Annual plan')}{box}</w:p><w:p>{run('For the board.')}</w:p>"
    data = word(f"<w:sdt><w:sdtPr><w:picture/></w:sdtPr><w:sdtContent>{cover}</w:sdtContent></w:sdt>")
    assert texts("plan.docx", data) == ["Annual plan", "Second edition", "For the board."]


def scan(canvas):
    picture = io.BytesIO()
    Image.new("L", (20, 20), 200).save(picture, "PNG")
    canvas.drawImage(ImageReader(picture), 0, 0, 595, 842)


def test_a_scanned_page_among_typed_ones_awaits_ocr():
    reading = read("mixed.pdf", pdf(lambda canvas: draw_lines(canvas, ["Typed."]), scan))
    assert (reading.status, [block.text for block in reading.blocks]) == ("read", ["Typed."])
    assert (reading.awaits, reading.scanned_pages) == ("ocr", [2])


COLUMNS = [
    ["The first column starts here and", "goes on for a few more lines until", "it reaches the foot of the page."],
    ["The second column is about other", "things and must not be mixed with", "what stands on either side of it."],
    ["The third column comes last and is", "read only when both of the others", "have been read from top to bottom."],
]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("drawn", ["by column", "by line", "backwards"])
def test_columns_are_read_whole_from_left_to_right(count, drawn):
    places = [(column, line) for column in range(count) for line in range(3)]
    order = {"by column": places, "by line": sorted(places, key=lambda place: place[1]), "backwards": places[::-1]}

    def draw(canvas):
        canvas.drawString(
            40, 790, "A line that runs right across the top of the page, over all of the columns below it."
        )
        for column, line in order[drawn]:
            canvas.drawString(40 + 180 * column, 750 - 13 * line, COLUMNS[column][line])

    assert texts("paper.pdf", pdf(draw))[1:] == [" ".join(lines) for lines in COLUMNS[:count]]


def test_a_base64_body_is_decoded():
    data = mail("The café opens at nine.", cte="base64").as_bytes()
    assert b"opens" not in data
    assert texts("order.eml", data)[1:] == ["The café opens at nine."]
