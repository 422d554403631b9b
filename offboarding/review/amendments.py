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
from core.evidence.scenes import screenshot_to_keep
from core.evidence.spoken import words_record, words_retire
from core.evidence.trust import Label
from core.language.composing import long_date
from core.language.quotes import is_quoted, squeeze
from core.language.terms import terms
from core.models import Audience, Passage, State
from offboarding.handovers.models import Handover
from offboarding.job.corrections import details_move, details_reword, row_retitle
from offboarding.job.details import checked
from offboarding.job.fields import NOTES
from offboarding.job.holes import map_changed
from offboarding.job.models import Detail, Placement
from offboarding.job.rows import LONGEST_TITLE
from offboarding.package.content import Entry, Part
from offboarding.package.continuity import applied
from offboarding.package.models import Amendment, Revision
from offboarding.package.revisions import CHECK_AFTER, latest_locked, revision_request, revision_save
from offboarding.package.standing import Standing, checks_of
from offboarding.package.titles import under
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
    if entry.is_derived:
        raise Problem("This repeats another entry. Change that one, and this will follow.")
    if entry.digest != seen:
        raise EditConflictError(entry)
    return latest, entry


@transaction.atomic
def entry_edit(
    *, member: Member, key: str, text: str, seen: str, check_by: date | None = None, command: str | None = None
) -> Revision:
    """The editor becomes the entry's source, in the package and on the map."""
    latest, entry = _amendable(member, key, seen)
    text, command = typed_text(text, "entry"), entry.command if command is None else typed_text(command, "command")
    if not (text or command):
        raise Problem("An entry cannot be empty. To take it out of the package, remove it.")
    text = squeeze(checked(text, LONGEST_TITLE)).rstrip(".") if entry.is_title else text
    if (text, command) == (entry.text, entry.command):
        if check_by in (None, checks_of(entry, latest.handover.amendments.all())[1]):
            return latest
        return _amend(member, latest, entry, Kind.NEW_DATE, None, check_by)
    amendments = latest.handover.amendments.filter(entry_key=key, passage__state=State.CURRENT)
    earlier = [amendment.passage for amendment in amendments.select_related("passage") if amendment.passage]
    for passage in earlier:
        words_retire(passage, State.SUPERSEDED)
    whole = f"{text}\n{command}".strip()
    words = _words(member, entry, whole, "Edit", [] if entry.is_title else _corrected(entry, whole, earlier))
    _edit_the_map(latest.handover, entry, text, command, words)
    return _amend(member, latest, entry, Kind.EDIT, words, check_by, command)


def _edit_the_map(handover: Handover, entry: Entry, text: str, command: str, passage: Passage) -> None:
    row, words = handover.rows.filter(pk=entry.row).first(), proofs.cite(passage)
    if row and words and entry.is_title:
        row_retitle(row, words)
    elif row and words and (details := list(row.details.filter(pk__in=entry.details))):
        details_reword(details, text, command, words)
    else:
        return
    map_changed(handover)


@transaction.atomic
def entry_move(*, member: Member, key: str, seen: str, to: str) -> Revision:
    """To the duty whose title has that key. The map keeps the move, so it needs no amendment."""
    latest, entry = _amendable(member, key, seen)
    title = latest.content.find(to)
    row = latest.handover.rows.filter(pk=title.row).first() if title and title.is_title else None
    if not (title and row and title.part == Part.HOW_TO and is_movable(entry)):
        raise Problem("That cannot be moved there. Reload the page.")
    field = entry.field if entry.part == Part.HOW_TO and entry.field else NOTES
    details_move(list(Detail.objects.filter(row__handover=latest.handover, pk__in=entry.details)), row)
    latest.handover.items.filter(detail__in=entry.details).update(row=row)
    if entry.question_id:
        Placement.objects.update_or_create(question_id=entry.question_id, defaults={"row": row, "field": field})
    map_changed(latest.handover)
    moved = under(entry.model_copy(update={"part": Part.HOW_TO, "field": field, "follows": ""}), title)
    content = latest.content.model_copy(
        update={"entries": [*(e for e in latest.content.entries if e.key != key), moved]}
    )
    audit(member, "moved", "an entry of the package to another duty")
    return revision_save(member, latest, content, "Moved an entry to another duty")


def is_movable(entry: Entry) -> bool:
    is_in_a_runbook = entry.part == Part.HOW_TO and bool(entry.details or entry.question_id)
    is_a_stray = entry.part in (Part.DECISIONS, Part.OVERRIDES, Part.RISKS) and bool(entry.question_id)
    return entry.is_statement and (is_in_a_runbook or is_a_stray)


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
        screenshot=screenshot_to_keep(entry.evidence) if entry.is_step else None,
    )


def _amend(
    member: Member,
    latest: Revision,
    entry: Entry,
    kind: Kind,
    passage: Passage | None,
    check_by: date | None,
    command: str = "",
) -> Revision:
    lapsed = Standing(member, [entry]).lapsed(entry)
    entry = entry.model_copy(update={"checked": sorted({item.passage for item in lapsed})})
    amendment = latest.handover.amendments.create(
        entry_key=entry.key,
        kind=kind,
        original=entry.model_dump(mode="json"),
        passage=passage,
        command=command,
        check_by=check_by,
        user=member.user,
        author=member.name,
    )
    audit(member, DID[kind], f"an entry of the package, under {entry.part.heading}")
    content = latest.content.model_copy(update={"entries": applied(latest.content.entries, amendment)})
    opening = (each for each in latest.content.entries if each.is_opening and not each.is_derived)
    is_renamed = entry.is_title and kind == Kind.EDIT
    if is_renamed or any(each.key != entry.key and not content.find(each.key) for each in opening):
        revision_request(member=Member.system(member.workspace))  # What repeated the old words is written again.
    return revision_save(member, latest, content, f"{DID[kind].capitalize()} an entry under {entry.part.heading}")


def amendments_withdraw(passage: Passage) -> None:
    """An edit may repeat the answer that it reworded, so it goes when that answer is withdrawn."""
    standing = Amendment.objects.filter(handover_id=passage.workspace_id).exclude(passage__state=State.WITHDRAWN)
    for amendment in standing.select_related("passage"):
        if amendment.passage and passage.pk in amendment.entry.passage_ids:
            words_retire(amendment.passage, State.WITHDRAWN)
