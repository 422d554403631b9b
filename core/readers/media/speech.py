"""Timed scraps of speech, from a transcript or from Whisper, as each speaker's sentences."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

from core.language.sentences import sentence_bounds
from core.readers.locators import time_locator
from core.readers.media.apart import apart
from core.readers.prose.outline import Outline
from core.readers.types import Reading

SECONDS_TO_START, SECONDS_FOR_A_MINUTE = 120, 120  # Generous, because it may wait for all other work.
PASSAGE_SIZE = 500
NEW_THOUGHT_SECONDS = 5
LONGEST_SENTENCE = 600  # Automatic captions may have no full stops at all.


class Cue(NamedTuple):
    """Its text begins with the space, if any, that parts it from the cue before."""

    start: float
    end: float
    text: str
    speaker: str = ""


class Heard(NamedTuple):
    cues: list[Cue]
    is_video: bool


def heard_in(path: Path, model: Path, terms: str, minutes: float, *, is_dictation: bool = False) -> Heard:
    """A dictation needs no times. It is taken as English: it is too short to tell, and telling takes a third longer."""
    heard = apart(
        "listening:listen",
        seconds=SECONDS_TO_START + SECONDS_FOR_A_MINUTE * minutes,
        is_awaited=is_dictation,
        path=str(path),
        model=str(model),
        terms=terms,
        minutes=minutes,
        language="en" if is_dictation else None,
        timed=not is_dictation,
    )
    return Heard([Cue(*cue) for cue in heard["cues"]], heard["is_video"])


def joined(cues: list[Cue]) -> Cue:
    return cues[0]._replace(end=cues[-1].end, text="".join(cue.text for cue in cues))


def sentences_in(cues: Iterable[Cue]) -> Iterator[Cue]:
    for speaker, turn in groupby(cues, key=lambda cue: cue.speaker):
        own = list(turn)
        text, ends = joined(own).text, list(accumulate(len(cue.text) for cue in own))
        for start, end in _bounds(text, ends):
            first, last = own[bisect_right(ends, start)], own[bisect_right(ends, end - 1)]
            yield Cue(first.start, last.end, f" {text[start:end]}", speaker)


def _bounds(text: str, cue_ends: list[int]) -> Iterator[tuple[int, int]]:
    for start, end in sentence_bounds(text):
        while end - start > LONGEST_SENTENCE and (cut := cue_ends[bisect_right(cue_ends, start + PASSAGE_SIZE)]) < end:
            yield start, cut
            start = end - len(text[cut:end].lstrip())
        yield start, end


def add_speech(reading: Reading, cues: Iterable[Cue]) -> None:
    passages: list[Cue] = []
    for sentence in sentences_in(cues):
        last = passages[-1] if passages else None
        if (
            last
            and last.speaker == sentence.speaker
            and sentence.start - last.end < NEW_THOUGHT_SECONDS
            and len(last.text + sentence.text) <= PASSAGE_SIZE
        ):
            passages[-1] = joined([last, sentence])
        else:
            passages.append(sentence)
    outline = Outline(reading.blocks)
    for start, _, text, speaker in passages:
        outline.add("speech", f"{speaker}:{text}" if speaker else text, time_locator(start), author=speaker)
