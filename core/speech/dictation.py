"""A spoken answer as text, for the person to check. The sound is not kept."""

import threading
from tempfile import NamedTemporaryFile
from typing import Any

from core.access import Member
from core.errors import Problem
from core.readers.media.apart import apart
from core.readers.types import MEGABYTE, UnreadableError
from core.secrets import mask
from core.speech import model
from core.speech.terms import terms_for

MOST_MINUTES, MOST_MB = 5, 20
SECONDS_ALLOWED = 300
_at_once = threading.BoundedSemaphore(2)


def dictation_read(*, member: Member, sound: bytes) -> str:
    if len(sound) > MOST_MB * MEGABYTE:
        raise Problem(f"That recording is over {MOST_MB} MB. Add it as a file instead.")
    if model.bundle().missing:
        raise Problem("The speech model has not been downloaded yet. Try again in a moment.")
    # A short answer is too little to tell a language from, and telling it takes a third of the time.
    asked: dict[str, Any] = {
        "model": str(model.fetched()),
        "terms": terms_for(member),
        "language": "en",
        "timed": False,
    }
    with _at_once, NamedTemporaryFile() as file:
        file.write(sound)
        file.flush()
        try:
            heard = apart(
                "listening:listen",
                seconds=SECONDS_ALLOWED,
                is_awaited=True,
                path=file.name,
                minutes=MOST_MINUTES + 1,
                **asked,
            )
        except UnreadableError as error:
            raise Problem(str(error)) from None
    return mask("".join(text for _, _, text in heard["cues"]).strip())
