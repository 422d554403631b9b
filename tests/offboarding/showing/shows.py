"""A screen that is red, green and then blue, with a sentence said over each colour."""

from functools import cache
from unittest.mock import patch

from core.jobs import drain
from core.readers.media.speech import Cue
from offboarding.job.rows import row_add
from offboarding.showing import recording
from tests.folders import media

COLOURS = ("red", "lime", "blue")
SAID = ("Open the orders tab first.", "Then check my own bank balance.", "Finally press Export and wait.")


@cache
def screen():
    pictures = [media.page(size=(320, 180), paper=colour) for colour in COLOURS for _ in range(4)]
    return media.video(pictures, media.samples(12))


def drafted(cast, said=SAID, title="Export the orders"):
    row = row_add(member=cast.leaver, handover=cast.workspace.handover, kind="duty", title=title)
    showing = recording.showing_start(member=cast.leaver, row=row)
    recording.piece_receive(showing=showing, take="one", offset=0, data=screen())
    recording.recording_finish(showing=showing)
    heard = [Cue(4 * n + 0.4, 4 * n + 2.5, f" {sentence}") for n, sentence in enumerate(said)]
    with patch.object(recording, "words_heard", return_value=heard):
        drain(strict=True)
    showing.refresh_from_db()
    return showing
