"""Transcripts as meeting tools and video sites save them: WebVTT and SubRip."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import webvtt

from core.readers.decoding import decode
from core.readers.media.speech import Cue, add_speech
from core.readers.types import Limits, Reading

# Teams tags the speaker, Zoom puts "Name: " before the words, and Meet puts "(Name)" on a line above them.
_LABEL = re.compile(r"(?:- |>> )?(?:\((?P<above>[^()\n]{2,60})\)\n|(?P<before>[^\W\d][^:.!?\n]{0,59}): )")
LONGEST_NAME = 5


def read_subtitles(reading: Reading, data: bytes, limits: Limits) -> None:
    text = "\n".join(" ".join(line.split()) for line in decode(data).strip().splitlines())  # The parser is strict.
    captions = webvtt.from_buffer(io.StringIO(text), format="vtt" if text.startswith("WEBVTT") else "srt")
    add_speech(reading, _named([cue for cue in _cues(captions) if cue.text]))


def _cues(captions: Any) -> Iterator[Cue]:
    last_line, last_end = "", -1.0
    for caption in captions:
        start, end = _seconds(caption.start_time), _seconds(caption.end_time)
        lines = [line.strip() for line in html.unescape(caption.text).split("\n") if line.strip()]
        speaker = html.unescape(caption.voice or "").strip()
        # Captions that roll up the screen begin with the line that ended the one before.
        is_rolled = not speaker and start <= last_end and lines[:1] == [last_line]
        yield Cue(start, end, "\n".join(lines[is_rolled:]), speaker)
        last_line, last_end = "".join(lines[-1:]), end


def _seconds(time: Any) -> float:
    return float(time.in_seconds() + time.milliseconds / 1000)


def _named(cues: list[Cue]) -> Iterator[Cue]:
    """Words before a colon are a name if they come again, or if most cues begin so."""
    labels = [None if cue.speaker else _LABEL.match(cue.text) for cue in cues]
    names = [(label["above"] or label["before"]).strip() if label else "" for label in labels]
    counts = Counter(name for name in names if 0 < len(name.split()) <= LONGEST_NAME)
    is_the_rule, speaker = 2 * counts.total() > len(cues), ""
    for cue, label, name in zip(cues, labels, names, strict=True):
        text = cue.text
        if label and counts[name] > (not is_the_rule):
            speaker, text = name, text[label.end() :]
        yield cue._replace(text=f" {' '.join(text.split())}", speaker=cue.speaker or speaker)
