"""Everything that a successor can reach, and everything that a site keeps, as text."""

import io
import json
import zipfile
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import transaction

from config.mcp.tools import TOOLS
from core import readers
from core.live.consumer import _may_see
from core.search.retrieval import search
from qa.ask.models import Turn
from qa.ledger.visibility import visible_questions
from tests.fixtures import client_for
from tests.integrations.calling import Program


def text_of(data, but=()):
    if not data.startswith(b"PK"):
        return data.decode(errors="ignore").lower()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "\n".join(text_of(archive.read(name)) for name in archive.namelist() if not name.endswith(but))


def addresses(cast, searches):
    """Every row's page is tried, whether or not a link leads there."""
    workspace, url = cast.workspace, cast.url
    yield from ("/", "/inbox/", "/account/", "/model/", url("connecting:offer"))
    yield from map(
        url, ("handovers:overview", "pipeline:files", "ask:home", "debate:list", "qa:table", "transfer:page")
    )
    yield from (url("qa:export", extension) for extension in ("csv", "xlsx"))
    yield from (f"{url('qa:table')}?q={words}" for words in searches)
    numbers = list(workspace.handover.revisions.values_list("number", flat=True))
    yield from (f"{url('package:history')}?from={number}" for number in numbers)
    for number in numbers:
        yield from (f"{url('package:page')}?revision={number}", url("package:print", number))
        yield url("package:download", number, "zip")  # Which holds every other format.
    for route, rows in {
        "qa:question": workspace.questions.all(),
        "viewer:passage": workspace.passages.exclude(origin="file"),
        "viewer:document": workspace.documents.all(),
        "viewer:download": workspace.documents.all(),
        "pipeline:file": workspace.documents.all(),
        "ask:conversation": workspace.conversations.filter(user=cast.successor.user),
        "debate:page": workspace.debates.all(),
        "debate:download": workspace.debates.all(),
    }.items():
        yield from (url(route, pk) for pk in rows.values_list("pk", flat=True))


def through_the_api(cast, program, searches):
    at = f"handovers/{cast.workspace.pk}"
    turns = Turn.objects.filter(conversation__workspace=cast.workspace).values_list("pk", flat=True)
    ends = ["", "/files", "/readiness", "/package", *(f"/answers/{pk}" for pk in turns)]
    for path in ["handovers", *(at + end for end in ends), *(f"{at}/search?limit=50&q={words}" for words in searches)]:
        response = program.client.get(f"/api/v1/{path}")
        assert response.status_code in (200, 403, 404), path
        yield path, response.text


def through_mcp(cast, program, searches):
    """Adding a question shows a like one's answer, and is taken back."""
    documents = list(cast.workspace.documents.all())
    cells = [{"file": each.path, "cell": "B2"} for each in documents[-1:]]
    answered = visible_questions(cast.successor).exclude(answer="").order_by("-pk")[:2]
    calls = {
        "list_handovers": [{}],
        "list_files": [{}],
        "read_job_map": [{}],
        "search": [{"query": words} for words in searches],
        "read_file": [{"file": path} for path in {each.path for each in documents}],
        "query_tables": [{"sql": f"SELECT * FROM t{each.pk}_0"} for each in documents],
        "trace_cell": cells,
        "recalculate": [{"file": each["file"], "changes": [{"cell": "B2", "value": 1}]} for each in cells],
        "add_question": [{"text": each.text} for each in answered],
    }
    assert set(calls) == set(TOOLS), "Say here how a successor would use the new tool."
    with transaction.atomic():
        found = [(f"{name} {each}", str(program.tool(name, **each))) for name in calls for each in calls[name]]
        transaction.set_rollback(True)
    return found


def reach(cast, searches=()):
    """{where: text}. What was searched for is echoed, so it must not be what is looked for."""
    client = client_for(cast.successor)
    found = {address: text_of(client.get(address).getvalue()) for address in addresses(cast, searches)}
    for words in searches:
        found[f"search {words}"] = " ".join(f"{p.heading} {p.text}" for p in search(cast.successor, words)).lower()
    program = Program(cast.successor)
    called = [*through_the_api(cast, program, searches), *through_mcp(cast, program, searches)]
    found |= {place: text.lower() for place, text in called}
    events = (event.payload for event in cast.workspace.events.all() if _may_see(cast.successor, event))
    return found | {"socket": json.dumps(list(events)).lower()}


def places_holding(word, texts):
    return [place for place, text in texts.items() if word in text]


def kept():
    """{table or file: text} for the whole site."""
    found = {model._meta.label: str(list(model._base_manager.values_list())).lower() for model in apps.get_models()}
    for path in (path for path in Path(settings.MEDIA_ROOT).rglob("*") if path.is_file()):
        is_reading = path.suffix == ".reading"
        found[path.name] = str(readers.load(path.read_bytes())).lower() if is_reading else text_of(path.read_bytes())
    return found
