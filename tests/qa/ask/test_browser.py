"""What is not recorded goes to a person, and their reply answers whoever asks next."""

import pytest
from playwright.sync_api import expect

from tests.browser.site import invitation, join, open_tab, start_handover, upload
from tests.folders.makers import pdf

pytestmark = pytest.mark.browser

QUESTION = "What caused the revenue decline in Q2 2023?"
REPLY = "Our largest customer moved to a competitor in April."


def ask(page, question):
    page.get_by_role("main").get_by_label("Your question").fill(question)
    page.keyboard.press("Enter")
    turn = page.get_by_role("main").get_by_role("article").last
    expect(turn.get_by_role("heading")).to_have_text(question)
    return turn


def test_a_missing_cause_is_added_answered_in_the_admin_and_then_known(site, new_page):
    colleague, successor = new_page(), new_page()
    join(colleague, site.setup_link, "Maya Okafor")
    start_handover(colleague, site)
    upload(colleague, {"Annual review.pdf": pdf("# Results", "Revenue fell 15% in Q2 2023. Headcount stayed at 40.")})
    join(successor, invitation(colleague, "successor"), "Sam Whitlock")
    open_tab(successor, "Ask")
    expect(successor.get_by_role("heading", name="Ask")).to_be_visible()
    expect(successor.get_by_text("There is nothing to search yet")).to_have_count(0)

    turn = ask(successor, QUESTION)
    expect(turn.locator(".ask-answer")).to_contain_text(
        "“Revenue fell 15% in Q2 2023.” I found no reason given for it."
    )
    turn.locator(".quote", has_text="Annual review.pdf, page 1").click()
    expect(successor.get_by_role("complementary", name="Source")).to_contain_text("Annual review.pdf")
    turn.get_by_role("button", name="Add to Q&A").click()
    expect(turn).to_contain_text("Added to Q&A")

    colleague.goto(f"{site.url}/admin/qa/question/")
    colleague.get_by_role("row").filter(has_text=QUESTION).get_by_role("link").first.click()
    colleague.locator("textarea[name=answer]").fill(REPLY)
    colleague.get_by_role("button", name="Save", exact=True).click()
    expect(turn.locator(".badge", has_text="Answered")).to_be_visible()

    turn = ask(successor, QUESTION)
    expect(turn.locator(".ask-answer")).to_contain_text(f"Maya Okafor said: “{REPLY}”")
    expect(turn).to_contain_text("Said by a person")
