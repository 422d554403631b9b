"""Reconciling by a language model. It proposes; quotes, ids, circles and the cap are checked by rule."""

from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from core.llm import Cited, Item, Material, Prompt, complete_all, in_parts, replies_that_fit
from core.models import Passage
from offboarding.analysis.reconcile.interface import Backlog, Verdict
from offboarding.analysis.reconcile.leads import passages_that_may_answer
from offboarding.analysis.reconcile.rules import kept
from offboarding.analysis.replies import LOSS, evidence_for, stake_of
from offboarding.analysis.types import Draft
from offboarding.handovers.briefing import briefing
from qa.models import Priority, Status

# As many decisions as one reply can hold with care. The weightiest questions are judged together.
IN_ONE_CALL = 60
DECISION_TOKENS = 130

INSTRUCTIONS = """\
Someone is leaving their job and has about half an hour for questions. These were drafted from their files, one \
file at a time, so some repeat each other and some are answered in another file. Decide on each. Their manager will \
read your reasons and may overrule you, so give each in one plain sentence about this question in particular.

- keep: only the leaver can answer it. P0 if the answer lives only in their head and the work goes wrong without \
it, P1 if it is partly written down, P2 if it is nice to have.
- merge: one answer would serve this and another question. Merge into the more specific, or into one that people \
already have in hand. Two questions on one topic, or on two different values, are not duplicates.
- answered: a passage gives the whole answer. Quote it. A passage that repeats a value without the reason that was \
asked for is no answer.
- set_aside: it is not worth a minute of theirs. A program raised many of these from patterns, and does not know a \
year from a typed override, or a sample file from real work. Set aside too whatever has passed, or would change \
nothing that the successor does.

A question wrongly merged or marked as answered is knowledge lost for good, so when in doubt, keep it."""


class Decision(BaseModel):
    question: str = Field(description="The question's id.")
    action: Literal["keep", "merge", "answered", "set_aside"]
    priority: Literal["P0", "P1", "P2"]
    loss: int = Field(description=LOSS)
    reason: str
    into: str = Field(description="For merge, the id of the question that stays. Otherwise empty.")
    answer: str = Field(description="For answered, the answer in a sentence or two. Otherwise empty.")
    evidence: list[Cited] = Field(description="For answered, the words that give the answer.")


class Decisions(BaseModel):
    decisions: list[Decision]


def prompted_verdicts(backlog: Backlog) -> dict[str, Verdict]:
    drafts = {f"q{number}": draft for number, draft in enumerate(backlog.drafts, 1)}
    settled = {f"h{number}": draft for number, draft in enumerate(backlog.settled, 1)}
    names, prompts, passages = list(drafts), [], []
    size = replies_that_fit(DECISION_TOKENS, IN_ONE_CALL)
    for start in range(0, len(names), size):
        batch = {name: drafts[name] for name in names[start : start + size]}
        leads = passages_that_may_answer(backlog, list(batch.values()))
        passages += leads
        prompts += in_parts(_prompt(briefing(backlog.workspace.handover), batch, settled, leads))
    verdicts: dict[str, Verdict] = {}
    for decision in (each for reply in complete_all(backlog.workspace, prompts) for each in reply.decisions):
        if draft := drafts.get(decision.question.strip().lower()):
            verdict = _verdict(decision, draft, drafts | settled, passages)
            # Where the passages went in parts, only one part may have held the answer.
            if draft.fingerprint not in verdicts or verdict.status == Status.ANSWERED_BY_FILES:
                verdicts[draft.fingerprint] = verdict
    return verdicts


def _prompt(
    brief: Material, batch: dict[str, Draft], settled: dict[str, Draft], passages: list[Passage]
) -> Prompt[Decisions]:
    questions = [
        Item("\n".join([draft.text, *(f"From {e.file}: {e.quote}" for e in draft.evidence[:2])]), name)
        for name, draft in batch.items()
    ]
    return Prompt(
        step="reconcile",
        instructions=INSTRUCTIONS,
        shared=[
            brief,
            Material.of_texts("Questions that people have in hand", {n: d.text for n, d in settled.items()}),
        ],
        own=[Material("Questions to decide on", questions), Material.of_passages("Passages that may answer", passages)],
        task="Give one decision for each question to decide on.",
        reply=Decisions,
    )


def _verdict(decision: Decision, draft: Draft, known: dict[str, Draft], passages: list[Passage]) -> Verdict:
    keep = Verdict(
        Status.OPEN, Priority(decision.priority), stake_of(decision.loss), decision.reason or kept(draft).reason
    )
    if decision.action == "merge":
        into = known.get(decision.into.strip().lower())
        return replace(keep, status=Status.MERGED, into=into.fingerprint) if into else kept(draft)
    if decision.action == "set_aside":
        return replace(keep, status=Status.DEPRIORITIZED)
    if decision.action == "answered":
        if evidence := evidence_for(decision.evidence, passages):
            answer = decision.answer.strip() or evidence[0].quote
            return replace(keep, status=Status.ANSWERED_BY_FILES, answer=answer, answer_evidence=evidence)
        return replace(kept(draft), reason="The model took it for answered, but its quote is not in the files.")
    return keep
