"""Speech into timed words, with Whisper."""

from typing import Any

from faster_whisper import BatchedInferencePipeline, WhisperModel

from core.readers.media import containers
from core.readers.media.apart import threads
from core.readers.types import UnreadableError

BEAMS = 2
# Whisper's own test for words that it made up over a noise.
LIKELY_SILENT, UNSURE = 0.6, -1.0


def listen(path: str, model: str, terms: str, minutes: float, language: str | None, timed: bool) -> dict[str, Any]:
    """`cues` are [start, end, text]: single words if `timed`. With no language, the opening of the speech tells it."""
    with containers.opened(path) as container:
        is_video, seconds = containers.has_moving_pictures(container), containers.seconds_of_sound(container)
    if seconds > minutes * 60:
        raise UnreadableError(
            f"It is {seconds / 60:.0f} minutes long, and the limit is {minutes:g}. Cut it into parts."
        )
    cues: list[tuple[float, float, str]] = []
    if seconds:
        whisper = BatchedInferencePipeline(WhisperModel(model, device="cpu", cpu_threads=threads()))
        # Only what its voice detector takes for speech reaches the model, so silence yields nothing.
        segments, _ = whisper.transcribe(
            path, language=language, hotwords=terms or None, word_timestamps=timed, beam_size=BEAMS, batch_size=1
        )
        for segment in segments:
            if segment.no_speech_prob < LIKELY_SILENT or segment.avg_logprob > UNSURE:
                words = [(word.start, word.end, word.word) for word in segment.words or []]
                cues += words or [(segment.start, segment.end, segment.text)]
    return {"cues": cues, "is_video": is_video}
