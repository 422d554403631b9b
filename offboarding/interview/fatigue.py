"""When to stop asking and let the leaver choose whether to go on."""

from collections.abc import Sequence
from itertools import takewhile

from offboarding.interview.language.vagueness import LOW
from offboarding.interview.models import Mode, Response, Turn

MOST_DEMANDING = 3
RECENT, MOST_THIN = 4, 3


def since_checkpoint(turns: Sequence[Turn]) -> list[Turn]:
    """The latest first."""
    return list(takewhile(lambda turn: turn.mode != Mode.CHECKPOINT, reversed(turns)))


def is_at_the_cap(turns: Sequence[Turn]) -> bool:
    return sum(turn.is_demanding for turn in since_checkpoint(turns)) >= MOST_DEMANDING


def is_weary(turns: Sequence[Turn]) -> bool:
    return sum(map(_is_thin, since_checkpoint(turns)[:RECENT])) >= MOST_THIN


def _is_thin(turn: Turn) -> bool:
    if turn.response == Response.WORDS:
        return (turn.confidence or 0) <= LOW
    return turn.response in (Response.SKIP, Response.LATER, Response.DONT_KNOW)
