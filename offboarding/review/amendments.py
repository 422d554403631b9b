"""Editing, confirming and removing entries. A change makes a revision, and is applied again to every later one."""

from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.utils import timezone

from core import evidence as proofs
from core.access import TEAM, Member
from core.audit import audit
from core.errors import Problem
from core.evidence import Evidence
from core.evidence.spoken import words_record, words_retire
from core.evidence.trust import Label
from core.language.quotes import is_quoted
from core.language.terms import terms
from core.models import Audience, Passage, State
from offboarding.package.content import Entry, Part
from offboarding.package.continuity import applied
from offboarding.package.models import Amendment, Revision
from offboarding.package.revisions import CHECK_AFTER, latest_locked, revision_request, revision_save
from offboarding.package.standing import Standing, checks_of
from offboarding.package.writing.entry_text import long_date
from offboarding.review.release import release_update
from qa.ledger.typed import typed_text

Kind = Amendment.Kind
DID = {
    Kind.EDIT: "edited",
    Kind.CONFIRMATION: "confirmed",
    Kind.NEW_DATE: "set a date for checking",
    Kind.REMOVAL: "removed",
}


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
        if check_by in (None, checks_of(entry, latest.handover.amendments.all())[1]):
            return latest
        return _amend(member, latest, entry, Kind.NEW_DATE, None, check_by)
    amendments = latest.handover.amendments.filter(entry_key=key, passage__state=State.CURRENT)
    earlier = [amendment.passage for amendment in amendments.select_related("passage") if amendment.passage]
    for passage in earlier:
        words_retire(passage, State.SUPERSEDED)
    words = _words(member, entry, text, "Edit", _corrected(entry, text, earlier))
    return _amend(member, latest, entry, Kind.EDIT, words, check_by)


def _corrected(entry: Entry, text: str, earlier: list[Passage]) -> list[Evidence]:
    """The quotes that the new text overrules. A file's is overruled only if the edit takes out a word of it."""
    lost = set(terms(entry.text)) - set(terms(text))
    own = [item for item in entry.evidence if entry.is_statement and (item.spoken or lost & set(terms(item.quote)))]
    inherited = proofs.load(item for passage in earlier for item in passage.corrects or [])
    return [item for item in proofs.distinct([*own, *inherited]) if not is_quoted(item.quote, text)]


@transaction.atomic
def entry_confirm(*, member: Member, key: str, seen: str) -> Revision:
    """What was only assumed becomes this person's word. Anything else is marked, and its date for checking moves on."""
    latest, entry = _amendable(member, key, seen)
    words = _words(member, entry, entry.text, "Confirmation") if entry.label == Label.ASSUMED and entry.text else None
    return _amend(member, latest, entry, Kind.CONFIRMATION, words, timezone.localdate() + CHECK_AFTER)


@transaction.atomic
def entry_remove(*, member: Member, key: str, seen: str) -> Revision:
    """The one change that does not wait for publication: its words leave whatever a successor can reach."""
    latest, entry = _amendable(member, key, seen)
    revision = _amend(member, latest, entry, Kind.REMOVAL, None, None)
    release_update(member.workspace)
    return revision


@transaction.atomic
def entry_restore(*, member: Member, key: str) -> None:
    """Undo a removal. The entry comes back when the package has been written again, and published."""
    member.require(*TEAM)
    Amendment.objects.filter(handover_id=member.workspace.pk, entry_key=key, kind=Kind.REMOVAL).update(is_undone=True)
    audit(member, "put back", "an entry of the package")
    revision_request(member=member)


def _words(member: Member, entry: Entry, text: str, what: str, corrects: Sequence[Evidence] = ()) -> Passage:
    return words_record(
        member=member,
        origin=Passage.Origin.REVIEW,
        text=text,
        question=entry.name,
        source=f"{what} by {member.name}",
        locator=long_date(timezone.localdate()),
        search_text=entry.context.text if entry.context else entry.topic,
        audience=Audience.SEALED,
        corrects=corrects,
    )


def _amend(
    member: Member, latest: Revision, entry: Entry, kind: Kind, passage: Passage | None, check_by: date | None
) -> Revision:
    lapsed = Standing(member, [entry]).lapsed(entry)
    entry = entry.model_copy(update={"checked": sorted({item.passage for item in lapsed})})
    amendment = latest.handover.amendments.create(
        entry_key=entry.key,
        kind=kind,
        original=entry.model_dump(mode="json"),
        passage=passage,
        check_by=check_by,
        user=member.user,
        author=member.name,
    )
    audit(member, DID[kind], f"an entry of the package, under {entry.part.heading}")
    content = latest.content.model_copy(update={"entries": applied(latest.content.entries, amendment)})
    if any(each.is_opening and each.key != entry.key and not content.find(each.key) for each in latest.content.entries):
        revision_request(member=Member.system(member.workspace))  # Part of the opening repeated the old words.
    return revision_save(member, latest, content, f"{DID[kind].capitalize()} an entry under {entry.part.heading}")


def amendments_withdraw(passage: Passage) -> None:
    """An edit may repeat the answer that it reworded, so it goes when that answer is withdrawn."""
    standing = Amendment.objects.filter(handover_id=passage.workspace_id).exclude(passage__state=State.WITHDRAWN)
    for amendment in standing.select_related("passage"):
        if amendment.passage and passage.pk in amendment.entry.passage_ids:
            words_retire(amendment.passage, State.WITHDRAWN)
