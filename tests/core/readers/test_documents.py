import io
import struct

import docx
import pptx
import pypdf
import pytest
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from core.readers import passages_of, read
from tests.core.readers.files import WORD, draw_lines, ole, passages, pdf, run, saved, texts, unzipped, word, zipped


def fill(table, rows):
    for row, values in enumerate(rows):
        for column, value in enumerate(values):
            table.cell(row, column).text = value
    return table


def test_word_keeps_headings_numbers_comments_and_headers():
    document = docx.Document()
    document.add_heading("Closing", 1)
    document.add_heading("Steps", 2)
    document.add_paragraph("Lock the till.", "List Number")
    step = document.add_paragraph("Count the float.", "List Number")
    document.add_comment(step.runs, "Twice on Fridays.", author="Jo")
    document.add_heading("Keys", 1)
    document.sections[0].header.paragraphs[0].text = "Internal"
    reading = read("a.docx", saved(document))
    assert [(block.kind, block.text, block.headings) for block in reading.blocks][2:] == [
        ("list item", "1. Lock the till.", ("Closing", "Steps")),
        ("list item", "2. Count the float.", ("Closing", "Steps")),
        ("comment", "Twice on Fridays.", ("Closing", "Steps")),
        ("heading", "Keys", ()),
        ("header", "Internal", ()),
    ]
    steps, comment = passages_of(reading)[2:4]
    assert (steps.locator, steps.heading, comment.locator) == ("paragraphs 3-4", "Steps", "comment 1")
    assert "Count the float." in comment.search_text


def test_word_tables_give_labelled_rows_with_merged_and_nested_cells():
    document = docx.Document()
    table = fill(document.add_table(3, 3), [["Site", "Day", "Vans"], ["Ely", "Mon", "2"], ["", "Tue", "3"]])
    table.cell(1, 0).merge(table.cell(2, 0))
    fill(table.cell(2, 2).add_table(1, 2), [["Spare", "1"]])
    assert passages("a.docx", saved(document))[2:] == [
        ("table 1, row 3", "Site: Ely | Day: Tue | Vans: 3"),
        ("table 2, row 1", "Spare: 1"),
    ]


def test_word_gives_footnotes_and_the_results_of_fields():
    field = f"<w:r><w:instrText>DATE</w:instrText></w:r><w:fldSimple>{run('2 March')}</w:fldSimple>"
    parts = unzipped(word(f'<w:p>{run("Due ")}{field}<w:r><w:footnoteReference w:id="2"/></w:r></w:p>'))
    added = '<Relationship Id="n" Type="x/footnotes" Target="notes.xml"/></Rel'
    parts["word/_rels/document.xml.rels"] = parts["word/_rels/document.xml.rels"].decode().replace("</Rel", added)
    parts["word/notes.xml"] = (
        f'<w:footnotes {WORD}><w:footnote w:id="2"><w:p>{run("Or later.")}</w:p></w:footnote></w:footnotes>'
    )
    assert passages("a.docx", zipped(parts)) == [("paragraph 1", "Due 2 March"), ("footnote 1", "Or later.")]


def test_a_very_long_paragraph_is_cut_between_sentences():
    sentences = [f"Sentence number {number} says a little more." for number in range(120)]
    found = texts("a.txt", " ".join(sentences))
    assert len(found) > 3
    assert all(text.endswith("more.") and len(text) < 1500 for text in found)
    assert " ".join(found) == " ".join(sentences)


def test_slides_give_groups_tables_charts_and_notes():
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Vans"
    slide.shapes.add_group_shape().shapes.add_textbox(0, 10**6, 9, 9).text = "In a group."
    fill(slide.shapes.add_table(2, 2, 0, 2 * 10**6, 9, 9).table, [["Site", "Owner"], ["Ely", "Jo"]])
    figures = CategoryChartData()
    figures.categories = ["May", "June"]
    figures.add_series("Trips", [4, 5])
    slide.shapes.add_chart(XL_CHART_TYPE.LINE, 0, 3 * 10**6, 9, 9, figures)
    slide.notes_slide.notes_text_frame.text = "Mention the lease."
    found = passages("a.pptx", saved(deck))
    assert [text for _, text in found[:5]] == [
        "Vans",
        "In a group.",
        "Site | Owner",
        "Site: Ely | Owner: Jo",
        "Series: Trips | May: 4 | June: 5",
    ]
    assert found[5:] == [("slide 1, notes", "Mention the lease.")]


def test_pdf_lines_are_rejoined_under_their_heading_and_tables_are_labelled():
    styles, out = getSampleStyleSheet(), io.BytesIO()
    prose = "Each van is checked before it leaves the yard, and the driver signs the sheet. " * 4
    rows = [
        ["Site", "Duty", "Vans"],
        ["Ely", Paragraph("Early runs to the coast and back"), "2"],
        ["Hull", "Late", "3"],
    ]
    story = [
        Paragraph("Checks", styles["Heading1"]),
        Paragraph(prose),
        Table(rows, [80, 110, 60], spaceBefore=12, style=[("VALIGN", (0, 0), (-1, -1), "TOP")]),
    ]
    SimpleDocTemplate(out).build(story)
    assert [(each.text, each.heading) for each in passages_of(read("a.pdf", out.getvalue()))][1:] == [
        (prose.strip(), "Checks"),
        ("Site | Duty | Vans", "Checks"),
        ("Site: Ely | Duty: Early runs to the coast and back | Vans: 2", "Checks"),
        ("Site: Hull | Duty: Late | Vans: 3", "Checks"),
    ]


def test_closely_set_rows_under_a_ruled_heading_stay_apart():
    def draw(canvas):
        for top, row in [(750, ["Site", "Vans"]), (732, ["Ely", "2"]), (720, ["Hull", "3"]), (708, ["York", "4"])]:
            canvas.drawString(50, top, row[0])
            canvas.drawString(150, top, row[1])

    assert texts("a.pdf", pdf(draw))[1:] == ["Site: Ely | Vans: 2", "Site: Hull | Vans: 3", "Site: York | Vans: 4"]


def test_a_hyphen_at_a_line_end_stays_only_where_the_word_has_one():
    lines = ["The year-end figures need a careful recon-", "ciliation, which is done before the year-", "end party."]
    expected = "The year-end figures need a careful reconciliation, which is done before the year-end party."
    assert texts("a.pdf", pdf(lambda canvas: draw_lines(canvas, lines))) == [expected]


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_turned_text_is_read_in_order(degrees):
    def draw(canvas):
        canvas.translate(300, 400)
        canvas.rotate(degrees)
        draw_lines(canvas, ["First line.", "Second line."], 0, 0)

    assert texts("a.pdf", pdf(draw)) == ["First line.", "Second line."]


def test_a_running_header_is_given_once_and_page_numbers_are_left_out():
    def draw(canvas):
        number = canvas.getPageNumber()
        canvas.drawString(50, 810, "Staff handbook")
        draw_lines(canvas, [f"Rule {number} applies.", "It always does."])
        canvas.drawString(300, 30, f"Page {number}")

    found = texts("a.pdf", pdf(draw, draw, draw))
    assert found.count("Staff handbook") == 1
    assert not any("Page" in text for text in found)


def test_pdf_comments_and_filled_fields_are_read():
    def draw(canvas):
        canvas.textAnnotation("Out of date.", (50, 50, 90, 90))
        canvas.acroForm.textfield(name="Approver", value="Jo Bell", x=50, y=500)

    assert texts("a.pdf", pdf(draw)) == ["Out of date.", "Approver: Jo Bell"]


@pytest.mark.parametrize(("password", "status"), [("", "read"), ("open", "refused")])
def test_a_pdf_is_refused_only_if_opening_it_needs_a_password(password, status):
    writer, out = pypdf.PdfWriter(io.BytesIO(pdf(lambda canvas: draw_lines(canvas, ["Hello."])))), io.BytesIO()
    writer.encrypt(password, "owner")
    writer.write(out)
    reading = read("a.pdf", out.getvalue())
    assert (reading.status, "password" in "".join(reading.notes)) == (status, status == "refused")


def test_html_gives_what_a_browser_shows():
    page = """<html><head><title>Vans</title><script>hidden()</script></head><body><h1>Vans</h1>
        <p>Book <b>early</b> &amp; often.</p><ol><li><p>Ring</p><li>Wait</ol>
        <table><tr><th>Site<th>Day<tr><td rowspan=2>Ely<td>Mon<tr><td>Tue</table></body></html>After."""
    assert texts("page", page) == [
        "Vans",
        "Book early & often.",
        "1. Ring\n2. Wait",
        "Site | Day",
        "Site: Ely | Day: Mon",
        "Site: Ely | Day: Tue",
        "After.",
    ]


def test_terminal_colours_are_dropped():
    assert texts("run.log", "\x1b[32mDone\x1b[0m at six.") == ["Done at six."]


def test_markdown_is_located_by_line():
    text = "---\nauthor: Jo\n---\n# Vans\n\nBook **early**\nfor <month>.\n\n"
    text += "| Site | Owner |\n|---|---|\n| Ely | Jo |\n\n```\nrun it\n```\n"
    assert read("a.md", text.encode()).author == "Jo"
    assert passages("a.md", text)[1:] == [
        ("line 4", "Vans"),
        ("lines 6-7", "Book early for <month>."),
        ("line 9", "Site | Owner"),
        ("line 11", "Site: Ely | Owner: Jo"),
        ("lines 13-15", "run it"),
    ]


def test_wrapped_text_is_rejoined_and_jotted_lines_are_not():
    wrapped = "The yard opens at six, but the gate is only unlocked once the\nnight guard has signed out."
    blocks = read("a.txt", f"Yard\n====\n{wrapped}\n\nring the garage\norder tyres\n".encode()).blocks
    assert [block.text for block in blocks] == ["Yard", wrapped.replace("\n", " "), "ring the garage", "order tyres"]


def test_rich_text_sets_apart_what_was_deleted():
    found = passages("a.doc", r"{\rtf1\ansi Pay in {\deleted thirty }ten days, caf\'e9.\par}")
    assert found == [("paragraph 1", "Pay in ten days, café."), ("paragraph 1, deleted", "thirty")]


def test_word_97_gives_its_words_and_the_results_of_fields():
    text = b"Due \x13DATE\x142 March\x15.\r"
    header = bytearray(1024)
    struct.pack_into("<H", header, 2, 0xC1)
    table = struct.pack("<BIII2xI2x", 2, 16, 0, len(text), 0x40000000 | 2 * len(header))
    assert texts("a.doc", ole({"WordDocument": bytes(header) + text, "0Table": table})) == ["Due 2 March."]


def test_open_document_text_keeps_headings_and_notes():
    body = "<h>Vans</h><p>Book<s/>early.<note><note-body><p>By noon.</p></note-body></note></p>"
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": f"<d><body><text>{body}</text></body></d>",
    }
    assert passages("a.odt", zipped(parts)) == [
        ("paragraph 1", "Vans"),
        ("paragraph 2", "Book early."),
        ("footnote 1", "By noon."),
    ]


def test_open_document_slides_keep_their_titles_and_notes():
    def frame(role, text):
        return f'<frame class="{role}"><text-box><p>{text}</p></text-box></frame>'

    page = f"<page>{frame('title', 'Vans')}{frame('outline', 'Two.')}<notes>{frame('notes', 'Leased.')}</notes></page>"
    content = f"<d><body><presentation>{page}</presentation></body></d>"
    data = zipped({"mimetype": "application/vnd.oasis.opendocument.presentation", "content.xml": content})
    assert [(block.kind, block.locator) for block in read("a.odp", data).blocks] == [
        ("heading", "slide 1"),
        ("paragraph", "slide 1"),
        ("note", "slide 1"),
    ]
