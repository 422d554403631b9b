"""A debate in Chromium, through the real server and workers, on a scripted model that can be held in mid-round."""

import threading

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import expect_errors
from tests.browser.site import Site, join, migrated, open_tab, upload
from tests.debate.test_prompted import FILES, QUESTION, honest, weighed
from tests.scripted_model import ScriptedModel

pytestmark = pytest.mark.browser


def test_a_debate_is_set_up_watched_stopped_resumed_after_a_restart_and_reset(new_page, tmp_path):
    released = threading.Event()

    def slow_for_one(call):
        if "bandicoot" in call.text:
            released.wait(120)
        return honest(call)

    page = new_page()
    with (
        ScriptedModel() as model,
        Site(migrated(tmp_path / "home"), HANDOVER_ENCODERS="off", **model.environment()) as site,
    ):
        model.on("debate_answer", slow_for_one)
        answers = [weighed(["t0-0"], "30 days", "disputed"), weighed(["t0-1"], "90 days", "disputed")]
        model.on("debate_synthesis", {"answers": answers, "final_answer": "Thirty or ninety days."})
        join(page, site.setup_link, "Maya Okafor")
        page.goto(f"{site.url}/debates/new/")
        page.get_by_label("What is the debate about?").fill("Backups")
        page.get_by_role("button", name="Continue").click()
        expect(page.get_by_text("sent to Anthropic")).to_be_visible()
        upload(page, FILES)
        expect(page.locator("[name=document]:checked")).to_have_count(3)
        page.get_by_label("Your own questions").fill(QUESTION)
        page.get_by_role("button", name="Start").click()

        expect(page.locator(".remark:not(.pending)", has_text="a.txt")).to_contain_text("kept for 30 days")
        expect(page.locator(".remark.pending")).to_have_text("b.txt")
        page.get_by_role("button", name="Stop").click()
        page.get_by_role("button", name="Carry on").click()
        expect(page.get_by_text("Debating")).to_be_visible()
        expect_errors(page, "ERR_CONNECTION_|ERR_EMPTY_RESPONSE|^htmx:(sendError|afterRequest)")  # While it is down.
        site.stop()
        released.set()
        site.start()

        expect(page.locator(".final-answer")).to_contain_text("Thirty or ninety days.")
        page.get_by_role("button", name="Add to Q&A").click()
        expect(page.get_by_text("Added to Q&A")).to_be_visible()
        open_tab(page, "Debates")
        page.get_by_role("link", name=QUESTION).click()
        page.get_by_role("button", name="Reset").click()
        expect(page.get_by_text("Nothing has been said yet.")).to_be_visible()
    assert model.faults == []


def test_five_documents_fit_the_grid_and_each_yes_or_no_has_its_sentence(new_page, site):
    files = {
        "Customer_delivery_terms_2024_final.txt": "Delivery is free. Refunds are approved by the Branch Manager.",
        "warehouse-handbook.txt": "Delivery costs £4. Refunds are approved by the Superintendent.",
        "notes.txt": "Delivery is free if the van is passing.",
        "onboarding_checklist_for_drivers.txt": "There is no delivery charge.",
        "canteen.txt": "The canteen shuts at three.",
    }
    page = new_page(viewport={"width": 1280, "height": 900})
    join(page, site.setup_link, "Maya Okafor")
    page.goto(f"{site.url}/debates/new/")
    page.get_by_label("What is the debate about?").fill("Delivery")
    page.get_by_role("button", name="Continue").click()
    upload(page, files)
    expect(page.locator("[name=document]:checked")).to_have_count(5)
    page.get_by_label("Your own questions").fill("Is delivery free?\nWho approves refunds?")
    page.get_by_role("button", name="Start").click()

    expect(page.locator(".final-answer")).to_have_count(2)
    expect(page.locator(".ruling", has_text="Unclear")).to_contain_text("if the van is passing")
    assert page.locator(".table-wrap:has(.stances)").evaluate("grid => grid.scrollWidth <= grid.clientWidth")
    page.goto("about:blank")  # Or a live update may reach for the site as it stops.
