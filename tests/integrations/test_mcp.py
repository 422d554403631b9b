import re
import subprocess
import sys

from core.models import Workspace
from core.workspaces.services import workspace_create
from tests.browser.site import ROOT
from tests.fixtures import client_for
from tests.integrations.calling import Program, items_of, refused

SCRIPT = "def price(net):\n    # The surcharge covers pallets.\n    return net * 1.07\n"


def test_a_passage_comes_as_a_citation_with_its_lines_kept(cast):
    cast.add({"price.py": SCRIPT})
    [item] = items_of(Program(cast.successor).tool("search", query="surcharge"))
    assert (item["file"], item["label"], item["quote"].strip()) == ("price.py", "FILE_SAYS", SCRIPT.strip())
    assert "pallets" in client_for(cast.successor).get(item["url"], follow=True).text


def test_a_sum_cites_its_rows_and_is_not_itself_a_quote(cast):
    cast.add({"sales.csv": "Customer,Amount\nHollis,10\nImrie,200\nHollis,31\n"})
    sam = Program(cast.successor)
    table = re.search(r"t\d+_0", str(sam.tool("read_file", file="sales.csv")))[0]
    result = sam.tool("query_tables", sql=f"SELECT sum(Amount), list(row_no) row_no FROM {table} WHERE Amount < 99")
    assert ("41" in items_of(result)[0]["text"], "url" in items_of(result)[0]) == (True, False)
    assert [each["locator"][-1] for each in result["worked_out_from"]] == ["2", "4"]


def test_someone_in_two_workspaces_says_which(cast):
    cast.add({"a.txt": "Words."})
    workspace_create(user=cast.successor.user, name="Policies", kind=Workspace.Kind.COLLECTION)
    sam = Program(cast.successor)
    assert sam.tool("list_files").startswith("Say which handover")
    [handover] = sam.tool("list_handovers", containing="varga")["handovers"]
    assert [item["file"] for item in items_of(sam.tool("list_files", handover=handover["id"]))] == ["a.txt"]


def test_a_handover_that_is_kept_from_models_is_kept_from_assistants(cast, settings):
    Workspace.objects.update(local_only=True)
    maya = Program(cast.manager)
    assert maya.tool("list_handovers")["handovers"] == []
    assert "kept from language models" in maya.tool("list_files")
    settings.MCP_ENABLED = False
    assert refused(maya.rpc("tools/list", {})) == (404, "MCP is switched off on this site.")


def test_a_refusal_is_a_result_that_names_its_cause(cast, settings):
    settings.MAX_COSTLY_PER_MINUTE, sam = 0, Program(cast.successor)
    assert sam.tool("search", quer="x") == "query: Field required. quer: Extra inputs are not permitted."
    assert sam.tool("list_files", handover="mine").startswith("handover: ")
    assert sam.tool("read_file", file="none.txt").startswith("No readable file")
    assert sam.tool("delete_everything").startswith("There is no such tool")
    assert "requests in a minute" in sam.tool("search", query="x")


def test_no_stream_is_held_open_and_no_other_sites_page_is_served(cast):
    sam = Program(cast.successor)
    assert sam.client.get("/mcp", headers={"Accept": "text/event-stream"}).status_code == 405
    meta = {"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {}}
    headers = {"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "subscriptions/listen"}
    listening = sam.rpc("subscriptions/listen", {"_meta": meta, "notifications": {}}, **headers)
    assert listening.json()["error"]["message"] == "Method not found"
    assert refused(sam.rpc("tools/list", {}, Origin="https://elsewhere.invalid"))[0] == 403


def test_a_web_process_starts_without_the_sdk_or_authlib(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDOVER_HOME", str(tmp_path))
    loaded = "import sys, config.asgi; print(*{'ninja', 'mcp', 'starlette', 'authlib'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", loaded], cwd=ROOT, capture_output=True).stdout.split() == [b"ninja"]
