"""A citation follows its words into the next version of their file."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from core.evidence import Evidence, cite
from core.models import Passage, State, Workspace


def carried_over(workspace: Workspace, evidence: Iterable[Evidence]) -> dict[Evidence, Evidence]:
    """For evidence from replaced files: where its words now stand. What has changed or gone is left out."""
    by_file = defaultdict(list)
    for item in evidence:
        by_file[item.file].append(item)
    if not by_file:
        return {}
    old = Passage.objects.defer("embedding").in_bulk(item.passage for items in by_file.values() for item in items)
    carried: dict[Evidence, Evidence] = {}
    for document in workspace.documents.filter(path__in=by_file, state=State.CURRENT).select_related("copy_of"):
        source, items = document.copy_of or document, by_file[document.path]
        if not source.is_read_through:  # Nothing is known to have changed yet.
            carried |= {item: item for item in items}
            continue
        near = Q(bulk=False) | Q(locator__in={old[item.passage].locator for item in items})
        passages = list(source.passages.filter(near).exclude(kind="deleted").defer("embedding", "search_text"))
        carried |= {item: found for item in items if (found := _again(item, old[item.passage], passages))}
    return carried


def _again(item: Evidence, old: Passage, passages: list[Passage]) -> Evidence | None:
    """A cell's few words could stand in any row, so its row must be in the same place or read the same."""
    same = [passage for passage in passages if passage.text == old.text]
    in_place = [passage for passage in passages if passage.locator == old.locator]
    elsewhere = [] if old.kind == "row" else sorted(passages, key=lambda passage: passage.heading != old.heading)
    found = (
        cite(passage, item.quote, item.locator if passage.locator == old.locator else "")
        for passage in [*sorted(same, key=lambda passage: passage.locator != old.locator), *in_place, *elsewhere]
    )
    return next(filter(None, found), None)
