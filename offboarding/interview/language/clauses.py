"""Cutting an answer into parts that can each be sure or unsure by themselves. No word is changed."""

import re
from dataclasses import dataclass
from itertools import pairwise

from core.language.composing import LIST_MARK, punctuated
from core.language.sentences import sentence_bounds
from core.language.terms import STOP_WORDS, words
from offboarding.interview.language.judges import REPLIES, Intent
from offboarding.interview.language.stance import HEDGE, STANCE_OF, TRADE_OFF, Stance, manner_of

NUMBER_MARK = re.compile(r"(?<!\S)(\d\d?)[.)] (?=\D)")
LIST_BREAK = re.compile(r"[,;]\s+(?:and\s+|plus\s+)?")
TURN = re.compile(r"[,;]\s+(?:but\s+)?|\s+(?:but|though|although)\s+|\s+[–—-]\s+")
BETWEEN_AIMS = re.compile(r"\s+(?:without|but(?: with)? not?|yet|but(?: also| still)?|with no)\s+", re.IGNORECASE)
SAYS_NOTHING = (Intent.CHATTER, Intent.CONFUSED)  # Not a skip: after an answer, “leave it” is an instruction.
SURELY = 0.85


@dataclass(frozen=True)
class Clause:
    quote: str  # Word for word from the answer.
    stance: Stance
    alternatives: tuple[str, ...] = ()
    is_trade_off: bool = False
    is_ignorance: bool = False  # It says what is not known, and offers no guess that could be checked.

    @property
    def text(self) -> str:
        return as_sentence(self.quote)


def as_sentence(text: str) -> str:
    """With a capital and a full stop, and no list mark."""
    return punctuated(LIST_MARK.sub("", text.strip(" ,;:–—")), is_speech=True)


def clauses(answer: str) -> list[Clause]:
    said: list[tuple[int, int]] = []
    for start, end in _numbered_in_one_line(answer) or sentence_bounds(answer):
        is_a_hedge = bool(said) and manner_of(answer[start:end]) == HEDGE
        said.append((said.pop()[0] if is_a_hedge else start, end))
    sentences = [answer[start:end] for start, end in said if words(answer[start:end])]
    odds = REPLIES.likelihoods(sentences)
    telling = [
        text for text, own in zip(sentences, odds, strict=True) if sum(map(own.__getitem__, SAYS_NOTHING)) < SURELY
    ]
    return [clause for sentence in telling or sentences for clause in _parts(sentence)]


def _numbered_in_one_line(answer: str) -> list[tuple[int, int]]:
    """On a phone, people count their steps without starting new lines."""
    starts: list[int] = []
    for mark in NUMBER_MARK.finditer("" if "\n" in answer else answer):
        starts += [mark.start()] if int(mark[1]) == len(starts) + 1 else []
    pieces = pairwise([0, *starts, len(answer)]) if len(starts) > 1 else ()
    return [(start, start + len(answer[start:end].rstrip())) for start, end in pieces if start < end]


def closing_doubt(said: str) -> tuple[str, str]:
    """What is claimed, and the "not sure which" that follows it, if one does."""
    turns = list(TURN.finditer(said))
    if turns and manner_of(doubt := said[turns[-1].end() :]) in ("unsure", HEDGE) and not _alternatives(doubt):
        return said[: turns[-1].start()], doubt
    return said, ""


def _parts(sentence: str) -> list[Clause]:
    whole = _clause(sentence)
    listed = LIST_BREAK.split(sentence.rstrip("."))
    is_a_list = len(listed) > 2 and all(len(piece.split()) <= 9 for piece in listed)
    if whole.stance == Stance.STATED and not is_a_list:
        return [whole]
    pieces = listed if is_a_list else [piece for piece in closing_doubt(sentence) if piece]
    parts = [_clause(piece, is_listed=is_a_list) for piece in pieces if words(piece)]
    # "It is 5%, but I'm not sure" doubts what came before; "…but I'm not sure who set it" does not.
    stand_alone = all(manner_of(part.quote) != HEDGE for part in parts)
    stances = {part.stance for part in parts}
    is_divided = (
        len(stances) > 1 and Stance.STATED in stances and (parts[0].stance == Stance.STATED or parts[0].is_trade_off)
    )
    return parts if stand_alone and is_divided else [whole]


def _clause(said: str, *, is_listed: bool = False) -> Clause:
    manner = manner_of(said)
    if manner == TRADE_OFF and is_listed and len(aims := BETWEEN_AIMS.split(said)) == 2:
        # Both aims were stated, but which gives way was not.
        avoided = re.search(r"\b(?:without|not?)\b", said, re.IGNORECASE)
        return Clause(said, Stance.BELIEVED, (aims[0], f"avoiding {aims[1]}" if avoided else aims[1]), True)
    stance = STANCE_OF.get(manner, Stance.STATED)
    [odds] = REPLIES.likelihoods([said])
    is_ignorance = odds[Intent.UNKNOWN] + odds[Intent.LATER] >= (SURELY if stance == Stance.STATED else 0.6)
    choices = _alternatives(said) if stance != Stance.STATED else ()
    if choices or is_ignorance:
        return Clause(said, Stance.UNSURE, choices, is_ignorance=not choices)
    return Clause(said, stance)


def _alternatives(said: str) -> tuple[str, ...]:
    """The words on either side of "or". The first is taken to be as long as the second."""
    stretch = next((part for part in re.split(r"[,;]\s+(?!or\b)", said) if " or " in part), "")
    options = [option.strip(" .,?") for option in re.split(r",? or ", stretch)]
    if not 2 <= len(options) <= 3 or len(options[1].split()) > 5 or options[-1].split()[:1] in ([], ["not"], ["so"]):
        return ()
    options[0] = " ".join(options[0].split()[-len(options[1].split()) :])
    return tuple(options) if all(set(option.lower().split()) - STOP_WORDS for option in options) else ()
