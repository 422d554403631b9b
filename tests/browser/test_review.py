"""Two people take a package from its draft to its successor."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.fixtures import expect_errors
from tests.browser.site import invitation, join, open_tab, start_handover, upload
from tests.offboarding.package.story import MANUAL

pytestmark = pytest.mark.browser


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def write_on(page, words, text, action):
    page.locator("#main .statement", has_text=words).get_by_role("link", name="Review:").click()
    page.get_by_label("Comment", exact=True).fill(text)
    button(page, action).click()
    expect(page.locator(".thread", has_text=text)).to_be_visible()
    button(page, "Close the source").click()


def faults(page):
    return [violation["id"] for violation in Axe().run(page).response["violations"]]


def test_comment_question_answer_revision_approval_publication_and_first_read(site, new_page):
    maya, lee, sam = new_page(), new_page(), new_page(viewport={"width": 390, "height": 800})
    join(maya, site.setup_link, "Maya Okafor")
    start_handover(maya, site)
    upload(maya, {"manual.md": MANUAL})
    expect(maya.get_by_text("Analysed", exact=True).first).to_be_visible()
    join(lee, invitation(maya, "leaver"), "Lee Varga")
    open_tab(maya, "Overview")
    join(sam, invitation(maya, "successor"), "Sam Whitlock")

    open_tab(maya, "Package")
    button(maya, "Write a draft now").click()
    button(maya, "Send for review").click()
    expect(maya.get_by_text("It needs 1 approval.")).to_be_visible()
    expect(button(maya, "Publish")).to_be_disabled()
    open_tab(lee, "Package")
    sam.goto(maya.url)
    expect(sam.get_by_text("has not been published yet")).to_be_visible()

    write_on(maya, "supplier portal", "This caught me out once.", "Comment")
    expect(lee.locator(".thread-preview")).to_contain_text("This caught me out once.")
    write_on(maya, "signed by two people", "Which two people sign?", "Ask the leaver")
    assert faults(maya) == []

    open_tab(lee, "Q&A")
    row = lee.locator("tbody", has=lee.get_by_role("link", name="Which two people sign?"))
    row.get_by_role("button", name="Answer", exact=True).click()
    lee.get_by_label("Your answer").fill("Colin and the owner.")
    button(lee, "Save").click()

    expect(maya.get_by_text("There are new answers")).to_be_visible()
    button(maya, "Generate again").click()
    answer = maya.locator(".statement", has_text="Colin and the owner.")
    expect(answer).to_contain_text("“Colin and the owner.”")
    expect(answer.get_by_text("New", exact=True)).to_be_visible()
    expect(maya.locator(".thread-preview", has_text="This caught me out once.")).to_be_visible()
    expect(maya.locator(".page-head")).to_contain_text("Revision 2")
    button(maya, "Approve").click()
    expect(maya.get_by_text("Ready to publish")).to_be_visible()
    button(maya, "Publish").click()

    expect(sam.get_by_role("heading", name="Analyst: handover from Lee Varga")).to_be_visible()
    expect(sam.get_by_text("This caught me out once.")).to_have_count(0)
    assert faults(sam) == []
    assert sam.evaluate("document.documentElement.scrollWidth") == 390
    sam.get_by_label("Search the package").fill("owner")
    expect(sam.get_by_text("1 entry matches")).to_be_visible()
    sam.locator(".statement", has_text="Colin and the owner.").locator(".cite").click()
    expect(sam.locator("#panel")).to_contain_text("Colin and the owner.")


def test_the_keyboard_keeps_its_place_when_the_package_is_redrawn(draft):
    maya = draft
    button(maya, "Send for review").press("Enter")
    expect(button(maya, "Approve")).to_be_visible()
    expect(maya.locator("#package-status")).to_be_focused()

    mark = maya.locator("#main .statement", has_text="supplier portal").get_by_role("link", name="Review:")
    mark.press("Enter")
    maya.get_by_label("Comment", exact=True).fill("Still so?")
    button(maya, "Comment").press("Enter")
    expect(maya.locator(".thread-preview")).to_contain_text("Still so?")
    maya.keyboard.press("Escape")
    expect(mark).to_be_focused()


@pytest.fixture
def draft(site, new_page):
    """The manager's page, on a first draft."""
    maya = new_page()
    join(maya, site.setup_link, "Maya Okafor")
    start_handover(maya, site)
    upload(maya, {"manual.md": MANUAL})
    expect(maya.get_by_text("Analysed", exact=True).first).to_be_visible()
    open_tab(maya, "Package")
    button(maya, "Write a draft now").click()
    expect(button(maya, "Send for review")).to_be_visible()
    return maya


def open_entry(page, words):
    page.locator("#main .statement", has_text=words).get_by_role("link", name="Review:").click()
    expect(page.locator("#entry-review")).to_contain_text(words)


def test_one_panel_takes_action_after_action_and_says_when_one_fails(draft):
    maya, panel = draft, draft.locator("#panel")
    open_entry(maya, "supplier portal")
    for text, action in (("First thought.", "Comment"), ("Second thought.", "Comment"), ("It is five.", "Dispute")):
        maya.get_by_label("Comment", exact=True).fill(text)
        button(maya, action).click()
        expect(maya.locator(".thread-preview", has_text=text)).to_be_visible()
    thread = panel.locator(".thread", has_text="First thought.")
    thread.get_by_label("Your reply").fill("Agreed.")
    button(thread, "Reply").click()
    expect(thread).to_contain_text("Agreed.")
    button(thread, "Resolve").click()
    button(thread, "Reopen").click()
    expect(button(thread, "Resolve")).to_be_visible()

    expect_errors(maya, "htmx:targetError")
    maya.evaluate("document.getElementById('entry-threads').remove()")
    maya.get_by_label("Comment", exact=True).fill("Lost?")
    button(maya, "Comment").click()
    expect(maya.get_by_text("That did not go through")).to_be_visible()


def test_an_abandoned_edit_is_offered_beside_a_colleagues_newer_text_and_can_be_discarded(draft, new_page):
    maya, ravi, package = draft, new_page(), draft.url
    join(ravi, invitation(maya, "reviewer"), "Ravi Nair")
    for page, text in ((maya, "The supplier portal is mine."), (ravi, "The supplier portal locks after five.")):
        page.goto(package)
        open_entry(page, "supplier portal")
        page.get_by_text("Edit this entry").click()
        page.get_by_label("The entry’s text").fill(text)
    button(ravi, "Save").click()
    expect(ravi.get_by_text("Saved, with you as its source.")).to_be_visible()

    maya.reload()
    open_entry(maya, "after five")
    expect(maya.get_by_label("The entry’s text")).to_have_value("The supplier portal locks after five.")
    expect(maya.get_by_text("The supplier portal is mine.")).to_be_visible()
    button(maya, "Discard it").click()
    maya.reload()
    open_entry(maya, "after five")
    expect(maya.get_by_text("The supplier portal is mine.")).to_have_count(0)


def test_a_different_file_of_the_same_name_is_replaced_or_kept_as_the_person_chooses(draft):
    maya = draft
    open_tab(maya, "Files")
    upload(maya, {"manual.md": "The fire drill is in May."})
    button(maya, "Keep both").click()
    expect(maya.get_by_role("link", name="manual (2).md")).to_be_visible()
    upload(maya, {"manual.md": MANUAL.replace("£2,000", "£2,500")})
    button(maya, "Replace it").click()
    expect(maya.get_by_text("version 2")).to_be_visible()


def test_a_ticked_step_is_remembered_and_a_duty_is_given_to_its_new_owner(draft):
    maya, runbook = draft, draft.locator(".runbook", has_text="Weekly stock report")
    runbook.get_by_label("Step 2 is done").check()
    maya.reload()
    expect(runbook.get_by_label("Step 2 is done")).to_be_checked()
    button(runbook, "Clear the ticks").click()
    expect(runbook.get_by_label("Step 2 is done")).not_to_be_checked()

    open_tab(maya, "Transfer")
    maya.get_by_label("New owner of Weekly stock report").select_option(label="Maya Okafor")
    expect(maya.get_by_text("Duties not yet handed over")).to_be_visible()
    maya.get_by_label("Handed over: Weekly stock report").check()
    expect(maya.get_by_text("Duties not yet handed over")).to_have_count(0)
    assert faults(maya) == []
