"""A company's day on the real server: Chromium signs on, an HR system calls the API, and the SDK's client uses MCP."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
import requests
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from playwright.sync_api import expect

from tests.browser.site import Site, migrated
from tests.browser.test_every_page import faults_of
from tests.integrations.calling import items_of
from tests.operations.deployment import Deployment, eventually

pytestmark = pytest.mark.browser

TERMS = "The minimum order for delivery is £45."


@pytest.fixture
def company(tmp_path, provider):
    site = Site(migrated(tmp_path), HANDOVER_ENCODERS="off", HANDOVER_PASSWORDS="off")
    site.environment |= {f"HANDOVER_{name}": value for name, value in provider.register(site.url).items()}
    with site:
        yield site


def join_with_provider(page, name):
    """As Entra's people come: with no word on whether their address is verified."""
    page.get_by_role("button", name="Continue with Acme ID").click()
    sign_in_at_provider(page, name)


def sign_in_at_provider(page, name):
    page.get_by_label("Subject").fill(subject := name.split()[0].lower())
    page.get_by_label("Claims").fill(json.dumps({"email": f"{subject}@example.com", "name": name}))
    page.get_by_role("button", name="Go").click()


def make_token(page, name):
    page.locator("summary", has=page.locator(".truncate")).click()
    page.get_by_role("link", name="Account and tokens").click()
    page.get_by_label("What is it for?").fill(name)
    page.get_by_role("button", name="Make a token").click()
    return {"Authorization": f"Bearer {page.get_by_label('Your new token').input_value()}"}


def start_by_api(site, headers):
    """Gives a successor's invitation."""
    new = {"leaver_name": "Lee Varga", "role_title": "Analyst", "last_day": "2031-05-30"}
    at = f"{site.url}/api/v1/handovers"
    at += f"/{requests.post(at, json=new, headers=headers).json()['id']}"
    requests.post(f"{at}/files", files={"file": ("terms.txt", TERMS)}, headers=headers).raise_for_status()
    eventually(lambda: requests.get(f"{at}/readiness", headers=headers).json()["stage"] == "Interview")
    asked = requests.post(f"{at}/ask", json={"question": "What is the minimum order for delivery?"}, headers=headers)
    assert "£45" in asked.json()["answer"]
    return requests.post(f"{at}/invitations", json={"role": "successor"}, headers=headers).json()["url"]


async def use_mcp(site, headers, mode):
    async with (
        httpx2.AsyncClient(headers=headers, timeout=60) as http,
        Client(streamable_http_client(f"{site.url}/mcp", http_client=http), mode=mode) as client,
    ):
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert [name for name, tool in tools.items() if not tool.annotations.read_only_hint] == ["add_question"]
        assert tools["search"].description.startswith("Search the files")
        found, added = await asyncio.gather(
            client.call_tool("search", {"query": "minimum order"}),
            client.call_tool("add_question", {"text": "Who services the boiler?"}),
        )
        return items_of(found.structured_content)[0], added.structured_content


def test_a_successor_signs_on_and_asks_from_an_assistant(company, new_page, tmp_path):
    hr, sam = new_page(), new_page()
    hr.goto(company.setup_link)
    join_with_provider(hr, "Maya Okafor")
    sam.goto(start_by_api(company, make_token(hr, "HR system")))
    faults = [*faults_of(hr, "new token"), *faults_of(sam, "join with provider")]
    sam.set_viewport_size({"width": 1360, "height": 860})
    join_with_provider(sam, "Sam Whitlock")
    headers = make_token(sam, "Claude")

    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop.
        results = [pool.submit(asyncio.run, use_mcp(company, headers, mode)).result() for mode in ("auto", "legacy")]
    assert [(cited["quote"], question["added"]) for cited, question in results] == [(TERMS, True), (TERMS, False)]

    sam.get_by_role("button", name="Revoke Claude").click()
    expect(sam.get_by_text("was revoked")).to_be_visible()
    assert requests.post(f"{company.url}/mcp", headers=headers).status_code == 401

    sam.context.clear_cookies()
    sam.goto(results[0][0]["url"])
    faults += faults_of(sam, "sign in with provider")
    sam.get_by_role("link", name="Continue with Acme ID").click()
    sign_in_at_provider(sam, "Sam Whitlock")
    expect(sam.locator("mark")).to_have_text(TERMS)

    sam.goto(Deployment(tmp_path).handover("reset-link", "maya@example.com", **company.environment).stdout.strip())
    faults += faults_of(sam, "sign in by link")
    sam.get_by_role("button", name="Sign in as Maya Okafor").click()
    expect(sam.get_by_text("HR system")).to_be_visible()
    assert faults == []
