"""The slow reading of a file that awaits OCR or speech."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from core.readers.locators import page_number
from core.readers.media.apart import apart
from core.readers.media.speech import add_speech, heard_in
from core.readers.reading import finish
from core.readers.types import Limits, Reading, UnreadableError

# Generous, because this work waits for every other on the machine.
SECONDS_FOR_A_PAGE, SECONDS_TO_START = 90, 600
FEWEST_WORDS = 5  # Less is a logo, or a sign in a photo.


def second_look(first: Reading, path: Path, limits: Limits, model: Callable[[], Path], terms: str = "") -> Reading:
    """The first reading, with what OCR or Whisper adds. `model` gives Whisper's folder, and `terms` primes it."""
    reading = first.model_copy(deep=True, update={"awaits": ""})
    try:
        if first.awaits == "speech":
            _listen(reading, path, limits, model(), terms)
        else:
            _recognise(reading, path, limits)
    except UnreadableError as error:
        reading.missed(str(error))
        reading.status = "partial" if reading.blocks else "refused"
    return reading


def _listen(reading: Reading, path: Path, limits: Limits, model: Path, terms: str) -> None:
    heard = heard_in(path, model, terms, limits.recording_minutes)
    add_speech(reading, heard.cues)
    reading.passed_over = heard.is_video  # Nobody has looked for passwords in its pictures.
    finish(reading)
    if not reading.blocks:
        reading.notes.append("No speech was heard in it.")


def _recognise(reading: Reading, path: Path, limits: Limits) -> None:
    numbers, left = reading.scanned_pages[: limits.scanned_pages], reading.scanned_pages[limits.scanned_pages :]
    asked: dict[str, Any] = {"path": str(path), "is_pdf": reading.kind == "pdf", "numbers": numbers}
    found = Reading(**apart("ocr:recognise", seconds=SECONDS_TO_START + SECONDS_FOR_A_PAGE * len(numbers), **asked))
    if left:
        reading.missed(f"The scans from page {left[0]} on were not read: the limit is {len(numbers)} scanned pages.")
    if reading.kind == "picture" and not found.secrets and _word_count(found) < FEWEST_WORDS:
        return
    # A scanner's stamp is real text on the page, and so has been read already.
    known = {(page_number(block.locator), block.text) for block in reading.blocks}
    new = [block for block in found.blocks if (page_number(block.locator), block.text) not in known]
    reading.blocks = sorted([*reading.blocks, *new], key=lambda block: page_number(block.locator) or 0)
    reading.secrets, reading.seen = [*reading.secrets, *found.secrets], found.seen
    if reading.kind == "pdf" and not reading.blocks:
        raise UnreadableError("Its pages are pictures, and no text was found in them.")


def _word_count(reading: Reading) -> float:
    # Scripts that put no spaces between words have about two characters to a word.
    words = (word for block in reading.blocks for word in block.text.split())
    return sum(len(word) / 2 if word[0] >= "\u2e80" else len(word) > 1 for word in words)
