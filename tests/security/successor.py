"""Everything that a successor can reach, and everything that a site keeps, as text."""

import io
import json
import zipfile
from pathlib import Path

from django.apps import apps
from django.conf import settings

from core import readers
from core.live.consumer import _may_see
from core.search.retrieval import search
from tests.fixtures import client_for


def text_of(data, but=()):
    if not data.startswith(b"PK"):
        return data.decode(errors="ignore").lower()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return "\n".join(text_of(archive.read(name)) for name in archive.namelist() if not name.endswith(but))


def addresses(cast, searches):
    """Every row's page is tried, whether or not a link leads there."""
    workspace, url = cast.workspace, cast.url
    yield from ("/", "/inbox/")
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


def reach(cast, searches=()):
    """{where: text}. What was searched for is echoed, so it must not be what is looked for."""
    client = client_for(cast.successor)
    found = {address: text_of(client.get(address).getvalue()) for address in addresses(cast, searches)}
    for words in searches:
        found[f"search {words}"] = " ".join(f"{p.heading} {p.text}" for p in search(cast.successor, words)).lower()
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
