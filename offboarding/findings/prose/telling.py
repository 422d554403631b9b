"""Sentences that give a gap away, recognised by their wording and their meaning together."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from core.quantities import periods
from offboarding.findings.prose.gaps import GAPS, Gap
from offboarding.findings.prose.meaning import likelihoods
from offboarding.findings.reasons import accounts_for, gives_reason
from offboarding.findings.types import Finding, Sentence
from offboarding.findings.wording import capitalised, clipped, file_name, quoted

# Patterns see every sentence. Embedding is slower, so in a long file it goes first to those that a pattern hints at.
EMBEDDED_IN_A_FILE = 200
AGREES, CONFIDENT = 0.4, 0.72
SOON = re.compile(r"\b(?:next|this|end of(?: the)?) (?:year|quarter|month|spring|summer|autumn|winter|term)\b", re.I)
COURTESY = re.compile(r"hesitate|forget to|worry|be afraid|reply to this|intended recipient|all rights", re.IGNORECASE)


class Match(NamedTuple):
    gap: Gap
    cue: str
    confidence: float


def telling_sentences(sentences: list[Sentence], written: date | None) -> Iterator[Finding]:
    texts = [sentence.text.replace("’", "'") for sentence in sentences]
    worth = [n for n, text in enumerate(texts) if text.count(" ") >= 3]
    if len(worth) > EMBEDDED_IN_A_FILE:
        worth.sort(key=lambda n: -sum(3 * bool(g.sure.search(texts[n])) + bool(g.hint.search(texts[n])) for g in GAPS))
    embedded = worth[:EMBEDDED_IN_A_FILE]
    meanings = dict(zip(embedded, likelihoods([texts[n] for n in embedded]), strict=True))
    for position in sorted(worth):
        sentence = sentences[position]
        near = [s for s in sentences[max(position - 1, 0) : position + 2] if s.paragraph == sentence.paragraph]
        matches = [
            match
            for gap in GAPS
            if (match := _match(gap, texts[position], meanings.get(position, {})))
            and _stands(gap, sentence, near, written)
        ]
        if matches:
            yield _finding(max(matches, key=lambda m: m.confidence * m.gap.stake), sentence, near)


def _match(gap: Gap, text: str, meaning: dict[str, float]) -> Match | None:
    likely = meaning.get(gap.kind, 0)
    if sure := gap.sure.search(text):
        return Match(gap, sure[0], min(1.05, 0.95 + 0.25 * likely - 0.2 * meaning.get("ordinary", 0) ** 2))
    if likely >= AGREES and (hint := gap.hint.search(text)):
        return Match(gap, hint[0], 0.58 + 0.4 * likely)
    return Match(gap, "", 0.4 + 0.5 * likely) if likely >= CONFIDENT else None


def _stands(gap: Gap, sentence: Sentence, near: list[Sentence], written: date | None) -> bool:
    """Whether the gap is still one in the light of the words around it."""
    onward = " ".join(s.text for s in near[near.index(sentence) :])
    if gap.kind == "coming_change":
        ends = [found.when.last_day() for found in periods(sentence.text) if found.when]
        return any(not (end and written) or end >= written for end in ends) or bool(SOON.search(sentence.text))
    if gap.kind == "unexplained_rule":
        return not (accounts_for(sentence.text) or gives_reason(onward) or COURTESY.search(sentence.text))
    if gap.kind == "undescribed_step":
        return not re.search(r"as follows|\bbelow\b|\babove\b|described in|:$", sentence.text)
    return True


def _finding(match: Match, sentence: Sentence, near: list[Sentence]) -> Finding:
    gap, text = match.gap, sentence.text
    cue = match.cue
    if gap.kind == "coming_change":
        cue = next((found.text for found in periods(text)), cue)
    # A few words such as "Nothing in writing" mean little without the sentence before them.
    if text.count(" ") < 9 and near[0] is not sentence and sentence.source != "row":
        text = f"{near[0].text} {text}"
    fill = {"file": file_name(sentence.quote.file), "words": quoted(text, cue, most=220)}
    question, *others = (wording.format(**fill) for wording in gap.questions)
    return Finding(
        kind=gap.kind,
        key=f"{sentence.quote.file}:{sentence.text}",
        summary=gap.summary.format(**fill),
        subject=capitalised(clipped(sentence.text, cue, most=70)),
        value=cue,
        evidence=[sentence.quote, *(s.quote for s in near if s is not sentence)],
        question=question,
        other_wordings=others,
        need=gap.need,
        stake=round(gap.stake * match.confidence, 3),
    )
