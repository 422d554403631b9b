"""The microphone and the screen, through Chromium's fake devices, with synthesised speech."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import expect_errors, find_chromium
from tests.browser.site import join, open_tab, start_handover
from tests.browser.test_every_page import faults_of
from tests.folders import media

pytestmark = [pytest.mark.browser, pytest.mark.speech]


@pytest.fixture
def speaking(browser, new_page, tmp_path):
    """A page whose microphone hears these parts, as `media.speech` takes them."""

    def make(*parts):
        (sound := tmp_path / "microphone.wav").write_bytes(media.speech(*parts))
        devices = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
        arguments = [*devices, f"--use-file-for-fake-audio-capture={sound}%noloop"]
        return new_page(browser.browser_type.launch(executable_path=find_chromium(), args=arguments))

    return make


def with_a_duty(page, site):
    join(page, site.setup_link, "Lee Varga")
    start_handover(page, site, as_leaver=True)
    open_tab(page, "Job map")
    page.locator("#sort-duty").click()
    page.locator("#list-duty [data-new-line]").fill("Send the weekly report")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("button", name="Show me")).to_be_visible()


def test_what_is_said_goes_into_the_field_and_counts_only_when_saved(site, speaking):
    page = speaking(0.5, "Please send the report to the manager every Monday morning.")
    with_a_duty(page, site)
    page.locator(".holes").get_by_role("button", name="Steps").click()

    page.get_by_role("button", name="Speak").click()
    page.get_by_role("button", name=re.compile("Stop 0:0[6-9]")).click()

    expect(page.get_by_role("textbox", name="Steps")).to_have_value(re.compile("every Monday", re.I))
    expect(page.locator(".of-steps")).to_have_count(0)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".of-steps")).to_contain_text("every Monday", ignore_case=True)


def test_silence_a_refused_microphone_and_plain_http_are_each_explained(site, speaking):
    page = speaking(5)
    with_a_duty(page, site)
    page.locator(".holes").get_by_role("button", name="Steps").click()
    speak, said = page.get_by_role("button", name="Speak"), page.locator("[data-dictate] [role=status]")

    speak.click()
    page.get_by_role("button", name=re.compile("Stop 0:0[2-9]")).click()
    expect(said).to_contain_text("No speech was heard")
    expect(page.get_by_role("textbox", name="Steps")).to_have_value("")

    page.evaluate("() => { navigator.mediaDevices.getUserMedia = () => Promise.reject({ name: 'NotAllowedError' }) }")
    speak.click()
    expect(said).to_contain_text("not letting this page use the microphone")

    page.evaluate("() => { Object.defineProperty(window, 'isSecureContext', { value: false }) }")
    speak.click()
    expect(said).to_contain_text("only on an HTTPS address")


def test_a_recording_outlives_a_lost_connection_and_a_closed_page_and_its_steps_play(site, speaking):
    page = speaking(0.5, "First open the list of new orders.", 2.5, "Then send the report to the manager.")
    expect_errors(page, "/piece/")
    with_a_duty(page, site)
    page.get_by_role("button", name="Show me").click()
    page.get_by_role("button", name="Record my screen").click()
    expect(page.locator("[data-clock]")).to_have_text(re.compile("0:0[3-9]"))
    page.route("**/piece/", lambda route: route.abort())
    expect(page.get_by_text("The recording is kept in this browser")).to_be_visible()
    expect(page.locator("[data-clock]")).to_have_text(re.compile("0:1"))
    page.get_by_role("button", name="Stop").click()
    page.unroute("**/piece/")
    page.reload()

    page.get_by_role("button", name="Make steps from it").click()

    steps = page.locator("[data-step]")
    expect(steps.last.get_by_role("textbox")).to_have_value(re.compile("manager", re.I))
    expect(steps).to_have_count(2)
    steps.first.get_by_role("textbox").fill("Open the new orders.")
    steps.first.locator("img").drag_to(steps.first.locator(".shot"), source_position={"x": 20, "y": 20}, force=True)
    expect(page.get_by_text("Your changes are saved.")).to_be_visible()
    page.reload()
    expect(page.locator(".shot button")).to_have_count(1)
    assert list(faults_of(page, "steps of a recording")) == []
    page.get_by_role("button", name="Release these steps").click()
    page.get_by_role("status").get_by_role("link", name="job map").click()

    page.locator(".of-steps li", has_text="Open the new orders.").locator(".cite").click()
    expect(page.locator("#panel blockquote")).to_contain_text("manager", ignore_case=True)  # It has played on.
