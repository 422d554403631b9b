"""Every page of a finished handover, wide and light and then on a phone and dark."""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.fixtures import expect_errors
from tests.browser.site import join, sign_in, start_handover, upload
from tests.operations.deployment import Deployment

pytestmark = pytest.mark.browser

LOOKS = {"wide": ({"width": 1360, "height": 860}, "light"), "phone": ({"width": 390, "height": 800}, "dark")}
OUTSIDE = ("/sign-in/", "/password/forgot/", "/nowhere/")


def faults_of(page, name):
    for look, (size, scheme) in LOOKS.items():
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{look}-{re.sub(r'[^a-z]+', '-', name)}.png"))
        for found in Axe().run(page).response["violations"]:
            if found["impact"] in ("serious", "critical"):
                yield f"{name}, {look}: {found['id']} at {found['nodes'][0]['target']}"
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            yield f"{name}, {look}: it scrolls sideways"
    if shown := re.search(
        r"\b[A-Z]+_(?:BY_[A-Z]+|SAID|SAYS|FILE|UP)\b|\b(?:global|followup)-\w+|\bNone\b(?! [a-z])",
        page.inner_text("body"),
    ):
        yield f"{name}: it shows {shown[0]}"


def test_no_page_has_a_serious_fault_of_access_or_shows_an_internal_name(tmp_path, new_page):
    with Deployment(tmp_path) as deployment:
        site = deployment.serve("--only", "web")
        pages = deployment.call("tour.pages", workspace=deployment.call("story.finished_example"))
        ours = {name: address for name, (address, is_fragment) in pages.items() if not (is_fragment or "admin" in name)}
        deployment.serve("--only", "workers")
        page, faults = new_page(), []
        expect_errors(page, "404 .*/nowhere/")
        for address in OUTSIDE:
            page.goto(site.url + address)
            faults += faults_of(page, address)
        sign_in(page, site, "Maya")
        for name, address in ours.items():
            page.goto(site.url + address)
            faults += faults_of(page, name)
        page.close()
    assert len(ours) > 20
    assert faults == []


def test_nor_has_any_page_while_it_is_empty_or_shows_a_failure(site, new_page):
    page = new_page()
    join(page, site.setup_link, "Maya Okafor")
    start_handover(page, site)
    upload(page, {"broken.xlsx": b"PK\x03\x04 no"})
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
    links = page.get_by_role("navigation", name="Main").locator("a[href^='/w/']")
    faults = []
    for name, address in [(link.text_content(), link.get_attribute("href")) for link in links.all()]:
        page.goto(site.url + address)
        faults += faults_of(page, f"empty {name.lower()}")
    assert faults == []
