"""Two people at the Q&A table."""

import openpyxl
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.fixtures import expect_errors
from tests.browser.site import invitation, join, open_tab, start_handover

pytestmark = pytest.mark.browser


def ask(page, text):
    page.get_by_role("button", name="New question").click()
    page.get_by_role("dialog").get_by_label("Question").fill(text)
    page.keyboard.press("Control+Enter")
    expect(row(page, text)).to_be_visible()


def row(page, text):
    return page.locator("tbody", has=page.get_by_role("link", name=text))


def type_answer(page, question, answer):
    row(page, question).get_by_role("button", name="Answer", exact=True).click()
    page.get_by_label("Your answer").fill(answer)


@pytest.fixture
def pair(site, new_page):
    maya, ravi = new_page(), new_page(viewport={"width": 390, "height": 800})
    join(maya, site.setup_link, "Maya Okafor")
    start_handover(maya, site)
    join(ravi, invitation(maya, "reviewer"), "Ravi Nair")
    open_tab(maya, "Q&A")
    maya.wait_for_url("**/qa/")
    ravi.goto(maya.url)
    return maya, ravi


def test_two_answers_to_one_question_meet_and_no_typed_text_is_lost(pair):
    maya, ravi = pair
    expect_errors(ravi, r"409 \(Conflict\)")
    ask(maya, "Who signs the rebate?")
    type_answer(ravi, "Who signs the rebate?", "Tom, in August.")
    type_answer(maya, "Who signs the rebate?", "Priya.")
    maya.get_by_role("button", name="Save").click()
    expect(maya.locator(".answer")).to_contain_text("Priya. Maya Okafor")

    ravi.reload()
    row(ravi, "Who signs the rebate?").get_by_role("button", name="Edit").click()
    expect(ravi.get_by_label("Answer", exact=True)).to_have_value("Tom, in August.")
    ravi.get_by_role("button", name="Save").click()
    expect(ravi.get_by_role("alert")).to_contain_text("Priya.")
    expect(ravi.get_by_label("Answer", exact=True)).to_have_value("Tom, in August.")
    assert ravi.evaluate("document.documentElement.scrollWidth") <= 390

    ravi.get_by_label("Answer", exact=True).fill("Priya, or Tom in August.")
    ravi.get_by_role("button", name="Replace it with mine").click()
    for page in pair:
        expect(page.locator(".answer")).to_contain_text("Priya, or Tom in August. Ravi Nair")
    assert ravi.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('draft:'))") == []

    maya.get_by_role("link", name="Who signs the rebate?").last.click()
    maya.locator("summary", has_text="Edit").click()
    maya.get_by_role("textbox", name="Answer").fill("Priya alone.")
    maya.keyboard.press("Control+Enter")
    expect(maya.get_by_role("region", name="Answer")).to_contain_text("Priya alone.")


def test_the_table_is_worked_by_keyboard_and_goes_to_excel_and_back(pair, tmp_path):
    maya, ravi = pair
    for text in ("Who signs the rebate?", "Whose signature is needed?", "Where is the spare key?"):
        ask(maya, text)

    maya.locator("h1").click()
    for key in "jjj0":
        maya.keyboard.press(key)
    expect(maya.locator("tbody").first).to_contain_text("spare key")
    maya.keyboard.press("Delete")
    expect(row(ravi, "spare key")).to_have_count(0)
    expect(maya.get_by_role("button", name="Undo")).to_be_visible()
    maya.keyboard.press("u")
    expect(row(maya, "spare key")).to_contain_text("P0")

    row(maya, "Who signs").get_by_role("checkbox").check()
    ask(ravi, "When is the audit?")
    expect(row(maya, "When is the audit?")).to_be_visible()
    row(maya, "Whose signature").get_by_role("checkbox").check()
    maya.keyboard.press("m")
    maya.get_by_role("button", name="Merge them").click()
    expect(row(maya, "Whose signature")).to_have_count(0)

    maya.keyboard.press("/")
    maya.keyboard.type("spare")
    expect(maya.locator("tbody")).to_have_count(1)
    assert Axe().run(maya).violations_count == 0
    assert maya.url.endswith("/qa/?q=spare")

    maya.locator("summary", has_text="Excel").click()
    with maya.expect_download() as download:
        maya.get_by_role("link", name="Export this view to Excel").click()
    download.value.save_as(path := tmp_path / "questions.xlsx")
    book = openpyxl.load_workbook(path)
    assert book.active.max_row == 2
    book.active["B2"] = "At reception."
    book.save(path)

    maya.locator("summary", has_text="Excel").click()
    maya.get_by_role("link", name="Import answers").click()
    maya.get_by_label("Choose the file that comes back").set_input_files(path)
    maya.get_by_role("button", name="Preview the changes").click()
    maya.get_by_label("Who wrote these answers?").fill("Pat Jones")
    maya.get_by_role("button", name="Save these changes").click()
    expect(ravi.locator(".answer")).to_contain_text("At reception. Pat Jones")


def test_the_admins_list_shows_each_status_in_full(site, new_page):
    page = new_page()
    join(page, site.setup_link, "Maya Okafor")
    start_handover(page, site)
    open_tab(page, "Q&A")
    ask(page, "Who signs the rebate?")
    page.goto(f"{site.url}/admin/qa/question/")
    status = page.locator("#result_list").get_by_label("Status")
    spare = """(box) => {
        const width = box.offsetWidth
        Object.assign(box.style, { width: "max-content", maxWidth: "none" })
        const needed = box.offsetWidth
        box.removeAttribute("style")
        return width - needed
    }"""
    for width in (1360, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert status.evaluate(spare) >= 0
        assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")
