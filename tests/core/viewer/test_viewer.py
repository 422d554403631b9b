import io
import zipfile

import pytest
from lxml import html
from openpyxl.comments import Comment
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from core.evidence import cite
from core.evidence.citations import Citation
from core.evidence.spoken import words_record, words_retire
from core.models import Audience, Passage, State
from tests.core.formulas.books import orders, xlsx
from tests.fixtures import client_for
from tests.folders.makers import word

SECRET = "Tr0ub4dor&3xq"


def citation(cast, words, locator=""):
    passage = Passage.objects.filter(text__contains=words).order_by("-pk").first()
    return Citation(1, cite(passage, words, locator), cast.workspace.pk).url


def opened(who, url):
    response = client_for(who, htmx=True).get(url)
    assert response.status_code == 200
    return html.fromstring(response.content.decode())


def texts(page, path):
    return [element.text_content() for element in page.xpath(path)]


def link(page, words):
    return page.xpath("//a[contains(., $words)]/@href", words=words)[0]


def cited_cells(page):
    return page.xpath("//td[contains(@class, 'cited')]/@data-cell")


def pdf(*pages, turned=0):
    canvas = Canvas(out := io.BytesIO())
    for lines in pages:
        canvas.setPageRotation(turned)
        for number, line in enumerate(lines):
            canvas.drawString(72, 500 - 40 * number, line)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def test_a_cited_cell_deep_in_a_sheet_is_shown_in_a_window_with_its_headings(cast):
    cast.add({"Orders.xlsx": xlsx({"Orders": orders(count=400, D250=55.5)})})
    page = opened(cast.successor, citation(cast, "55.5", "Orders!D250"))
    assert cited_cells(page) == ["D250"]
    assert len(page.xpath("//tbody/tr[td/@data-cell]")) == 80
    assert "DCost" in texts(page, "//thead//th")
    assert page.xpath("//td[@data-cell='D251']/@data-formula") == ["=B251*C251"]
    below = opened(cast.successor, link(page, "Rows below"))
    assert below.xpath("//td[@aria-selected]/@data-cell") == ["D290"]
    assert cited_cells(below) == ["D250"]


def test_a_quote_from_part_of_a_row_marks_only_its_cells(cast):
    cast.add({"Orders.csv": "Order,Town,Price\nA-1,Leeds,4\nA-2,Perth,9\n"})
    assert cited_cells(opened(cast.successor, citation(cast, "Town: Perth"))) == ["B3"]


def test_hidden_parts_comments_and_formulas_are_explained(cast):
    def change(book):
        book["Old"].sheet_state = "hidden"
        book["Orders"].row_dimensions[3].hidden = True
        book["Orders"]["D3"].comment = Comment("Checked in May", "Sam")

    [file] = cast.add({"Orders.xlsx": xlsx({"Orders": orders(), "Old": [["<b>bold</b>"]]}, change)})
    url = cast.url("viewer:document", file.pk)
    page = opened(cast.successor, url)
    assert texts(page, "//nav[@aria-label='Sheets']/a") == ["Orders", "Old Hidden"]
    assert texts(page, "//th[@class='concealed']") == ["3 (hidden)"]
    assert "<b>bold</b>" in texts(opened(cast.successor, link(page, "Old")), "//td")
    details = opened(cast.successor, f"{url}?sheet=Orders&go=d3&only=cell").text_content()
    assert "is Quantity × Price" in details
    assert "Checked in May" in details
    assert "Raise a question about D3" in details


@pytest.mark.parametrize(
    "query",
    [
        "go=nonsense",
        "go=ZZ99999",
        "at=Nowhere!A1",
        "at=Orders!A0",
        "from=9&to=2",
        "from=²&to=x",
        "go=%00&at=%00",
        "go=passage 7",
    ],
)
def test_a_mistyped_address_still_opens_the_file(cast, query):
    files = {"Orders.xlsx": xlsx({"Orders": orders()}), "notes.txt": "One line.", "a.pdf": pdf(["Some words."])}
    for file in cast.add(files):
        for url in (cast.url("viewer:document", file.pk), cast.url("viewer:passage", file.passages.first().pk)):
            assert texts(opened(cast.successor, f"{url}?{query}"), "//h2") == [file.name]


def test_a_paragraph_is_marked_among_its_neighbours_and_paging_misses_none(cast):
    paragraphs = [f"Step {number} is   done on the day." for number in range(200)]
    cast.add({"Steps.docx": word(*paragraphs)})
    page = opened(cast.successor, citation(cast, "Step 100 is"))
    assert texts(page, "//mark") == ["Step 100 is"]
    seen = []
    for words in ("comes before", "what follows"):
        part = page
        while part.xpath("//a[contains(., $words)]", words=words):
            part = opened(cast.successor, link(part, words))
            seen += texts(part, "//p[contains(@class, 'source-paragraph')]")
    assert len({*seen, *texts(page, "//p[contains(@class, 'source-paragraph')]")}) == 200


def test_a_table_row_goes_back_into_its_columns(cast):
    cast.add({"Rota.docx": word([["Day", "Owner", "Task"], ["Monday", "Ana", "Bank"], ["Friday", "", "Payroll"]])})
    page = opened(cast.successor, citation(cast, "Task: Payroll"))
    assert texts(page, "//tr[last()]/td") == ["Friday", "", "Payroll"]
    assert texts(page, "//mark") == ["Payroll"]


def test_code_has_its_line_numbers(cast):
    [file] = cast.add({"fees.py": "import os\n\n\ndef fee(total):\n    rate = 0.04\n    return total * rate\n"})
    for url in (citation(cast, "rate = 0.04"), cast.url("viewer:document", file.pk) + "?at=line 5"):
        page = opened(cast.successor, url)
        assert page.xpath("//code/@data-line") == ["1", "2", "3", "4", "5", "6"]
        assert page.xpath("//code[mark]/@data-line") == ["5"]


@pytest.mark.parametrize("turned", [0, 90])
def test_the_highlight_lies_on_the_quoted_words_of_a_pdf(cast, turned):
    cast.add({"Terms.pdf": pdf(["Welcome."], ["Pay within thirty days."], turned=turned)})
    page = opened(cast.successor, citation(cast, "Pay within thirty days."))
    picture = Image.open(io.BytesIO(client_for(cast.successor).get(page.xpath("//image/@href")[0]).content))
    left, top, right, bottom = picture.convert("L").point(lambda shade: 255 * (shade < 128)).getbbox()
    boxes = [[int(box.get(name)) for name in ("x", "y", "width", "height")] for box in page.xpath("//rect")]
    edges = [
        min(b[0] for b in boxes),
        min(b[1] for b in boxes),
        max(b[0] + b[2] for b in boxes),
        max(b[1] + b[3] for b in boxes),
    ]
    assert edges == pytest.approx([left, top, right, bottom], abs=14)
    assert "Page 2 of 2" in page.text_content()


def test_a_pdf_page_with_a_secret_is_never_drawn(cast):
    [file] = cast.add({"Access.pdf": pdf(["How to sign in."], [f"Password: {SECRET}"])})
    page = opened(cast.successor, cast.url("viewer:document", file.pk) + "?go=page 2")
    assert "[masked password]" in page.text_content()
    assert SECRET not in page.text_content()
    assert not page.xpath("//image | //a[contains(., 'Download')]")
    statuses = [client_for(cast.successor).get(cast.url("viewer:page", file.pk, n)).status_code for n in (1, 2, 3)]
    assert statuses == [200, 404, 404]
    assert client_for(cast.outsider).get(cast.url("viewer:page", file.pk, 1)).status_code == 404
    assert client_for(cast.successor).get(cast.url("viewer:download", file.pk)).status_code == 403


def test_an_answer_shows_who_said_it_to_what_and_only_to_its_audience(cast):
    passage = words_record(
        member=cast.leaver,
        origin=Passage.Origin.INTERVIEW,
        text="It covers\n\nreturns, mostly.",
        question="Why 1.08?",
        source="Interview with Lee",
        locator="answer 1",
        audience=Audience.TEAM,
    )
    url = Citation(1, cite(passage, "covers returns"), cast.workspace.pk).url
    page = opened(cast.manager, url)
    assert texts(page, "//mark") == ["covers\n\nreturns"]
    assert "Why 1.08?" in page.text_content()
    assert "Lee Varga" in page.text_content()
    assert client_for(cast.successor).get(url).status_code == 404
    words_retire(passage, State.SUPERSEDED)
    assert "changed later" in opened(cast.manager, url).text_content()


def test_an_earlier_version_leads_to_the_current_one(cast):
    cast.add({"notes.txt": "The fee is 4."})
    url = citation(cast, "fee is 4")
    cast.add({"notes.txt": "The fee is 5."})
    page = opened(cast.successor, url)
    assert texts(page, "//mark") == ["fee is 4"]
    assert "The fee is 5." in opened(cast.successor, link(page, "Open version 2")).text_content()


def test_copies_archives_and_unreadable_files_each_say_what_they_are(cast):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("inner.txt", "Inside.")
    files = {"a.txt": "Same words.", "b.txt": "Same words.", "c.zip": packed.getvalue(), "d.pdf": b"%PDF-1.4 cut"}
    _, copy, archive, broken = cast.add(files)
    pages = [opened(cast.manager, cast.url("viewer:document", file.pk)) for file in (copy, archive, broken)]
    assert "Same words." in pages[0].text_content()
    assert "Inside." in opened(cast.manager, link(pages[1], "inner.txt")).text_content()
    assert broken.notes[0] in pages[2].text_content()
