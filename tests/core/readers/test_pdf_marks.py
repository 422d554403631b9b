"""What a PDF draws over, above and across its words."""

import io

import pypdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf.generic import DecodedStreamObject, NameObject

from tests.core.readers.files import draw_lines, parted_texts, passages, pdf, texts

LINES = ["The vans are washed on the first Monday of each month and", "their tyres are checked on the same day."]


def test_words_with_a_line_through_them_are_set_apart_and_underlined_ones_are_not():
    def draw(canvas):
        draw_lines(canvas, ["The fee is 47% a year."])
        start, end = (50 + canvas.stringWidth(text) for text in ("The fee is ", "The fee is 4"))
        canvas.line(start, 753, end, 753)
        canvas.line(50, 748.5, start, 748.5)

    assert parted_texts("a.pdf", pdf(draw)) == ("The fee is 7% a year.", "4")


def test_a_charts_grid_crosses_nothing_out():
    def draw(canvas):
        draw_lines(canvas, ["Target"])
        canvas.line(20, 753, 500, 753)

    assert parted_texts("a.pdf", pdf(draw)) == ("Target", "")


def test_a_reviewer_crosses_words_out():
    def draw(canvas):
        draw_lines(canvas, ["Never pay cash."])
        canvas.highlightAnnotation("", (49, 747, 77, 759))

    assert parted_texts("a.pdf", pdf(draw).replace(b"/Highlight", b"/StrikeOut")) == ("pay cash.", "Never")


def test_powers_links_and_tick_boxes_keep_their_meaning():
    def draw(canvas):
        text = canvas.beginText(50, 750)
        text.textOut("Book 10")
        text.setFont("Helvetica", 6)
        text.setRise(4)
        text.textOut("3")
        canvas.drawText(text)
        canvas.linkURL("https://vans.example.org", (49, 747, 73, 759))
        canvas.acroForm.checkbox(name="Keys", checked=False, x=50, y=600)

    assert texts("a.pdf", pdf(draw)) == ["Book (https://vans.example.org) 10³", "Keys: ☐ No"]


@pytest.mark.parametrize(("angle", "size", "grey"), [(35, 12, 0), (-40, 50, 0.8), (0, 48, 0.5), (0, 16, 0.85)])
def test_a_watermark_is_given_once_and_apart(angle, size, grey):
    def draw(canvas):
        draw_lines(canvas, LINES)
        canvas.translate(90, 736)
        canvas.rotate(angle)
        canvas.setFont("Helvetica", size)
        canvas.setFillGray(grey)
        canvas.drawString(0, 0, "DRAFT 9")

    assert texts("a.pdf", pdf(draw, draw)) == [" ".join(LINES), "DRAFT 9", " ".join(LINES)]


@pytest.mark.parametrize("rows_over", [1, 3])
def test_a_table_keeps_its_headings_on_the_next_page(rows_over):
    def page(rows):
        columns = list(zip(*rows, strict=True))
        return lambda canvas: [draw_lines(canvas, cells, 50 + 120 * index) for index, cells in enumerate(columns)]

    rows = [("Van", "Driver", "Seats"), *((f"Van {number}", "Kim", "3") for number in range(1, 8))]
    found = passages("a.pdf", pdf(page(rows[:-rows_over]), page(rows[-rows_over:])))
    assert found[-1] == ("page 2", "Van: Van 7 | Driver: Kim | Seats: 3")


def drawn_as_seen(seen):
    """A PDF of one line, whose font maps Latin letters to these characters."""
    codes = dict(zip(sorted(set(seen) - {" "}), "abcdefghijklmnopqrstuvwxyzABCDEFGH", strict=False)) | {" ": " "}
    writer = pypdf.PdfWriter(io.BytesIO(pdf(lambda canvas: draw_lines(canvas, ["".join(map(codes.get, seen))]))))
    pairs = " ".join(f"<{ord(code):02X}> <{ord(character):04X}>" for character, code in codes.items())
    mapping, out = DecodedStreamObject(), io.BytesIO()
    mapping.set_data(f"{len(codes)} beginbfchar {pairs} endbfchar".encode())
    writer.pages[0]["/Resources"]["/Font"]["/F1"][NameObject("/ToUnicode")] = writer._add_object(mapping)
    writer.write(out)
    return out.getvalue()


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.sampled_from(["שלום", "מחיר", "يوم", "12", "1,250", "8%"]), max_size=6))
def test_a_right_to_left_line_is_read_in_order(middle):
    words = ["עד", *middle, "בבוקר"]
    seen = " ".join(word if word[0].isdigit() else word[::-1] for word in reversed(words))
    assert texts("a.pdf", drawn_as_seen(seen)) == [" ".join(words)]


def test_hebrew_words_in_an_english_line_stay_in_their_place():
    assert texts("a.pdf", drawn_as_seen(f"Write {'בוקר טוב'[::-1]} on top")) == ["Write בוקר טוב on top"]
