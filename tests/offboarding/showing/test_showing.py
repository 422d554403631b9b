import io
import json
import zipfile
from itertools import pairwise
from pathlib import Path

import av
import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from core.errors import Problem
from core.jobs import drain
from core.readers.media.speech import Cue
from offboarding.exports import export
from offboarding.job.details import detail_add, detail_edit
from offboarding.job.rows import row_add, row_change
from offboarding.review.amendments import entry_edit
from offboarding.showing import recording
from offboarding.showing.narration import MOST_STEPS, scenes_in
from tests.fixtures import client_for
from tests.offboarding.showing.shows import SAID, drafted


def send(cast, showing, changes=None, **more):
    """The page's form, with changes such as {(step's place, field): value}."""
    form = {"version": showing.version, "page": "first"}
    for place, step in enumerate(showing.steps.all()):
        values = {"text": step.text, "moment": step.moment, "boxes": json.dumps(step.boxes), "keeps_clip": "on"}
        values |= {name: value for (at, name), value in (changes or {}).items() if at == place}
        form |= {f"{name}-{step.pk}": value for name, value in values.items()}
    response = client_for(cast.leaver, htmx=True).post(cast.url("showing:change", showing.pk), form | more)
    drain(strict=True)
    return response


def colour(picture, at=(0.9, 0.9)):
    pixel = picture.convert("RGB").getpixel((at[0] * picture.width, at[1] * picture.height))
    return "".join(name for name, level in zip("rgb", pixel, strict=True) if level > 128) or "black"


def frames(data):
    return [frame.to_image() for frame in av.open(io.BytesIO(data)).decode(video=0)]


def shown(cast):
    return list(
        cast.workspace.passages.filter(excerpt_of=None, state="current").exclude(screenshot=None).order_by("pk")
    )


@given(st.lists(st.tuples(st.integers(1, 12), st.floats(0, 20)), max_size=130))
def test_steps_keep_every_word_and_never_overlap(sentences):
    cues, now = [], 0
    for words, pause in sentences:
        cues.append(Cue(now + pause, now := now + pause + words / 3, " Word" * words + "."))

    scenes = scenes_in(cues)

    assert " ".join(scene.text for scene in scenes) == "".join(cue.text for cue in cues).strip()
    assert all(scene.start <= scene.moment <= scene.end for scene in scenes)
    assert all(first.end <= second.start for first, second in pairwise(scenes))
    assert len(scenes) <= MOST_STEPS


def test_each_step_has_the_screen_as_it_was_and_is_its_makers_alone(cast):
    showing = drafted(cast)

    steps = showing.steps.all()
    assert [(s.text, colour(Image.open(s.screenshot_path))) for s in steps] == list(zip(SAID, "rgb", strict=True))
    assert shown(cast) == []
    assert "Your recording" in client_for(cast.leaver).get(cast.url("job:page")).text
    cast.workspace.memberships.create(user=cast.manager.user, role="leaver")
    other = client_for(cast.manager)
    assert "Your recording" not in other.get(cast.url("job:page")).text
    assert other.get(cast.url("showing:recording", showing.pk)).status_code == 404


def test_what_was_dropped_or_blacked_out_is_in_nothing_that_is_released(
    cast, settings, django_capture_on_commit_callbacks
):
    showing = drafted(cast)

    with django_capture_on_commit_callbacks(execute=True):
        send(cast, showing, {(1, "is_dropped"): "on", (2, "boxes"): "[[0, 0, 0.5, 0.5]]"}, release="yes")

    assert [step.text for step in showing.row.details.filter(field="steps")] == [SAID[0], SAID[2]]
    client = client_for(cast.reviewer)
    first, last = (frames(client.get(cast.url("viewer:clip", words.pk)).content) for words in shown(cast))
    assert {colour(frame) for frame in first} == {"r"}
    assert {(colour(frame), colour(frame, (0.2, 0.2))) for frame in last} == {("b", "black")}
    assert sorted(path.suffix for path in Path(settings.MEDIA_ROOT).glob("*/[0-9a-f]*")) == [".jpg"] * 2 + [".webm"] * 2


def test_a_moment_can_be_moved_steps_joined_and_an_older_tab_changes_nothing(cast):
    showing = drafted(cast)

    send(cast, showing, {(1, "boxes"): "[[0, 0, 0.1, 0.1]]"}, join=showing.steps.all()[1].pk)
    send(cast, showing, {(0, "moment"): 6})
    refused = send(cast, showing, {(0, "boxes"): "[]"}, page="second", release="yes")

    first = showing.steps.first()
    assert (first.text, first.boxes) == (" ".join(SAID[:2]), [[0, 0, 0.1, 0.1]])
    assert colour(Image.open(first.screenshot_path)) == "g"
    assert ("another tab" in refused.text, shown(cast)) == (True, [])


def test_a_spoken_password_is_masked_and_its_clip_held_back(cast):
    step = drafted(cast, ["Sign in, and the password is Zebra4417x here."]).steps.get()

    assert ("Zebra" in step.text, step.keeps_clip) == (False, False)


def test_a_silent_recording_is_kept_with_the_reason_and_takes_no_other_recordings_pieces(cast):
    showing = drafted(cast, [])

    assert (showing.state, showing.trouble, showing.received > 0) == ("recording", recording.NOTHING_HEARD, True)
    with pytest.raises(Problem, match="Another recording"):
        recording.piece_receive(showing=showing, take="two", offset=0, data=b"x")


def test_steps_whose_duty_was_dropped_go_to_another_and_can_replace_its_own(cast):
    showing = drafted(cast)
    other = row_add(member=cast.leaver, handover=showing.handover, kind="duty", title="Close the month")
    detail_add(member=cast.leaver, row=other, field="steps", text="Do it the old way.")
    row_change(member=cast.leaver, row=showing.row, is_kept=False)

    assert "Choose the duty" in send(cast, showing, release="yes").text
    send(cast, showing, release="yes", row=other.pk, replaces_steps="on")

    assert tuple(step.text for step in other.details.filter(field="steps")) == SAID


def test_a_successor_gets_the_pictures_and_clips_once_published_until_they_are_withdrawn(story, cast):
    showing, successor = drafted(cast), client_for(cast.successor)
    send(cast, showing, release="yes")
    detail_edit(member=cast.leaver, detail=showing.row.details.get(text=SAID[1]), text="Check the balance.")
    story.rebuild()
    entry_edit(member=cast.reviewer, key=(e := story.entry("Export and wait")).key, text="Press Export.", seen=e.digest)
    assert successor.get(cast.url("viewer:screenshot", shown(cast)[0].pk)).status_code == 404

    revision = story.publish()

    files = {name: export(cast.successor, revision, name) for name in ("json", "html", "md", "docx", "pdf")}
    addresses = [entry["screenshot"] for entry in json.loads(files["json"])["entries"] if entry["screenshot"]]
    assert [colour(Image.open(io.BytesIO(successor.get(each).content))) for each in addresses] == list("rgb")
    assert [successor.get(each.replace("screenshot", "clip")).status_code for each in addresses] == [200, 404, 404]
    assert [files[name].count(b"data:image/jpeg") for name in ("html", "md")] == [3, 3]
    assert sum(name.endswith(".jpg") for name in zipfile.ZipFile(io.BytesIO(files["docx"])).namelist()) == 3
    pages = pypdf.PdfReader(io.BytesIO(files["pdf"])).pages
    assert sum(picture.name.endswith(".jpg") for page in pages for picture in page.images) == 3

    leaver, address = client_for(cast.leaver), cast.url("showing:discard", showing.pk)
    leaver.post(address)  # From a tab that still shows the draft.
    assert successor.get(addresses[0]).status_code == 200
    leaver.post(address, {"withdraw": "yes"})

    assert {successor.get(each).status_code for each in addresses} == {404}
    assert "orders tab" not in story.text(cast.successor, revision)
    assert not showing.row.details.filter(field="steps").exists()
