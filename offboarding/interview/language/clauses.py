"""Cutting an answer into parts that can each be sure or unsure by themselves."""

import re
from dataclasses import dataclass

from core.language.sentences import sentence_bounds
from core.language.terms import STOP_WORDS, terms, words
from offboarding.interview.language.stance import DOUBT, IGNORANCE, Stance, as_sentence, is_bare_hedge, stance_of

WISH = re.compile(
    r"^(?:[\w'’]+ ){1,4}?(?:wants?|needs?|would like|expects?|prefers?|aims? for|(?:is|are) (?:after|looking for"
    r"|aiming for)"
    r"|asked for|promised?)\s+(?!to\b|that\b)",
    re.IGNORECASE,
)
LIST_BREAK = re.compile(r"[,;]\s+(?:and\s+|plus\s+)?")
TURN = re.compile(r";\s+|,?\s+(?:but|though|although)\s+|\s+[–—-]\s+")
TRADE_OFF = re.compile(
    r"\s+(?:without|but not|but with no|but no|yet|but also|but still|but|with no)\s+", re.IGNORECASE
)
LEAD_IN = re.compile(r"^.*\b(?:either|whether|be|is|was|use|using|with|to|on|in|by|for)\s+", re.IGNORECASE)


@dataclass(frozen=True)
class Clause:
    quote: str  # Word for word from the answer.
    text: str  # The same, as a sentence that stands alone.
    stance: Stance
    is_listed: bool = False  # One wish among several.
    alternatives: tuple[str, ...] = ()
    is_trade_off: bool = False


def clauses(answer: str) -> list[Clause]:
    bounds: list[tuple[int, int]] = []
    for start, end in sentence_bounds(answer):
        if bounds and is_bare_hedge(answer[start:end]):
            start = bounds.pop()[0]
        bounds.append((start, end))
    return [clause for start, end in bounds if words(answer[start:end]) for clause in _parts(answer[start:end])]


def _parts(sentence: str) -> list[Clause]:
    if wishes := _wishes(sentence):
        return wishes
    pieces = [piece for piece in TURN.split(sentence) if piece]
    # "It is 5%, but I'm not sure" doubts what came before; "…but I'm not sure who set it" does not.
    stand_alone = all(not is_bare_hedge(piece) for piece in pieces)
    if stand_alone and stance_of(pieces[0]) == Stance.STATED and len({stance_of(piece) for piece in pieces}) > 1:
        return [_clause(piece) for piece in pieces]
    return [_clause(sentence)]


def _clause(said: str) -> Clause:
    stance = stance_of(said)
    choices = _alternatives(said) if stance == Stance.UNSURE else ()
    return Clause(said, as_sentence(re.sub(r"^(?:[-*•]|\d[.)])\s+", "", said)), stance, alternatives=choices)


def _wishes(sentence: str) -> list[Clause]:
    """ "They want A, B, maybe C or D, and E without F" is four items, where some are less sure than the rest."""
    frame = WISH.match(sentence)
    if not frame or stance_of(frame[0]) != Stance.STATED:
        return []
    parts = [part.strip(" .") for part in LIST_BREAK.split(sentence[frame.end() :]) if terms(part)]
    if len(parts) < 3 or any(len(part.split()) > 9 or IGNORANCE.match(part) for part in parts):
        return []
    wishes = [_wish(frame[0], part) for part in parts]
    return wishes if any(wish.stance != Stance.STATED for wish in wishes) else []


def _wish(frame: str, part: str) -> Clause:
    text, stance = as_sentence(f"{frame}{part}"), stance_of(part)
    if stance == Stance.UNSURE or part.lower().startswith("either "):
        return Clause(part, text, Stance.UNSURE, True, _alternatives(part))
    if len(aims := TRADE_OFF.split(part)) == 2:
        # Both aims were stated, but which gives way was not.
        avoided = re.search(r"\b(?:without|not?)\b", part, re.IGNORECASE)
        return Clause(part, text, Stance.BELIEVED, True, (aims[0], f"avoiding {aims[1]}" if avoided else aims[1]), True)
    return Clause(part, text, stance, True)


def _alternatives(said: str) -> tuple[str, ...]:
    stretch = next((part for part in re.split(r"[,;]\s+(?!or\b)", said) if " or " in part), "")
    options = [option.strip(" .,?") for option in re.split(r",? or ", stretch)]
    if not 2 <= len(options) <= 3 or options[-1].split()[:1] in (["not"], ["so"], ["something"]):
        return ()
    hedge = max((match.end() for pattern in (DOUBT, IGNORANCE) for match in pattern.finditer(options[0])), default=0)
    first = options[0][hedge:].strip()
    if len(first.split()) > len(options[1].split()) + 1:
        first = LEAD_IN.sub("", first)
    options = [
        DOUBT.sub("", option).strip() for option in (re.sub(r"^(?:either|if|whether) ", "", first), *options[1:])
    ]
    return tuple(options) if all(set(option.lower().split()) - STOP_WORDS for option in options) else ()
