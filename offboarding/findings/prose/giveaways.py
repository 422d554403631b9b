"""Sentences that give a gap away, by one fitted classifier."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from core.language.composing import LIST_MARK, opened, quoted
from core.language.quantities import periods
from core.readers.locators import parse_cells
from offboarding.findings import kinds
from offboarding.findings.names import kinds_of, names_in
from offboarding.findings.prose.gaps import GAP_KINDS, GAPS, ORDINARY, Gap
from offboarding.findings.types import Finding, Sentence

EMBEDDED_IN_A_FILE = 120  # Embedding is slow, so in a long file the words alone pick those that get it.
LIKELY_ENOUGH = 0.5
DATE_AHEAD, DATE_WITHOUT_A_YEAR = 5, 0.3
LATELY = timedelta(days=180)
STANDS_ALONE = 8  # Words. A shorter sentence is quoted with the one before it.
BY_KIND = {gap.kind: gap for gap in GAPS}


class Match(NamedTuple):
    gap: Gap
    confidence: float


def telling_sentences(sentences: list[Sentence], source: str, written: date | None) -> Iterator[Finding]:
    """Sentences in a row that give away the same kind of gap are one finding."""
    runs: list[tuple[Match, int, int]] = []
    for position, match in _matches(sentences, written):
        before, first, last = runs[-1] if runs else (match, 0, -2)
        if before.gap is match.gap and last == position - 1 and _stand_together(sentences[last], sentences[position]):
            runs[-1] = (max(before, match, key=lambda each: each.confidence), first, position)
        else:
            runs.append((match, position, position))
    return (_finding(match, sentences, first, last, source) for match, first, last in runs)


def _matches(sentences: list[Sentence], written: date | None) -> Iterator[tuple[int, Match]]:
    texts = {n: as_judged(each) for n, each in enumerate(sentences) if _is_said(each.text)}
    if len(texts) > EMBEDDED_IN_A_FILE:
        by_words = dict(zip(texts, GAP_KINDS.likelihoods(list(texts.values()), by_words=True), strict=True))
        likeliest = sorted(texts, key=lambda n: by_words[n][ORDINARY])[:EMBEDDED_IN_A_FILE]
        texts = {n: texts[n] for n in sorted(likeliest)}
    for (position, text), odds in zip(texts.items(), GAP_KINDS.likelihoods(list(texts.values())), strict=True):
        # A change is coming only if its date is, and few sentences that have such a date are ordinary.
        odds[kinds.COMING_CHANGE] *= _weight_of_dates(text, written)
        gap = BY_KIND[max(BY_KIND, key=odds.__getitem__)]
        if (confidence := 1 - odds[ORDINARY] / sum(odds.values())) >= LIKELY_ENOUGH:
            yield position, Match(gap, confidence)


def as_judged(sentence: Sentence) -> str:
    return LIST_MARK.sub("", sentence.text).replace("’", "'")


def _is_said(text: str) -> bool:
    """A title or a signature has few words in lower case."""
    return sum(word.islower() for word in text.split()) >= 3


def _stand_together(one: Sentence, other: Sentence) -> bool:
    return one.paragraph == other.paragraph and "row" not in (one.source, other.source)


def _weight_of_dates(text: str, written: date | None) -> float:
    """One that passed lately may still have to be dealt with."""
    days = [found.when for found in periods(text) if found.when and found.when.month]
    if ends := [end for day in days if (end := day.last_day())]:
        return DATE_AHEAD * (max(ends) >= max(written or date.min, date.today() - LATELY))
    return DATE_WITHOUT_A_YEAR * bool(days)


def _at_issue(gap: Gap, text: str) -> str:
    if gap.kind == kinds.COMING_CHANGE:
        return next((found.text for found in reversed(periods(text))), "")
    names = [name for name in names_in(text) if not periods(name)]
    if gap.kind == kinds.SINGLE_PERSON:
        return next((name for name, (kind, _) in kinds_of(names).items() if kind == "person"), "")
    if gap.kind == kinds.VERBAL_AGREEMENT:  # The other party may be a firm or a place.
        return max((name for name in names if " " in name or not text.startswith(name)), key=len, default="")
    return ""


def _finding(match: Match, sentences: list[Sentence], first: int, last: int, source: str) -> Finding:
    gap, own = match.gap, sentences[first : last + 1]
    before = [s for s in sentences[max(first - 1, 0) : first] if _stand_together(s, own[0])]
    after = [s for s in sentences[last + 1 : last + 2] if _stand_together(s, own[0])]
    text = " ".join(sentence.text for sentence in own)
    whole = " ".join([*(sentence.text for sentence in before), text])
    # "That was agreed by phone" means little without the sentence before it, or the name that is in it.
    value = _at_issue(gap, text) or _at_issue(gap, whole)
    leans_back = value not in text or text.count(" ") < STANDS_ALONE
    # A note in a cell is about its row, which its own words seldom name.
    cells = parse_cells(own[0].quote.locator)
    if cells and own[0].source == "row" and own[0].heading not in ("", cells[0]) and own[0].heading not in text:
        source = f"{source} (beside {quoted(own[0].heading, most=50)})"
    fill = {
        "file": source,
        "words": quoted(whole if leans_back else text, text[:60], most=220),
        "value": value,
        "about": f" about {value}" if value else "",
    }
    questions = gap.questions if value else gap.unnamed or gap.questions
    summary, question, *others = (opened(wording.format(**fill)) for wording in (gap.summary, *questions))
    return Finding(
        kind=gap.kind,
        key=f"{own[0].quote.file}:{own[0].text}",
        summary=summary,
        subject=gap.subject.format(value=value) if value else f"The {gap.noun} {quoted(text, most=55)}",
        value=value,
        evidence=[sentence.quote for sentence in [*own, *before, *after]],
        question=question,
        other_wordings=others,
        without_the_name=opened((gap.unnamed or gap.questions)[0].format(**fill | {"about": ""})),
        need=gap.need,
        stake=round(gap.stake * (0.4 + 0.6 * match.confidence), 3),
        confidence=match.confidence,
        variant="dated" if gap.kind == kinds.COMING_CHANGE and _weight_of_dates(text, None) > 1 else "",
    )
