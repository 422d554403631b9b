"""Decision items: how they are made, and every way that their label and lock can change."""

from collections.abc import Iterable, Sequence
from typing import Any

from core import evidence as proofs
from core.evidence import Evidence
from core.evidence.trust import Label, relabel
from offboarding.interview import filing
from offboarding.interview.discovery import OPENINGS
from offboarding.interview.models import Area, Category, DecisionItem, ItemChange, Lock, Theme, Turn

TRANSITIONS: dict[str, set[Lock]] = {
    Lock.OPEN: {Lock.CANDIDATE, Lock.LOCKED, Lock.DEFERRED},
    Lock.CANDIDATE: {Lock.OPEN, Lock.LOCKED, Lock.DEFERRED},
    Lock.DEFERRED: {Lock.OPEN, Lock.CANDIDATE, Lock.LOCKED},
    Lock.LOCKED: {Lock.OPEN, Lock.DEFERRED},
}

# An item's category in the package and its theme in the summary, by what was asked for.
BY_TOPIC = {
    "reason": (Category.DECISION, Theme.DECISIONS),
    "conflict": (Category.DECISION, Theme.DECISIONS),
    "override": (Category.OVERRIDE, Theme.RULES),
    "steps": (Category.STEP, Theme.RULES),
    "deadline": (Category.STEP, Theme.RULES),
    "location": (Category.STEP, Theme.DEPENDENCIES),
    "access": (Category.STEP, Theme.DEPENDENCIES),
    "person": (Category.STAKEHOLDER, Theme.DEPENDENCIES),
    "risk": (Category.GOTCHA, Theme.RISKS),
    Area.DUTIES: (Category.STEP, Theme.RULES),
    Area.FAILURES: (Category.GOTCHA, Theme.RISKS),
    Area.PEOPLE: (Category.STAKEHOLDER, Theme.DEPENDENCIES),
    Area.IN_PROGRESS: (Category.STEP, Theme.DECISIONS),
    Area.CONSTRAINTS: (Category.STAKEHOLDER, Theme.RULES),
    Area.GOALS: (Category.DECISION, Theme.DECISIONS),
}


def topic_of(turn: Turn) -> str:
    """What the turn asked for: discovery's area, or its question's need."""
    return turn.area or (turn.answers.need if turn.answers else "reason")


def evidence_of(items: Iterable[DecisionItem]) -> list[Evidence]:
    """The latest words behind each item."""
    return proofs.distinct(proofs.load(item.evidence[0] for item in items if item.evidence))


def item_add(
    *, turn: Turn, value: str, label: Label, evidence: Sequence[Evidence], lock: Lock, cause: str, **fields: Any
) -> DecisionItem:
    """It starts unknown, and rises to `label` as far as its evidence allows."""
    category, theme = BY_TOPIC.get(topic_of(turn), BY_TOPIC["reason"])
    asked: dict[str, Any] = {"question": turn.answers, "topic": turn.subject, "key": turn.subject, "area": turn.area}
    asked |= {"row": turn.row, "field": turn.field} if turn.field else {}
    item = DecisionItem(
        handover=turn.handover,
        turn=turn,
        value=value,
        label=Label.UNKNOWN,
        **{**asked, "category": category, "theme": theme, **fields},
    )
    item_change(item=item, label=label, lock=lock, evidence=evidence, cause=cause)
    return item


def unknown_add(*, turn: Turn, reason: str) -> DecisionItem:
    """The turn's question got no answer. What it asked stays on the record."""
    value = turn.question.text if turn.question else OPENINGS[turn.area].unknown if turn.area else turn.text
    return item_add(
        turn=turn,
        value=value,
        label=Label.UNKNOWN,
        evidence=[],
        lock=Lock.DEFERRED,
        cause=reason,
        reason=reason,
        confidence=0,
    )


def item_change(
    *,
    item: DecisionItem,
    lock: Lock,
    cause: str,
    label: str = "",
    evidence: Sequence[Evidence] = (),
    is_afresh: bool = False,
    **fields: Any,
) -> None:
    """With `is_afresh`, the words that it had no longer support it."""
    if lock != item.lock and lock not in TRANSITIONS[item.lock]:
        raise ValueError(f"An item cannot go from {item.lock} to {lock}.")
    if item.pk:  # The map may have lost its row or detail since it was read.
        item.refresh_from_db(fields=["row", "detail"])
    before = proofs.load(item.evidence)
    had = [] if is_afresh else before
    item.label = relabel(item.label, label or item.label, had=had, new=evidence)
    if lock == Lock.LOCKED and item.label != Label.USER_SAID:
        raise ValueError("Only what a person has said can be locked.")
    item.lock, item.evidence = lock, proofs.dump(proofs.distinct([*evidence, *had]))
    if item.label == Label.USER_SAID:
        item.reason = ""
    for name, value in fields.items():
        setattr(item, name, value)
    item.save()
    ItemChange.objects.create(item=item, label=item.label, lock=item.lock, cause=cause[:200])
    filing.follow(item, before)


def item_defer(*, item: DecisionItem, reason: str) -> None:
    """A guess that the leaver would not stand behind is not known."""
    item_change(item=item, lock=Lock.DEFERRED, label=Label.UNKNOWN, cause=reason, reason=reason)


def items_retire(items: Iterable[DecisionItem], cause: str) -> None:
    for item in items:
        item_change(item=item, lock=Lock.OPEN, cause=cause, withdrawn=True)
