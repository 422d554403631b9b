from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from core import hooks as core_hooks
from core.access import Member, people_in
from core.language.composing import counted
from core.live import announce
from core.llm import Material
from core.models import Document, Passage, Role, State, Workspace
from core.notifications import notify
from offboarding import hooks
from offboarding.handovers.briefing import briefing
from offboarding.handovers.models import Handover
from offboarding.package.models import Revision
from offboarding.package.revisions import revision_request
from offboarding.package.standing import Standing
from offboarding.review.amendments import amendments_withdraw
from offboarding.review.notes import doubts_of_the_audit, notes_on_the_job
from offboarding.review.release import release_update
from qa import hooks as qa_hooks

qa_hooks.notes_wanted.connect(notes_on_the_job)
qa_hooks.doubts_wanted.connect(doubts_of_the_audit)


@receiver(qa_hooks.briefing_wanted)
def brief_the_model(workspace: Workspace, **_: Any) -> list[Material]:
    return [briefing(handover) for handover in Handover.objects.filter(workspace=workspace)]


@receiver(hooks.interview_summarised)
def draft_the_package(handover: Handover, **_: Any) -> None:
    revision_request(member=Member.system(handover.workspace))


@receiver(core_hooks.words_changed)
def leave_out_withdrawn_words(passage: Passage, **_: Any) -> None:
    if passage.state == State.WITHDRAWN and Revision.objects.filter(handover_id=passage.workspace_id).exists():
        amendments_withdraw(passage)
        revision_request(member=Member.system(passage.workspace))
        release_update(passage.workspace)


@receiver(core_hooks.words_changed)
def follow_the_table(passage: Passage, **_: Any) -> None:
    """An answer in the Q&A table passes at once, also when it is changed, or restored after being deleted."""
    if passage.origin == Passage.Origin.ANSWER and passage.excerpts.exists():
        release_update(passage.workspace)


@receiver(core_hooks.document_settled)
def tell_of_changed_sources(document: Document, **_: Any) -> None:
    revisions = Revision.objects.filter(handover_id=document.workspace_id)
    if document.version == 1 or not (latest := revisions.first()):
        return
    workspace = document.workspace
    standing = Standing(Member.system(workspace), entries := latest.content.entries)
    announce(workspace, "package")
    changed = sum(
        any(item.file == document.path and item.passage not in entry.checked for item in standing.lapsed(entry))
        for entry in entries
        if entry.category
    )
    if changed:
        text = (
            f"The new version of {document.name} changes the source of {counted(changed, 'statement')} in the package."
        )
        url = f"{reverse('package:page', args=[workspace.pk])}?only=flagged"
        notify(workspace, people_in(workspace, Role.MANAGER), text, url)
