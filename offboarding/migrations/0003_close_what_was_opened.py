"""Publishing used to open every earlier answer. Close them all; a job then releases what each revision holds."""

from hashlib import sha256
from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q


def close_words(apps: Any, editor: Any) -> None:
    passages, questions = apps.get_model("core", "Passage").objects, apps.get_model("qa", "Question").objects
    from_review = Q(pk__in=apps.get_model("offboarding", "Thread").objects.exclude(question=None).values("question"))
    questions.filter(Q(origin="FOLLOW_UP") | from_review, audience="everyone").update(audience="released")
    questions.filter(from_review, audience="team").update(audience="sealed")
    passages.filter(origin="interview").update(audience="team")
    passages.filter(origin="review").update(audience="sealed")
    for audience in ("team", "sealed"):
        answers = questions.filter(audience=audience).values("history__passage")
        passages.filter(origin="answer", pk__in=answers).update(audience=audience)


def mark_scanned_files(apps: Any, editor: Any) -> None:
    """What was passed over in a zip was not recorded."""
    read = apps.get_model("core", "Document").objects.filter(stage="read").exclude(kind="archive")
    read.filter(notes=[]).update(is_scanned=True)


def fix_revisions(apps: Any, editor: Any) -> None:
    for revision in apps.get_model("offboarding", "Revision").objects.select_related("handover").iterator(20):
        handover = revision.handover
        particulars = {name: str(getattr(handover, name)) for name in ("role_title", "leaver_name", "last_day")}
        revision.stored["particulars"] = particulars
        for entry in revision.stored["entries"]:
            is_opening = entry["part"] in ("abstract", "job", "first-week") and not entry["category"]
            entry["paraphrased"] = is_opening and revision.engine != "local"
        revision.save(update_fields=["stored"])


def note_corrections(apps: Any, editor: Any) -> None:
    """An edit overrules the quotes of the entry that it replaced, where that entry repeated them."""
    edits = apps.get_model("offboarding", "Amendment").objects.filter(kind="edit").exclude(passage=None)
    overruled: dict[tuple[Any, str], list[dict[str, Any]]] = {}
    for edit in edits.select_related("passage").order_by("pk"):
        entry, words = edit.original, edit.passage
        quotes = overruled.setdefault((edit.handover_id, edit.entry_key), [])
        quotes += [e for e in entry["evidence"] if entry["category"] and (e["spoken"] or e["quote"] in entry["text"])]
        words.corrects = [item for item in quotes if item["quote"] not in words.text] or None
        words.save(update_fields=["corrects"])


def close_met_requests(apps: Any, editor: Any) -> None:
    """A request for changes is over where its author has approved since, or a later revision was published."""
    verdicts, revisions = (apps.get_model("offboarding", name).objects for name in ("Verdict", "Revision"))
    handover, number = OuterRef("revision__handover"), OuterRef("revision__number")
    approved = verdicts.filter(revision__handover=handover, revision__number__gt=number, user=OuterRef("user"))
    published = revisions.filter(handover=handover, number__gte=number, state="published")
    is_over = Exists(approved.filter(approves=True)) | Exists(published)
    verdicts.filter(is_over, approves=False).update(closed_by="a later revision")


def queue_the_rest(apps: Any, editor: Any) -> None:
    removed = apps.get_model("core", "Document").objects.filter(state="withdrawn").values_list("workspace", flat=True)
    written = apps.get_model("offboarding", "Revision").objects.values_list("handover", flat=True)
    for workspace_id in {*removed, *written}:
        arguments = {"workspace_id": str(workspace_id)}
        apps.get_model("core", "Job").objects.create(
            workspace_id=workspace_id,
            handler="rebuild-release",
            arguments=arguments,
            key=sha256(f"rebuild-release {arguments}".encode()).hexdigest(),
            queue="bulk",
            rank=-40,
        )


STEPS = (close_words, mark_scanned_files, fix_revisions, note_corrections, close_met_requests, queue_the_rest)


class Migration(migrations.Migration):
    dependencies = [("core", "0004_release"), ("qa", "0002_release"), ("offboarding", "0002_release")]
    operations = [migrations.RunPython(step, migrations.RunPython.noop) for step in STEPS]
