"""Chromium, and a running site for it to visit."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from core.search import encoders
from tests.browser.site import Site

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
PATIENCE_MS = 60_000


def find_chromium():
    return next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", "chromium"), *BROWSERS])), None)


@pytest.fixture
def new_page():
    """Makes a page for one more person. A script error or a breach of the security policy fails the test."""
    if not (chromium := find_chromium()):
        pytest.skip("No Chromium was found. Install it (apt-get install chromium) or give its path in CHROMIUM.")
    expect.set_options(timeout=PATIENCE_MS)
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)

        def make(**options):
            page = browser.new_context(**{"viewport": {"width": 1400, "height": 900}, **options}).new_page()
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
            page.on("dialog", lambda dialog: dialog.accept())
            return page

        yield make
        browser.close()
    assert not faults


@pytest.fixture
def site(tmp_path):
    """An empty site. It uses the local models only in a test marked `encoders`, and never downloads them."""
    with Site(tmp_path / "home", HANDOVER_ENCODERS="on" if encoders.available() else "off") as running:
        yield running
