"""A spoken answer as text, for the person to check. The sound is not kept."""

import threading
from pathlib import Path
from tempfile import NamedTemporaryFile

from core.access import Member
from core.errors import Problem
from core.readers.media.speech import heard_in
from core.readers.types import MEGABYTE, UnreadableError
from core.secrets import mask
from core.speech import model
from core.speech.terms import terms_for

MOST_MINUTES, MOST_MB = 5, 20
_at_once = threading.BoundedSemaphore(2)


def dictation_read(*, member: Member, sound: bytes) -> str:
    if len(sound) > MOST_MB * MEGABYTE:
        raise Problem(f"That recording is over {MOST_MB} MB. Add it as a file instead.")
    if model.bundle().missing:
        raise Problem("The speech model has not been downloaded yet. Try again in a moment.")
    with _at_once, NamedTemporaryFile() as file:
        file.write(sound)
        file.flush()
        try:
            heard = heard_in(Path(file.name), model.fetched(), terms_for(member), MOST_MINUTES + 1, is_dictation=True)
        except UnreadableError as error:
            raise Problem(str(error)) from None
    return mask("".join(cue.text for cue in heard.cues).strip())
