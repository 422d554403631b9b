"""Editing, confirming and removing entries. A change makes a revision, and is applied again to every later one."""

from datetime import date

from django.db import transaction
from django.utils import timezone

from core.access import TEAM, Member
from core.audit import audit
from core.errors import Problem
from core.evidence import cite
from core.live import announce
from core.models import Audience, Passage, State
from core.trust import Label
from core.words import words_record, words_retire
from offboarding.package.content import Entry, Part
from offboarding.package.continuity import applied
from offboarding.package.models import Amendment, Revision
from offboarding.package.revisions import CHECK_AFTER, latest_locked, revision_request, revision_save
from offboarding.package.standing import Standing
from offboarding.package.writing.phrasing import long_date
from qa.ledger import question_settle
from qa.models import Status
from qa.typed import typed_text

Kind = Amendment.Kind
NEARLY_WHOLE = 0.9


class EditConflictError(Problem):
    def __init__(self, entry: Entry) -> None:
        who = f"{entry.edited_by} changed this entry" if entry.edited_by else "This entry changed"
        super().__init__(f"{who} while you had it open, so nothing was saved. Read it as it is now, and try again.")


def current_entry(member: Member, key: str) -> tuple[Revision, Entry]:
    member.require(*TEAM)
    latest = latest_locked(member.workspace)
    entry = latest.content.find(key) if latest else None
    if not latest or not entry or not Standing(member, [entry]).may_show(entry):
        raise Problem("That entry is no longer in the package.")
    return latest, entry


def _amendable(member: Member, key: str, seen: str) -> tuple[Revision, Entry]:
    """`seen` is the digest of the entry as the person saw it."""
    latest, entry = current_entry(member, key)
    if entry.is_unknown or entry.part == Part.CONTRADICTIONS:
        raise Problem("Only an answer can settle this. Answer it in the Q&A table, then generate the package again.")
    if entry.digest != seen:
        raise EditConflictError(entry)
    return latest, entry


@transaction.atomic
def entry_edit(*, member: Member, key: str, text: str, seen: str, check_by: date | None = None) -> Revision:
    """The editor becomes the entry's source."""
    latest, entry = _amendable(member, key, seen)
    if not (text := typed_text(text, "entry")):
        raise Problem("An entry cannot be empty. To take it out of the package, remove it.")
    if text == entry.text:
        if check_by in (None, entry.check_by):
            return latest
        return _amend(member, latest, entry, Kind.CONFIRMATION, None, check_by)
    earlier = latest.handover.amendments.filter(entry_key=key, passage__state=State.CURRENT).select_related("passage")
    for passage in filter(None, (amendment.passage for amendment in earlier)):
        words_retire(passage, State.SUPERSEDED)
    words = _words(member, entry, text, "Edit")
    _replace_own_answer(member, entry, words)
    return _amend(member, latest, entry, Kind.EDIT, words, check_by)


def _replace_own_answer(member: Member, entry: Entry, words: Passage) -> None:
    """When the leaver corrects a whole answer, Ask and the Q&A table must stop giving the old one."""
    quotes = {item.passage: item.quote for item in entry.evidence if item.spoken and entry.category}
    own = Passage.objects.filter(pk__in=quotes, origin=Passage.Origin.INTERVIEW, speaker=member.user or 0)
    for passage in (passage for passage in own if len(quotes[passage.pk]) >= NEARLY_WHOLE * len(passage.text)):
        words_retire(passage, State.SUPERSEDED)
        for question in member.workspace.questions.filter(answer_passage=passage, status=Status.ANSWERED_BY_INTERVIEW):
            question_settle(
                member=member,
                question=question,
                status=Status.ANSWERED_BY_INTERVIEW,
                answer=words.text,
                evidence=list(filter(None, [cite(words)])),
                passage=words,
            )


@transaction.atomic
def entry_confirm(*, member: Member, key: str, seen: str) -> Revision:
    """What was only assumed becomes this person's word. Anything else is marked, and its date for checking moves on."""
    latest, entry = _amendable(member, key, seen)
    words = _words(member, entry, entry.text, "Confirmation") if entry.label == Label.ASSUMED and entry.text else None
    return _amend(member, latest, entry, Kind.CONFIRMATION, words, timezone.localdate() + CHECK_AFTER)


@transaction.atomic
def entry_remove(*, member: Member, key: str, seen: str) -> Revision:
    latest, entry = _amendable(member, key, seen)
    return _amend(member, latest, entry, Kind.REMOVAL, None, None)


@transaction.atomic
def entry_restore(*, member: Member, key: str) -> None:
    """Undo a removal. The entry comes back when the package has been written again."""
    member.require(*TEAM)
    Amendment.objects.filter(handover_id=member.workspace.pk, entry_key=key, kind=Kind.REMOVAL).delete()
    audit(member, "put back", "an entry of the package")
    revision_request(member=member)


def _words(member: Member, entry: Entry, text: str, what: str) -> Passage:
    return words_record(
        member=member,
        origin=Passage.Origin.REVIEW,
        text=text,
        question=entry.name,
        source=f"{what} by {member.name}",
        locator=long_date(timezone.localdate()),
        search_text=entry.context.text if entry.context else entry.topic,
        audience=Audience.TEAM,
    )


def _amend(
    member: Member, latest: Revision, entry: Entry, kind: Kind, passage: Passage | None, check_by: date | None
) -> Revision:
    amendment = latest.handover.amendments.create(
        entry_key=entry.key,
        kind=kind,
        original=entry.model_dump(mode="json"),
        passage=passage,
        check_by=check_by,
        user=member.user,
        author=member.name,
    )
    verb = {Kind.EDIT: "edited", Kind.CONFIRMATION: "confirmed", Kind.REMOVAL: "removed"}[kind]
    audit(member, verb, f"an entry of the package, under {entry.part.heading}")
    announce(member.workspace, "package", team_only=True)
    content = latest.content.model_copy(update={"entries": applied(latest.content.entries, amendment)})
    return revision_save(member, latest, content, f"{verb.capitalize()} an entry under {entry.part.heading}")


def amendments_withdraw(passage: Passage) -> None:
    """An edit may repeat the answer that it reworded, so it goes when that answer is withdrawn."""
    standing = Amendment.objects.filter(handover_id=passage.workspace_id).exclude(passage__state=State.WITHDRAWN)
    for amendment in standing.select_related("passage"):
        if amendment.passage and passage.pk in Entry.model_validate(amendment.original).passage_ids:
            words_retire(amendment.passage, State.WITHDRAWN)
