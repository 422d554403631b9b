"""Suggestions: any page may propose a question, and only a person adds it to the ledger."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.text import Truncator

from core import evidence as proofs
from core.access import Member
from core.errors import Problem
from core.evidence import Evidence
from core.evidence.sight import Sight
from core.evidence.spoken import as_first_said, storable
from core.language.quotes import squeeze
from core.live import announce
from core.models import Audience, Document, Passage
from qa.ledger import notices
from qa.ledger.likeness import like_question
from qa.ledger.transitions import question_add, question_move
from qa.ledger.typed import LONGEST_QUESTION, typed_question
from qa.ledger.visibility import may_see
from qa.models import Origin, Priority, Question, Status, Suggestion

State = Suggestion.State


def suggestion_suggest(
    *,
    member: Member,
    text: str,
    source: str,
    known: str = "",
    unknown: str = "",
    evidence: Sequence[Evidence] = (),
    place: str = "",
    private: bool = False,
    team_only: bool = False,
    need: str = "reason",
) -> Suggestion:
    """Propose a question. It may run the embedder, so call it outside a transaction where you can.

    `place` names what shows it, such as "dry-run:4": the same question in the same place is one row, so a job may
    repeat. A `private` one is seen only by this member. One that quotes unpublished words is kept from successors.
    """
    text = typed_question(Truncator(text).chars(LONGEST_QUESTION))
    identity = {"place": place, "text": text, "only_for": member.user if private else None}
    if place and (earlier := member.workspace.suggestions.filter(**identity).first()):
        return earlier
    return member.workspace.suggestions.create(
        **identity,
        known=storable(known),
        unknown=storable(unknown),
        source=squeeze(storable(source))[:600],
        evidence=proofs.dump(as_first_said(evidence)),
        need=need,
        priority=Priority.P1,
        audience=_audience_for(member, evidence, team_only),
        like=like_question(member, text),
    )


def _audience_for(member: Member, evidence: Sequence[Evidence], team_only: bool) -> Audience:
    quoted = set(Passage.objects.filter(pk__in=[item.passage for item in evidence]).values_list("audience", flat=True))
    if Audience.SEALED in quoted:
        return Audience.SEALED
    return Audience.TEAM if team_only or Audience.TEAM in quoted else Audience.EVERYONE


def suggestion_list(member: Member, *, place: str | None = None) -> QuerySet[Suggestion]:
    """Those that this member may see, in every state, with all that their cards need."""
    mine = Q(only_for=None) | Q(only_for=member.user)
    found = Suggestion.objects.filter(mine, workspace=member.workspace, audience__in=member.audiences)
    found = found.select_related("like__merged_into", "question__merged_into")
    return found if place is None else found.filter(place=place)


def suggestion_add(*, member: Member, suggestion: Suggestion, anyway: bool = False) -> Question | None:
    """Confirm it. Where a like question exists the suggestion points there instead, and this gives None."""
    like = None if anyway or added_question(suggestion) else like_question(member, suggestion.text)
    with transaction.atomic():
        suggestion.refresh_from_db(from_queryset=Suggestion.objects.select_for_update(no_key=True))
        if question := added_question(suggestion):
            return question
        if like:
            _save(suggestion, like=like, state=State.OFFERED)
            return None
        question = _enter(member, suggestion)
        _save(suggestion, question=question, state=State.ADDED)
        notices.tell_of_new(member, [question])
        return question


@transaction.atomic
def suggestion_follow(*, member: Member, suggestion: Suggestion) -> Question:
    """Wait for the like question's answer instead. One that was set aside comes back, since somebody needs it."""
    like = suggestion.like and (suggestion.like.merged_into or suggestion.like)
    if like is None or not may_see(member, like):
        raise Problem("That question is no longer in the Q&A table. Reload the page to add yours.")
    if member.user:
        like.followers.add(member.user)
    if like.status == Status.DEPRIORITIZED:
        question_move(member=member, question=like, status=Status.OPEN, reason="Somebody asked it too.", edited=True)
    _save(suggestion, question=like, state=State.FOLLOWED)
    return like


def suggestion_skip(*, member: Member, suggestion: Suggestion, skipped: bool = True) -> None:
    if not added_question(suggestion):
        _save(suggestion, state=State.SKIPPED if skipped else State.OFFERED)


def suggestion_update(*, member: Member, suggestion: Suggestion, text: str) -> None:
    if added_question(suggestion):
        raise Problem("This is already in the Q&A table. Change it there.")
    text = typed_question(text)
    _save(suggestion, text=text, like=like_question(member, text))


def suggestion_remove(*, member: Member, suggestion: Suggestion) -> None:
    """Forget the suggestion. A question that was added from it stays."""
    suggestion.delete()
    announce(member.workspace, "suggestions")


def added_question(suggestion: Suggestion) -> Question | None:
    question = suggestion.question
    return question if question and suggestion.state == State.ADDED and question.deleted_at is None else None


def _enter(member: Member, suggestion: Suggestion) -> Question:
    evidence = proofs.load(suggestion.evidence)
    known = suggestion.known if Sight(member).sees(suggestion.evidence) else ""
    return question_add(
        member=member,
        text=suggestion.text,
        origin=Origin.PERSON,
        evidence=evidence,
        documents=Document.objects.filter(passages__in=[item.passage for item in evidence]),
        context="\n".join(filter(None, [known, suggestion.unknown])),
        source=suggestion.source,
        need=suggestion.need,
        priority=suggestion.priority,
        audience=suggestion.audience,
    )


def _save(suggestion: Suggestion, **changes: object) -> None:
    for name, value in changes.items():
        setattr(suggestion, name, value)
    suggestion.save(update_fields=changes)
    announce(suggestion.workspace_id, "suggestions", only_for=suggestion.only_for_id)
