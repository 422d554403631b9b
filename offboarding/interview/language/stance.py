"""How sure a speaker is of one sentence or clause."""

from enum import IntEnum

from offboarding.interview.language.judges import STANCES


class Stance(IntEnum):
    UNSURE = 0  # "Maybe A or B", "not sure which".
    BELIEVED = 1  # "I think", "probably", or something only implied.
    STATED = 2


HEDGE, TRADE_OFF = "hedge", "trade_off"
STANCE_OF = {"stated": Stance.STATED, "believed": Stance.BELIEVED, "unsure": Stance.UNSURE, HEDGE: Stance.UNSURE}


def manner_of(text: str, *, by_words: bool = False) -> str:
    """A stance's name; or a bare hedge, which doubts what came before it; or two aims that pull apart."""
    return STANCES.judge(text, usually="stated", unless=0.65, by_words=by_words)


def stance_of(text: str, *, by_words: bool = False) -> Stance:
    return STANCE_OF.get(manner_of(text, by_words=by_words), Stance.STATED)
