"""A handover from the first link to the package, through the real server and workers."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.site import invitation, join, open_tab, sign_in, start_handover, upload

pytestmark = pytest.mark.browser

SCRIPT = 'import csv\n\nfor row in csv.DictReader(open("sales.csv")):\n    price = float(row["cost"]) * 1.0725\n'
REASON = "The extra pays for breakage in the kiln, measured last spring."


def answer(page, words):
    asked = page.locator(".prompt-text[id]").get_attribute("id")
    page.get_by_label("Your answer").fill(words)
    page.keyboard.press("Control+Enter")
    expect(page.locator(f"#{asked}")).to_have_count(0)


def test_login_upload_interview_and_package(site, new_page):
    manager, leaver = new_page(), new_page(viewport={"width": 390, "height": 800})
    join(manager, site.setup_link, "Maya Okafor")
    manager.context.clear_cookies()
    sign_in(manager, site, "Maya Okafor")
    start_handover(manager, site)
    upload(manager, {"prices.py": SCRIPT, "sales.csv": "item,cost\nMug,4\n", "broken.xlsx": b"PK\x03\x04 no"})
    expect(manager.get_by_role("button", name="Retry")).to_be_visible()

    join(leaver, invitation(manager, "leaver"), "Lee Varga")
    open_tab(manager, "Interview")
    leaver.goto(manager.url)
    leaver.get_by_role("button", name="Start the interview").click()
    leaver.get_by_label("Add a duty").fill("Send the stock report")
    leaver.get_by_role("button", name="That's right").click()
    expect(leaver.get_by_label("Your answer")).to_be_visible()
    while "1.0725" not in (prompt := leaver.locator(".prompt-text[id]")).inner_text():
        asked = prompt.get_attribute("id")
        leaver.get_by_role("button", name=re.compile("^(Go on|Skip|That's right)$")).click()
        expect(leaver.locator(f"#{asked}")).to_have_count(0)
    expect(manager.locator(".prompt-text[id]")).to_contain_text("1.0725")

    leaver.get_by_label("Your answer").fill("The extra pays")
    leaver.reload()
    expect(leaver.get_by_label("Your answer")).to_have_value("The extra pays")
    second_tab = leaver.context.new_page()
    second_tab.goto(leaver.url)
    second_tab.get_by_label("Your answer").fill("Typed in another tab")
    answer(leaver, REASON)
    expect(manager.locator("#board")).to_contain_text(REASON)
    expect(second_tab.locator("#board")).to_contain_text(REASON)
    expect(second_tab.get_by_label("Your answer")).to_have_value("Typed in another tab")
    second_tab.close()
    leaver.get_by_role("button", name="End", exact=True).click()
    expect(leaver.get_by_role("heading", name="Summary")).to_be_visible()

    open_tab(manager, "Package")
    statement = manager.locator("main").get_by_text(REASON).first
    statement.locator("xpath=ancestor-or-self::*[.//a[@class='cite']][1]").locator("a.cite").first.click()
    expect(manager.locator("#panel")).to_contain_text("Lee Varga")
    expect(manager.locator("#panel mark")).to_contain_text("breakage")


def test_the_example_plays_through_to_a_package_and_shows_each_role(site, new_page):
    page = new_page()
    join(page, site.setup_link, "Maya Okafor")
    page.get_by_role("button", name="Try the example").click()
    open_tab(page, "Interview")
    page.get_by_role("button", name="Start the interview").click()
    expect(page.locator(".prompt-text[id]")).to_be_visible()
    page.get_by_role("button", name="Play the rest").click()
    page.wait_for_url("**/package/", timeout=240_000)
    expect(page.locator("main")).to_contain_text("dough left in the mixer")

    page.get_by_label("View as").select_option("successor")
    expect(page.get_by_text("You are taking over")).to_be_visible()
    open_tab(page, "Package")
    expect(page.locator("main")).not_to_contain_text("dough left in the mixer")
