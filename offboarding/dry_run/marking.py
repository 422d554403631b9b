"""Whether an answer counts. A search that only quotes can be on the topic and still miss the question."""

import re

from core.engines import calls_a_model
from core.evidence import Evidence
from core.language.composing import LIST_MARK, file_name
from core.language.sentences import sentences
from core.language.terms import terms
from core.language.timing import recurrence_in
from core.models import Passage
from offboarding.dry_run.models import Probe
from offboarding.package.writing.entry_text import INSTRUCTION, says_the_same
from qa.ask.answering.types import Answer, Outcome

Aspect = Probe.Aspect
BESIDE_THE_POINT = "beside_the_point"
CUES = {
    Aspect.WHEN: r"\b(?:within \w+|by \d|\d\d?:\d\d|(?:is|are) due|deadline|on the \w+ date|as soon as|whenever)",
    Aspect.INPUT: r"\b(?:from (?:the|an?|our|(?-i:[A-Z]))|download|export|arrives? in|\w+\.(?:xlsx?|csv|sql))",
    Aspect.RECIPIENT: r"\b(?:send|sent|go|goes|circulat|submit|email|report|deliver|pass)\w*\b[^.]* to\b|\breceives?\b",
    Aspect.FAILURE: r"\b(?:fail|wrong|error|crash|break|broke|corrupt|times? out|stuck|reject|if \w+(?: \w+){0,3} "
    r"(?:not|off|away|late|missing|down)\b)",
}


def outcome_of(probe: Probe, answer: Answer) -> str:
    if answer.outcome != Outcome.ANSWERED:
        return str(answer.outcome)
    if answer.unsupported or not answer.evidence:
        return Outcome.NOT_RECORDED
    if calls_a_model(answer.engine):  # A model has read the question and the passage together.
        return Outcome.ANSWERED
    passages = Passage.objects.only("file", "heading", "text", "origin").in_bulk(
        item.passage for item in answer.evidence
    )
    counts = any(_answers(probe, item, passages[item.passage]) for item in answer.evidence[:2])
    return Outcome.ANSWERED if counts else BESIDE_THE_POINT


def _answers(probe: Probe, evidence: Evidence, passage: Passage) -> bool:
    if passage.is_spoken and says_the_same(probe.question, passage.heading):
        return True  # Somebody was asked this very thing.
    duty = set(terms(probe.duty))
    if 2 * len(duty & set(terms(f"{file_name(passage.file)} {passage.heading} {evidence.quote}"))) < len(duty):
        return False
    if probe.aspect == Aspect.STEPS:
        steps = [each for each in sentences(evidence.quote) if INSTRUCTION.match(LIST_MARK.sub("", each))]
        return any(len(set(terms(step)) - duty) > 2 for step in steps)
    is_timed = probe.aspect == Aspect.WHEN and recurrence_in(evidence.quote)
    return bool(is_timed or re.search(CUES[Aspect(probe.aspect)], evidence.quote, re.IGNORECASE))
