"""Narration into steps. People say what they will do and then do it, so a pause ends a step."""

from collections.abc import Iterable
from typing import NamedTuple

from core.readers.media.speech import Cue, joined, sentences_in

PAUSE_SECONDS = 0.7
FEWEST_WORDS, MOST_WORDS = 4, 35
MOST_STEPS = 100
LEAD_IN_SECONDS, DOING_SECONDS, WINDING_UP_SECONDS = 0.3, 10, 1


class Scene(NamedTuple):
    text: str
    start: float
    end: float
    moment: float


def scenes_in(words: Iterable[Cue]) -> list[Scene]:
    """Scenes never overlap, so nothing of a dropped one is in its neighbours."""
    said: list[Cue] = []
    for sentence in sentences_in(words):
        if said and _goes_on(said[-1], sentence):
            said[-1] = joined([said[-1], sentence])
        else:
            said.append(sentence)
    while len(said) > MOST_STEPS:
        at = min(range(len(said) - 1), key=lambda n: said[n + 1].end - said[n].start)
        said[at : at + 2] = [joined(said[at : at + 2])]
    ends_before = [0, *(each.end for each in said)]
    starts = [max(each.start - LEAD_IN_SECONDS, end) for each, end in zip(said, ends_before, strict=False)]
    # After the last words, the screen shows the way back to the Stop button.
    limits = [*starts[1:], *(each.end + WINDING_UP_SECONDS for each in said[-1:])]
    return [
        Scene(each.text.strip(), start, min(limit, each.end + DOING_SECONDS), each.end)
        for each, start, limit in zip(said, starts, limits, strict=True)
    ]


def _goes_on(step: Cue, sentence: Cue) -> bool:
    so_far, pause = len(step.text.split()), sentence.start - step.end
    if so_far < FEWEST_WORDS:
        return pause < 3 * PAUSE_SECONDS
    return pause < PAUSE_SECONDS and so_far + len(sentence.text.split()) <= MOST_WORDS
