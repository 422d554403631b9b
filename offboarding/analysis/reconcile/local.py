"""Reconciling with no language model. The ranker weighs each question.

Two questions are one when they point at the same place or value, or say the same thing.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.language.composing import file_name, place
from core.language.quantities import quantities_differ
from core.language.terms import terms
from core.search.similarity import similarity
from offboarding.analysis.reconcile.interface import Backlog, Verdict
from offboarding.analysis.reconcile.rules import WORTH_A_HOLE, kept
from offboarding.analysis.types import Draft
from offboarding.findings import kinds
from offboarding.findings.across.conflicts import GENERAL
from offboarding.findings.worth import WORTH_THE_TIME, Family
from qa.models import Priority, Status

COMPARED_BY_MEANING = 150
SAME_SENTENCE = 0.75
A_CROWD = 5
A_HABIT, ASKED_OF_A_HABIT = 12, 2
HABIT = "The files have so many like it that it is a way of working, and the weightiest are asked about."
SLIGHT = "Findings like this are seldom worth the leaver's time."


def local_verdicts(backlog: Backlog) -> dict[str, Verdict]:
    verdicts = {}
    for draft in backlog.drafts:
        if answer := backlog.explained.get(draft.fingerprint):
            reason = f"{place(answer)} accounts for it."
            answered = Verdict(Status.ANSWERED_BY_FILES, Priority.P2, draft.stake, reason)
            verdicts[draft.fingerprint] = replace(answered, answer=answer.quote, answer_evidence=[answer])
    weighed = (_weighed(draft, backlog) for draft in backlog.drafts if draft.fingerprint not in verdicts)
    unanswered = sorted(weighed, key=lambda draft: -draft.stake)
    open_to_merging = {draft.fingerprint for draft in unanswered}
    in_order = [*backlog.settled, *unanswered]
    twins = (*_on_one_line(in_order), *_about_one_value(in_order), *_alike(in_order), *_crowds(in_order, backlog))
    for duplicate, survivor, reason in twins:
        if duplicate.fingerprint in open_to_merging:
            merged = replace(kept(duplicate), status=Status.MERGED, reason=reason, into=survivor.fingerprint)
            verdicts.setdefault(duplicate.fingerprint, merged)
    distinct = [draft for draft in unanswered if draft.fingerprint not in verdicts]
    in_all, asked = Counter(draft.kind for draft in unanswered), Counter[str]()
    for draft in distinct:
        worth = backlog.worth.get(draft.fingerprint)
        asked[draft.kind] += 1
        is_one_too_many = in_all[draft.kind] >= A_HABIT and asked[draft.kind] > ASKED_OF_A_HABIT
        reason = "" if not worth else SLIGHT if worth.chance < WORTH_THE_TIME else HABIT if is_one_too_many else ""
        slight = Verdict(Status.DEPRIORITIZED, Priority.P2, min(draft.stake, WORTH_A_HOLE), reason)
        verdicts[draft.fingerprint] = slight if reason else kept(draft)
    return verdicts


def _weighed(draft: Draft, backlog: Backlog) -> Draft:
    worth = backlog.worth.get(draft.fingerprint)
    return draft.model_copy(update={"stake": round(0.25 + 0.7 * worth.chance, 3)}) if worth else draft


def _crowds(drafts: list[Draft], backlog: Backlog) -> Iterator[tuple[Draft, Draft, str]]:
    """A few findings in one place are each a decision. More are a way of working, and one question covers them."""
    families: dict[Family, list[Draft]] = defaultdict(list)
    for draft in drafts:
        if (worth := backlog.worth.get(draft.fingerprint)) and worth.family:
            families[worth.family].append(draft)
    for first, *rest in (family for family in families.values() if len(family) >= A_CROWD):
        yield from ((draft, first, f"It is one of {len(rest) + 1} alike in {file_name(first.file)}.") for draft in rest)


def _on_one_line(drafts: list[Draft]) -> Iterator[tuple[Draft, Draft, str]]:
    pointing: dict[tuple[str, str, str], list[tuple[int, Draft]]] = defaultdict(list)
    for position, draft in enumerate(drafts):
        for item in draft.evidence[:3]:
            pointing[item.file, item.locator, item.quote].append((position, draft))
    for position, draft in enumerate(drafts):
        for item in draft.evidence[:1]:
            for other_position, other in pointing[item.file, item.locator, item.quote]:
                run_on = other.kind == draft.kind and kinds.of(draft.kind).is_inferred and other_position < position
                if draft.kind in kinds.of(other.kind).covers or run_on:
                    yield draft, other, f"Both are about {place(item)}, and one answer will serve."


def _about_one_value(drafts: list[Draft]) -> Iterator[tuple[Draft, Draft, str]]:
    first_with: dict[tuple[str, str], list[Draft]] = defaultdict(list)
    for draft in drafts:
        if draft.value and draft.need in ("reason", "override", "location") and not kinds.of(draft.kind).is_inferred:
            same = first_with[draft.need, draft.value.lower()]
            unusual = len(re.sub(r"\W", "", draft.value).strip("0")) >= 3 and draft.kind != kinds.TYPED_OVER_FORMULA
            twin = next((d for d in same[:20] if d.file != draft.file and (unusual or _topic(d) & _topic(draft))), None)
            if twin:
                yield draft, twin, f"The same {draft.value} is in {file_name(twin.file)}, and one answer will serve."
            else:
                same.append(draft)


def _topic(draft: Draft) -> set[str]:
    return {term for term in terms(draft.subject) if term.isalpha()} - GENERAL


def _alike(drafts: list[Draft]) -> Iterator[tuple[Draft, Draft, str]]:
    """Only the front of the backlog is compared, since only it can be asked."""
    prose = [draft for draft in drafts if kinds.of(draft.kind).is_inferred and draft.evidence][:COMPARED_BY_MEANING]
    said = [draft.evidence[0].quote for draft in prose]
    for later, earlier in zip(*np.nonzero(np.tril(similarity(said, said), -1) >= SAME_SENTENCE), strict=True):
        if prose[later].need == prose[earlier].need and not quantities_differ(said[later], said[earlier]):
            yield prose[later], prose[earlier], f"{place(prose[earlier].evidence[0])} says much the same."
    first_in_mail: dict[str, Draft] = {}
    for draft in prose:
        in_mail = draft.kind == kinds.VERBAL_AGREEMENT and draft.file.lower().endswith((".eml", ".msg"))
        if in_mail and (first := first_in_mail.setdefault(draft.file, draft)) is not draft:
            yield draft, first, f"Both are about the arrangement in {file_name(draft.file)}."
