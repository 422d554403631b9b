"""Whisper, which is downloaded when it is first needed."""

import threading
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from core.errors import Problem
from core.isolation import reply_from_child
from core.search.model_cache import Bundle, Checkpoint, EncodersUnavailableError, Progress, Status

_BESIDE = ("generation_config.json", "tokenizer.json")
CHECKPOINTS = {
    "small": Checkpoint("openai/whisper-small", "973afd24965f72e36ca33b3055d56a652f456b4d", _BESIDE, 970),
    "base": Checkpoint("openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb", _BESIDE, 293),
}
CONVERTING_SECONDS = 600


def bundle() -> Bundle:
    return Bundle("speech-", "The speech model", (CHECKPOINTS[settings.SPEECH_MODEL],), "core.speech.model:convert")


def convert(source: Path, target: Path) -> None:
    """In a process of its own, which hands back the gigabytes that it takes."""
    reply_from_child("core.speech.conversion", {"folders": [str(source), str(target)]}, CONVERTING_SECONDS)


def fetched(progress: Progress | None = None) -> Path:
    """The model's folder, after any wait for its download."""
    try:
        bundle().download(progress)
    except EncodersUnavailableError as error:
        raise Problem(str(error)) from error
    return bundle().checkpoints[0].folder


def fetch_in_background() -> Status:
    if (now := bundle().status()).state in ("ready", "downloading"):
        return now

    def fetch() -> None:
        with suppress(Problem):  # Its status has the cause.
            fetched()

    bundle().record(Status("absent"))  # An earlier failure is no longer the news.
    threading.Thread(target=fetch, daemon=True).start()
    return Status("downloading")
