import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.site import join, open_tab, start_handover, upload
from tests.browser.test_every_page import faults_of
from tests.operations.deployment import Deployment, eventually
from tests.scripted_model.calls import Failure
from tests.scripted_model.server import ScriptedModel

pytestmark = pytest.mark.browser

KEY = "sk-typed-in-the-browser"


def connect_claude(page, model):
    page.locator("summary", has=page.locator(".truncate")).click()
    page.get_by_role("link", name="Language model").click()
    yield from faults_of(page, "model to connect")
    page.get_by_label("API key").fill(KEY)
    page.get_by_text("More settings").click()
    page.get_by_label("Gateway address").fill(model.url)
    model.queue(Failure.WRONG_KEY)
    page.get_by_role("button", name="Test and save").click()
    expect(page.get_by_text("did not accept the API key")).to_be_visible()
    expect(page.get_by_label("API key")).to_have_value(KEY)
    yield from faults_of(page, "model refused")
    page.get_by_role("button", name="Test and save").click()
    expect(page.get_by_role("heading", name="Using Claude")).to_be_visible()
    page.get_by_role("link", name="Your own server").click()
    yield from faults_of(page, "model connected")


def test_running_workers_take_up_a_model_from_the_browser_and_no_backup_holds_it(tmp_path, new_page):
    with ScriptedModel() as model, Deployment(tmp_path / "home", HANDOVER_ENGINE="", ANTHROPIC_API_KEY="") as company:
        site, page = company.serve(), new_page()
        join(page, site.setup_link, "Maya Okafor")
        start_handover(page, site)
        upload(page, {"linen.py": "linen = beds * 1.15"})
        eventually(lambda: company.count("offboarding_analysis WHERE stage = 'done' AND engine = 'local'"))
        open_tab(page, "Overview")
        overview, faults = page.url, list(connect_claude(page, model))

        page.goto(overview)
        faults += faults_of(page, "model on offer")
        page.get_by_role("link", name="Decide").click()
        faults += faults_of(page, "model to agree to")
        assert {call.step for call in model.calls} == {"check"}
        page.get_by_role("button", name="Agree").click()
        expect(page.get_by_text("will be used from now on")).to_be_visible()
        page.close()
        eventually(lambda: company.count("offboarding_analysis WHERE stage = 'done' AND engine = 'anthropic'"))
        assert {call.key for call in model.calls_of("deep_dive")} == {KEY}

        [(encrypted,)] = company.rows("SELECT encrypted_key FROM credentials_savedconnection")
        company.handover("backup", backup := tmp_path / "backup.zip")
    with zipfile.ZipFile(backup) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert [each for each in (KEY, encrypted) if each.encode() in everything] == []
    assert Deployment(tmp_path / "restored").handover("restore", backup).returncode == 0
    assert (faults, model.faults) == ([], [])
