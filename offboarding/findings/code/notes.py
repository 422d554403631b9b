"""Comments in which the author admits that something is unfinished, temporary or delicate."""

import re
from collections.abc import Iterator
from itertools import groupby

from core.language.composing import clipped, place, quoted
from core.language.reasons import accounts_for
from offboarding.findings import kinds
from offboarding.findings.code.lines import Line
from offboarding.findings.types import Finding

WORKAROUND = re.compile(
    r"\b(?:hack\w*|kludge|bodge|work-?around|temporar\w+|temp fix|quick fix|for now|stopgap"
    r"|until (?:\w+ ){1,4}(?:fix|sort|replac|upgrad|migrat)\w*|fudge|hard-?coded"
    r"|do(?:n'?t| not) (?:touch|change|remove|delete|ask|run)|no idea|not sure|by hand|manually"
    r"|ask (?-i:[A-Z]\w+|me))\b",
    re.IGNORECASE,
)
UNFINISHED = re.compile(r"\b(?:todo|fixme|xxx|tbd|bug)\b", re.IGNORECASE)
HOUSEKEEPING = re.compile(
    r"\b(?:refactor|tidy|clean ?up|rename|type hints?|docstrings?|tests?|lint|logging|pretty)\b", re.I
)


def author_notes(lines: list[Line]) -> Iterator[Finding]:
    for comment, code in _comments(lines):
        text = " ".join(line.comment for line in comment)
        if not (cue := WORKAROUND.search(text) or UNFINISHED.search(text)):
            continue
        first = next((line for line in comment if cue[0] in line.comment), comment[0])
        where, words = place(first.quote), quoted(text, cue[0])
        if cue.re is WORKAROUND:
            asks = [
                f"A note in {where} says {words}. What is the problem behind it, and how will we know when it can go?",
                f"You left {words} in {where}. What happens if someone takes that out?",
            ]
        else:
            asks = [f"{where} still has the note {words}. What is left to do?", f"Is {words} in {where} still open?"]
        yield Finding(
            kind=kinds.WORKAROUND if cue.re is WORKAROUND else kinds.UNFINISHED_WORK,
            key=f"{first.quote.file}:{text}",
            summary=f"{where} carries the note {words}.",
            subject=f"The note {quoted(text, cue[0], most=60)}",
            value=clipped(text, cue[0], most=60),
            evidence=list(dict.fromkeys(line.quote for line in [first, *code, *comment]))[:4],
            question=asks[0],
            other_wordings=asks[1:],
            need="risk",
            variant="comment",
            stake=0.3
            if HOUSEKEEPING.search(text)
            else 0.45
            if accounts_for(text)
            else 0.72
            if cue.re is WORKAROUND
            else 0.6,
        )


def _comments(lines: list[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """Each run of comment lines, or comment at the end of a line, with the code that it is about."""
    runs = [list(run) for _, run in groupby(lines, key=lambda line: bool(line.code))]
    for position, run in enumerate(runs):
        if run[0].code:
            yield from (([line], []) for line in run if line.comment)
        else:
            following = runs[position + 1][:1] if position + 1 < len(runs) else []
            yield run, [line for line in following if line.above]
