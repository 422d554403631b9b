"""The rules that hold whichever engine judged: no question is lost, merges end somewhere, and the cap."""

from collections import Counter
from dataclasses import replace

from core.language.composing import file_name
from offboarding.analysis.reconcile.interface import Backlog, Verdict
from offboarding.analysis.types import Draft
from offboarding.findings import kinds
from qa.models import Priority, Status

WEIGHTY, WORTH_A_HOLE, WORTH_ASKING = 0.62, 0.55, 0.4
# Needs where the files give a successor somewhere to start.
PARTLY_WRITTEN = {"location", "deadline", "access", "risk"}
WHY_KEPT = {
    "reason": "No file gives the reason.",
    "override": "It is an exception to the usual rule, and no file says why.",
    "steps": "No file says how it is done.",
    "person": "The work stops if one person is away.",
    "access": "The access has to be handed over before the last day.",
    "deadline": "Something changes on a date, and no file says what to do about it.",
    "location": "The work depends on something that was not handed over.",
    "conflict": "The files disagree, so a successor cannot tell which to follow.",
    "risk": "It could go wrong without anyone noticing.",
}
PRIORITY_WORTH = {Priority.P0: 0.02, Priority.P1: 0.0, Priority.P2: -0.3}
SAME_FILE_AGAIN, SAME_KIND_AGAIN, SAME_PASSAGE_AGAIN = 0.025, 0.09, 0.02


def kept(draft: Draft) -> Verdict:
    stake, kind = draft.stake, kinds.of(draft.kind)
    in_the_head = stake >= WEIGHTY and draft.need not in PARTLY_WRITTEN and not kind.is_partly_written
    priority = Priority.P0 if in_the_head else Priority.P1 if stake >= WORTH_ASKING else Priority.P2
    return Verdict(Status.OPEN, priority, stake, kind.why_kept or WHY_KEPT[draft.need])


def with_sound_merges(backlog: Backlog, proposed: dict[str, Verdict]) -> dict[str, Verdict]:
    """An unmentioned question is kept. So is one merged into nothing, and the weightiest of a circle."""
    drafts = {draft.fingerprint: draft for draft in backlog.drafts}
    known = drafts.keys() | {draft.fingerprint for draft in backlog.settled}
    verdicts = {name: proposed.get(name) or kept(draft) for name, draft in drafts.items()}
    for name, verdict in verdicts.items():
        if verdict.status == Status.MERGED and verdict.into not in known:
            verdicts[name] = kept(drafts[name])
    for name in drafts:
        if _end_of_chain(name, verdicts) == name and verdicts[name].status == Status.MERGED:
            verdicts[name] = kept(drafts[name])
    for name in (name for name in drafts if verdicts[name].status == Status.MERGED):
        survivor = _end_of_chain(name, verdicts)
        merged = verdicts[name] = replace(verdicts[name], into=survivor)
        if best := verdicts.get(survivor):
            verdicts[survivor] = replace(
                best, stake=max(best.stake, merged.stake), priority=min(best.priority, merged.priority)
            )
    return verdicts


def _end_of_chain(name: str, verdicts: dict[str, Verdict]) -> str:
    """The first question that is not merged, or that the chain comes back to."""
    seen = set()
    while name in verdicts and verdicts[name].status == Status.MERGED and name not in seen:
        seen.add(name)
        name = verdicts[name].into
    return name


def capped(drafts: list[Draft], verdicts: dict[str, Verdict], most: int, holes: int = 0) -> dict[str, Verdict]:
    """Keep the weightiest open, counting each for a little less once its file or its kind has had a turn."""
    waiting = [draft for draft in drafts if verdicts[draft.fingerprint].status == Status.OPEN]
    turns: Counter[object] = Counter()

    def weight(draft: Draft) -> float:
        return verdicts[draft.fingerprint].stake + PRIORITY_WORTH[verdicts[draft.fingerprint].priority]

    def weight_now(draft: Draft) -> float:
        again = (SAME_FILE_AGAIN, SAME_KIND_AGAIN, SAME_PASSAGE_AGAIN)
        return weight(draft) - sum(cost * turns[group] for cost, group in zip(again, _groups(draft), strict=True))

    lightest = 2.0
    for taken in range(min(most, len(waiting))):
        best = max(range(len(waiting)), key=lambda position: weight_now(waiting[position]))
        if taken >= most - min(holes, most // 5) and weight_now(waiting[best]) < WORTH_A_HOLE:
            break
        chosen = waiting.pop(best)
        turns.update(_groups(chosen))
        lightest = min(lightest, weight(chosen))
    set_aside = {}
    for draft in waiting:
        if weight(draft) <= lightest:
            why = f"The {most} open questions put more at stake."
        elif turns["kind", draft.kind]:
            why = "Questions of this kind are already open, and the list is spread over kinds."
        else:
            why = f"Other questions about {file_name(draft.file)} are already open, and the list is spread over files."
        set_aside[draft.fingerprint] = replace(verdicts[draft.fingerprint], status=Status.DEPRIORITIZED, reason=why)
    return verdicts | set_aside


def _groups(draft: Draft) -> list[tuple[str, object]]:
    passage = draft.evidence[0].passage if draft.evidence else draft.fingerprint
    return [("file", draft.file), ("kind", draft.kind), ("passage", passage)]
