import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.site import join, start_handover, upload
from tests.core.formulas.books import orders, xlsx

pytestmark = pytest.mark.browser


def test_a_workbook_is_explored_by_keyboard_and_a_question_raised_about_a_cell(site, new_page):
    page = new_page()
    join(page, site.setup_link, "Maya Okafor")
    start_handover(page, site)
    upload(page, {"Orders.xlsx": xlsx({"Orders": orders(count=300), "Notes": [["Kept by Lee"]]})})
    page.get_by_role("link", name="Orders.xlsx", exact=True).click()
    page.get_by_role("link", name="Open", exact=True).click()

    page.locator("[data-cell=C2]").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".formula")).to_have_text("=B2*C2")
    expect(page.locator(".cell-details")).to_contain_text("Cost for A-2 is Quantity × Price")
    assert Axe().run(page).violations_count == 0

    page.keyboard.press("Control+ArrowDown")
    expect(page.locator("[data-cell=D302]")).to_be_focused()
    expect(page.locator("[data-cell=D302]")).to_be_in_viewport()
    page.get_by_label("Go to cell").fill("b150")
    page.keyboard.press("Enter")
    expect(page.locator("[data-cell=B150]")).to_be_focused()
    page.reload()
    expect(page.locator("[data-cell=B150]")).to_have_attribute("aria-selected", "true")

    page.locator("[data-cell=D150]").click()
    page.get_by_text("Raise a question about D150").click()
    page.get_by_label("Your question").fill("Who agreed the price on this order?")
    page.get_by_role("button", name="Add to Q&A").click()
    expect(page.locator(".raised")).to_contain_text("Who agreed the price on this order?")

    page.get_by_role("navigation", name="Sheets").get_by_role("link", name="Notes").click()
    expect(page.get_by_role("grid")).to_contain_text("Kept by Lee")
