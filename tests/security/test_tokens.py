"""Every operation of the API and every MCP tool, with each role's token, an outsider's, a reader's and none."""

import uuid
from typing import NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone

from config.mcp.tools import TOOLS
from core.documents.roles import role_set
from core.models import FileRole, Workspace
from tests.folders.makers import workbook
from tests.integrations.calling import Program
from tests.security.routes import MEMBERS, ROWS, TEAM, TOKEN, all_routes

EVERYONE = f"{MEMBERS} outsider"


class Call(NamedTuple):
    who: str
    method: str = "get"
    sent: dict = {}
    writes: bool = False


OPERATIONS = {
    "list_handovers": Call(EVERYONE),
    "start_handover": Call(EVERYONE, "post", {"leaver_name": "A", "role_title": "B", "last_day": "2031-01-01"}, True),
    "read_handover": Call(MEMBERS),
    "invite": Call("manager", "post", {"role": "manager"}, writes=True),
    "list_files": Call(MEMBERS),
    "upload_file": Call(TEAM, "post", {"file": None}, writes=True),
    "read_readiness": Call(TEAM),
    "search": Call(MEMBERS, sent={"q": "rebate"}),
    "ask": Call(MEMBERS, "post", {"question": "What is the rebate?", "wait": 0}),
    "read_answer": Call(MEMBERS),
    "read_package": Call(MEMBERS),
    "add_question": Call(MEMBERS, "post", {"text": "Who has the keys?"}, writes=True),
}
ROUTES = {route.name.removeprefix("api:"): route for route in all_routes() if route.name.startswith("api:")}
COSTS = [["Item", "Cost"], ["Walrus", 900], ["Power", 120], ["Total", ("=SUM(B2:B3)", 1020)]]


def status_of(program, world, name, who, **instead):
    call, path = OPERATIONS[name], ROUTES[name].url(world, who, **instead).removeprefix("/api/v1/")
    sent = {"file": SimpleUploadedFile("new.txt", b"Words.")} if "file" in call.sent else call.sent
    with transaction.atomic():
        status = getattr(program, call.method)(path, **sent).status_code
        transaction.set_rollback(True)
    return 200 if status < 300 else status


def look_ups(document):
    """Each of Ask's tools, aimed at this workbook."""
    return {
        "search": {"query": "power"},
        "read_file": {"file": document.path},
        "list_files": {},
        "read_job_map": {},
        "query_tables": {"sql": f"SELECT * FROM t{document.pk}_0"},
        "trace_cell": {"file": document.path, "cell": "B4"},
        "recalculate": {"file": document.path, "changes": [{"cell": "B2", "value": 1}]},
    }


def test_every_operation_has_a_row():
    with_tokens = {name for name, row in ROWS.items() if row == TOKEN}
    assert with_tokens == {"mcp", "api:api-root", *(f"api:{name}" for name in OPERATIONS)}


def test_every_operation_lets_in_exactly_whom_its_row_says(world):
    programs = {who: Program(member) for who, member in (world.members | {"outsider": world.cast.outsider}).items()}
    for name, call in OPERATIONS.items():
        wanted = {who: 200 if who in call.who.split() else 404 if who == "outsider" else 403 for who in programs}
        assert {who: status_of(each, world, name, who) for who, each in programs.items()} == wanted, name
        assert status_of(Program(secret="handover_guessed"), world, name, "manager") == 401, name
        if "handover_id" in ROUTES[name].parameters:
            assert status_of(programs["outsider"], world, name, "manager", handover_id=uuid.uuid4()) == 404, name


def test_nothing_is_changed_by_a_reading_token_or_in_an_archive(world):
    reader, writer = Program(world.cast.manager, read_only=True), Program(world.cast.manager)
    for name, call in OPERATIONS.items():
        assert status_of(reader, world, name, "manager") == (403 if call.writes else 200), name
    assert "for reading only" in reader.tool("add_question", text="Why?")
    assert {each["name"] for each in reader.rpc("tools/list", {}).json()["result"]["tools"]} ^ set(TOOLS) == {
        "add_question"
    }

    Workspace.objects.update(archived_at=timezone.now())
    for name, call in OPERATIONS.items():
        is_refused = call.writes and name != "start_handover"
        assert status_of(writer, world, name, "manager") == (422 if is_refused else 200), name
    assert "This is archived" in writer.tool("add_question", text="Why?")
    assert writer.tool("search", query="rebate")["sections"]


def test_every_tool_serves_a_member_and_shows_nobody_what_they_may_not_see(cast):
    [costs] = cast.add({"costs.xlsx": workbook({"Costs": COSTS})})
    calls = look_ups(costs) | {"add_question": {"text": "Who has the keys?"}}
    assert {*calls, "list_handovers"} == set(TOOLS), "Give the new tool's arguments here."
    sam, maya, olga, ours = Program(cast.successor), Program(cast.manager), Program(cast.outsider), cast.workspace.pk

    assert olga.tool("list_handovers")["handovers"] == []
    for name, arguments in calls.items():
        assert isinstance(sam.tool(name, handover=str(ours), **arguments), dict), name
        refusals = {olga.tool(name, handover=str(pk), **arguments) for pk in (ours, uuid.uuid4())}
        assert refusals == {"There is no such handover, or you are not in it."}, name

    role_set(costs, FileRole.PERSONAL)
    assert "Walrus" in str(maya.tool("read_file", file="costs.xlsx"))
    shown = [sam.tool(name, **arguments) for name, arguments in look_ups(costs).items()]
    shown += [sam.get(f"handovers/{ours}/{end}", q="power").json() for end in ("files", "search")]
    assert [each for each in shown if "Walrus" in str(each) or "costs.xlsx" in str(each)] == []
