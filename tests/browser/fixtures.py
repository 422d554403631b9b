"""Chromium, and a running site for it to visit."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from core.search import encoders
from tests.browser.site import Site, migrated

BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
PATIENCE_MS = 60_000


def find_chromium():
    return next(filter(None, map(shutil.which, [os.environ.get("CHROMIUM", "chromium"), *BROWSERS])), None)


def expect_errors(page, pattern):
    """For a test that makes a request fail on purpose."""
    page.expected_errors.append(pattern)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright's event loop runs, Django refuses to use the database."""
    if not (chromium := find_chromium()):
        pytest.skip("No Chromium was found. Install it (apt-get install chromium) or give its path in CHROMIUM.")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser):
    """Makes a page for one more person. Any error in a script or on the console, where htmx puts its own, fails it."""
    faults, others = [], []

    def make(other_browser=None, **options):
        others.extend(filter(None, [other_browser]))
        page = (
            (other_browser or browser).new_context(**{"viewport": {"width": 1400, "height": 900}, **options}).new_page()
        )
        page.set_default_timeout(PATIENCE_MS)
        page.expected_errors = []

        def note(line):
            text = f"{line.text} {line.location['url']}"
            if line.type == "error" and not any(re.search(each, text) for each in page.expected_errors):
                faults.append(text)

        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note)
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield make
    for each in (*browser.contexts, *others):
        each.close()
    assert not faults


@pytest.fixture
def site(tmp_path):
    """An empty site. It uses the local models only in a test marked `encoders`, and never downloads them."""
    with Site(migrated(tmp_path / "home"), HANDOVER_ENCODERS="on" if encoders.available() else "off") as running:
        yield running
