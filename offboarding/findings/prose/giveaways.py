"""Sentences that give a gap away, recognised by their wording and their meaning together."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from core.language import names
from core.language.composing import opened, quoted
from core.language.quantities import periods, quantities
from core.language.reasons import accounts_for, gives_reason
from core.readers.locators import parse_cells
from offboarding.findings import kinds
from offboarding.findings.prose.gaps import GAPS, HABITUAL, NAME, Gap
from offboarding.findings.prose.meaning import GAP_KINDS
from offboarding.findings.types import Finding, Sentence

# Patterns see every sentence. Embedding is slower, so in a long file it goes first to those that a pattern hints at.
EMBEDDED_IN_A_FILE = 200
CONFIDENT_ENOUGH = 0.57
SHORTEST_WITHOUT_A_SIGN = 9
LOOKS_BACK = re.compile(
    r"^(?:that|this|it|they|he|she|his|her|their|these|those|no ?-?one|nobody|nothing|otherwise)\b"
    r"|\b(?:he|she|him)\b",
    re.I,
)
SOON = re.compile(
    r"\b(?:next|this|end of(?: the)?) (?:year|quarter|month|spring|summer|autumn|winter|term)\b(?!')"
    r"|\b(?:easter|christmas|new year)\b|\b(?:until|till|to) (?:the )?(?:spring|summer|autumn|fall|winter)\b",
    re.IGNORECASE,
)
TILL = re.compile(
    r"\b(?:until|till|through|up to|as far as|ends?|expir\w+|after|from|before|on|in|by) (?:\w+ ){0,3}(?-i:[A-Z])", re.I
)
PERSON = re.compile(
    rf"\b(?:[Oo]nly|[Aa]sk|[Cc]all|[RrPp]ing|by|through|go(?:es)? to|(?:wait|it) for|of(?= [MD]r)|[Ii]f|but) ({NAME})"
)
OWNER = re.compile(rf"({NAME})['’]s (?:\w+ )?(?:laptop|machine|computer|phone|mobile|login|head)")
# A name in running text, or one that heads a note: "Elm Road keys: ...".
WHOLE_NAME = re.compile(
    r"(?:(?<=[a-z,] )|^(?=(?:[A-Z][a-z]{3,} ){2})"
    rf"|(?<![A-Za-z])(?={names.FULL_NAME}(?: \w+){{0,2}}(?::| [-–] ))){names.NAME}"
)
NAMED_STEP = re.compile(rf"{HABITUAL} (?!way|manner|fashion)[\w-]+(?: (?:fix|adjustment|correction)s?)?", re.IGNORECASE)
DESCRIBED = re.compile(
    r"as follows|\b(?:below|above|namely)\b|(?:described|set out|explained) in|:$|\b(?:multiply|divide|subtract)\b.*\d",
    re.IGNORECASE,
)
KEPT_SECRET = re.compile(r"\b(?:card (?:numbers?|details)|passwords?|pins?)\b.*\bwritten down", re.IGNORECASE)
COURTESY = re.compile(r"hesitate|forget to|worry|be afraid|reply to this|intended recipient|all rights", re.IGNORECASE)


class Match(NamedTuple):
    gap: Gap
    cue: str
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
    texts = [sentence.text.replace("’", "'") for sentence in sentences]
    worth = [n for n, text in enumerate(texts) if text.count(" ") >= 3]
    if len(worth) > EMBEDDED_IN_A_FILE:
        worth.sort(key=lambda n: -max(3 * bool(gap.sure.search(texts[n])) + _signs(gap, texts[n]) for gap in GAPS))
    embedded = worth[:EMBEDDED_IN_A_FILE]
    meanings = dict(zip(embedded, GAP_KINDS.likelihoods([texts[n] for n in embedded]), strict=True))
    for position in sorted(worth):
        onward = [s for s in sentences[position : position + 2] if s.paragraph == sentences[position].paragraph]
        matches = (_match(gap, texts[position], meanings.get(position, {})) for gap in GAPS)
        if standing := [match for match in matches if match and _stands(match, onward, written)]:
            yield position, max(standing, key=lambda match: match.confidence * match.gap.stake)


def _stand_together(one: Sentence, other: Sentence) -> bool:
    return one.paragraph == other.paragraph and "row" not in (one.source, other.source)


def _match(gap: Gap, text: str, meaning: dict[str, float]) -> Match | None:
    likely, ordinary = meaning.get(gap.kind, 0), meaning.get("ordinary", 0.5)
    rambling = min(0.3, 0.01 * max(0, text.count(" ") - 28))  # A long sentence meets many signs by chance.
    if sure := gap.sure.search(text):
        return Match(gap, sure[0], min(1.05, 0.88 + 0.3 * likely - 0.2 * ordinary**2 - rambling))
    cue, signs = gap.signs[0].search(text), _signs(gap, text)
    if cue:
        confidence = 0.28 + 0.12 * signs + 0.68 * likely - 0.15 * ordinary**2 - rambling
    else:  # With no sign at all, only a full sentence that the classifier is all but sure of.
        confidence = (0.2 + 0.65 * likely**3 - rambling) * (text.count(" ") >= SHORTEST_WITHOUT_A_SIGN)
    return Match(gap, cue[0] if cue else "", min(confidence, 1)) if confidence >= CONFIDENT_ENOUGH else None


def _signs(gap: Gap, text: str) -> int:
    return sum(bool(sign.search(text)) for sign in gap.signs) if gap.signs[0].search(text) else 0


def _stands(match: Match, onward: list[Sentence], written: date | None) -> bool:
    """Whether the gap is still one in the light of the sentence's date, its reason, or the words that follow."""
    text = onward[0].text
    if match.gap.kind == kinds.COMING_CHANGE:
        since = written or date(date.today().year - 2, 1, 1)
        ends = [found.when.last_day() for found in periods(text) if found.when]
        ahead = any(end >= since for end in ends if end) if any(ends) else bool(ends and TILL.search(text))
        return bool(match.cue) and (ahead or bool(SOON.search(text.replace("’", "'"))))
    if match.gap.kind == kinds.UNEXPLAINED_RULE:
        return not (accounts_for(text) or gives_reason(onward[-1].text) or COURTESY.search(text))
    if match.gap.kind == kinds.UNWRITTEN_CRITERIA:  # Not somebody's query, nor a rule that gives its figure.
        return not text.endswith("?") and not any(found.kind in ("money", "percent") for found in quantities(text))
    if match.gap.kind == kinds.UNDESCRIBED_STEP:
        return not (DESCRIBED.search(text) or KEPT_SECRET.search(text))
    return True


def _at_issue(gap: Gap, text: str, cue: str) -> str:
    if gap.kind == kinds.SINGLE_PERSON:
        return next((name for name in [*OWNER.findall(text), *PERSON.findall(text)] if not periods(name)), "")
    if gap.kind == kinds.VERBAL_AGREEMENT:
        return max((name for name in WHOLE_NAME.findall(text) if not periods(name)), key=len, default="")
    if gap.kind == kinds.UNDESCRIBED_STEP:
        return step[0] if (step := NAMED_STEP.search(cue)) else ""
    return cue if gap.subject else ""


def _finding(match: Match, sentences: list[Sentence], first: int, last: int, source: str) -> Finding:
    gap, own = match.gap, sentences[first : last + 1]
    before = [s for s in sentences[max(first - 1, 0) : first] if _stand_together(s, own[0])]
    after = [s for s in sentences[last + 1 : last + 2] if _stand_together(s, own[0])]
    text, cue = " ".join(sentence.text for sentence in own), match.cue
    if gap.kind == kinds.COMING_CHANGE:
        cue = next((found.text for found in reversed(periods(text))), cue)
    # "That was agreed by phone" means little without the sentence before it, or the name that is in it.
    leans_back = before and (text.count(" ") < 8 or LOOKS_BACK.search(own[0].text))
    whole = f"{before[0].text} {text}" if leans_back else text
    value = _at_issue(gap, text, cue) or _at_issue(gap, whole, cue)
    # A note in a cell is about its row, which its own words seldom name.
    cells = parse_cells(own[0].quote.locator)
    if cells and own[0].source == "row" and own[0].heading not in ("", cells[0]) and own[0].heading not in text:
        source = f"{source} (beside {quoted(own[0].heading, most=50)})"
    fill = {
        "file": source,
        "words": quoted(text if value else whole, cue, most=200),
        "person": value,
        "about": f" about {value}" if value else "",
    }
    questions = gap.questions if value else gap.unnamed or gap.questions
    summary, question, *others = (opened(wording.format(**fill)) for wording in (gap.summary, *questions))
    return Finding(
        kind=gap.kind,
        key=f"{own[0].quote.file}:{own[0].text}",
        summary=summary,
        subject=gap.subject.format(value=value) if value else f"The {gap.noun} {quoted(text, cue, most=55)}",
        value=value,
        evidence=[sentence.quote for sentence in [*own, *before, *after]],
        question=question,
        other_wordings=others,
        without_the_name=opened((gap.unnamed or gap.questions)[0].format(**fill | {"about": ""})),
        need=gap.need,
        stake=round(gap.stake * match.confidence, 3),
    )
