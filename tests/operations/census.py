"""What a handover holds, without its ids and dates, so that two which went the same way compare equal."""

from core.models import Passage, Workspace
from core.search.models import IndexEntry
from debate.models import Line
from offboarding.interview.models import Response


def of_handover(workspace):
    workspace = Workspace.objects.get(pk=workspace.split("/")[2])
    handover = workspace.handover
    answered = handover.turns.filter(response=Response.WORDS)
    return {
        "failed jobs": list(workspace.jobs.values_list("handler", "error")),
        "documents": sorted(workspace.documents.values_list("path", "version", "stage", "analysis__stage")),
        "passages": sorted(workspace.passages.filter(origin=Passage.Origin.FILE).values_list("file", "locator")),
        "spoken": list(workspace.passages.exclude(origin=Passage.Origin.FILE).order_by("pk").values_list("text")),
        "indexed": IndexEntry.objects.filter(workspace=workspace).count(),
        "findings": workspace.findings.count(),
        # A pause in the upload lets analysis run on part of the folder. What it then takes back does not count.
        "questions": sorted(workspace.questions.kept().values_list("text", "status")),
        "sittings": handover.sittings.count(),
        "turns": list(handover.turns.values_list("mode", "state", "text")),
        "answers": list(answered.values_list("passage__text", flat=True)),
        "items": sorted(handover.items.values_list("value", "label")),
        "revisions": handover.revisions.count(),
        "entries": sorted(entry.text for entry in handover.revisions.first().content.entries),
        "debates": list(workspace.debates.values_list("status", flat=True)),
        "debate lines": list(Line.objects.filter(debate__workspace=workspace).values_list("number", "speaker")),
        "suggestions": sorted(workspace.suggestions.values_list("text")),
        "audit trail": sorted(workspace.audit_entries.values_list("action", "subject")),
        "notifications": sorted(workspace.notifications.values_list("text")),
    }
