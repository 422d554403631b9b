"""Transcripts, scans and recordings, through both readings."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from core.readers import read_isolated
from core.readers.media.second_look import second_look
from core.readers.media.speech import Cue, sentences_in
from core.readers.types import Limits
from core.speech import model
from tests.folders import media

NOTICE = ("The float is counted every Friday at noon.", "Any shortfall over 20 pounds goes to Priya.")


def read(tmp_path, name, data, **limits):
    (path := tmp_path / "stored").write_bytes(data)
    first = read_isolated(name, data, Limits(**limits))
    return second_look(first, path, Limits(**limits), model.fetched) if first.awaits else first


def blocks(reading):
    return [(block.locator, block.text) for block in reading.blocks]


@pytest.mark.parametrize(
    "text",
    [
        "WEBVTT\n\na/1\n00:00:03.000 --> 00:00:05.000\n<v Ana Ruiz>We post R&amp;D on</v>\n\n"
        "a/2\n00:00:05.000 --> 00:00:07.000\n<v Ana Ruiz>the third day.</v>\n\n"
        "a/3\n01:02:03.000 --> 01:02:05.000\n<v Bo Lind>Always?</v>\n",
        "1\r\n00:00:03,000 --> 00:00:05,000\r\nAna Ruiz: We post R&D on\r\n\r\n"
        "2 \r\n00:00:05,000\xa0--> 00:00:07,000 \r\nAna Ruiz: the third day.\r\n \r\n"
        "3\r\n01:02:03,000 --> 01:02:05,000\r\nBo Lind: Always?\r\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_transcript_becomes_each_speakers_sentences_with_their_times(tmp_path, text, encoding):
    reading = read(tmp_path, "meeting.txt", text.encode(encoding))

    assert blocks(reading) == [("0:03", "Ana Ruiz: We post R&D on the third day."), ("1:02:03", "Bo Lind: Always?")]


@given(st.lists(st.tuples(st.text("ab .?Z", min_size=1).filter(str.strip), st.sampled_from(["", "Ana"])), max_size=30))
def test_sentences_keep_every_word_and_stay_in_order(said):
    cues = [Cue(n, n + 1, f" {text.strip()}", speaker) for n, (text, speaker) in enumerate(said)]

    sentences = list(sentences_in(cues))

    letters = [[c for cue in each for c in cue.text if c.isalpha()] for each in (cues, sentences)]
    assert letters[0] == letters[1]
    assert [each.start for each in sentences] == sorted(each.start for each in sentences)


def test_each_page_of_a_scan_is_read_whichever_way_up_it_went_in_and_marked(tmp_path):
    pages = [media.page(*NOTICE).rotate(angle, expand=True) for angle in (0, 90, 180, 0)]

    reading = read(tmp_path, "scan.pdf", media.saved(pages[0], "PDF", *pages[1:]), scanned_pages=3)

    for number in (1, 2, 3):
        assert " ".join(text for place, text in blocks(reading) if place == f"page {number}, OCR") == " ".join(NOTICE)
    assert (reading.status, "the limit is 3 scanned pages" in reading.notes[-1]) == ("partial", True)


def test_a_secret_in_a_screenshot_is_masked(tmp_path):
    reading = read(tmp_path, "portal.png", media.saved(media.page(NOTICE[0], "Password: Zebra4417x"), "PNG"))

    assert "Friday" in reading.model_dump_json()
    assert "Zebra" not in reading.model_dump_json()
    assert reading.secrets


def test_a_photo_yields_nothing_and_no_complaint(tmp_path):
    blur = Image.fromarray(np.random.default_rng(1).integers(0, 255, (9, 12, 3), np.uint8)).resize((1200, 900))

    reading = read(tmp_path, "party.jpg", media.saved(blur, "JPEG"))

    assert (reading.status, reading.blocks, reading.notes) == ("read", [], [])


def test_a_scan_with_no_text_is_refused_with_the_reason(tmp_path):
    reading = read(tmp_path, "scan.pdf", media.saved(media.page(paper="grey"), "PDF"))

    assert (reading.status, reading.notes) == ("refused", ["Its pages are pictures, and no text was found in them."])


@pytest.mark.speech
def test_a_video_is_transcribed_with_its_times(tmp_path):
    sound = media.samples(4, "Please send the report to the manager every Monday morning.", 1)

    reading = read(tmp_path, "call.mp4", media.video([media.page()] * 9, sound, kind="mp4"))

    [(locator, text)] = blocks(reading)
    assert locator in ("0:03", "0:04")
    assert "every monday" in text.lower()


@pytest.mark.speech
@pytest.mark.parametrize(
    ("data", "status", "note"),
    [
        (lambda: media.speech(20), "read", "No speech was heard"),
        (lambda: media.speech(125), "refused", "2 minutes long, and the limit is 1"),
        (lambda: b"OggS\0" + bytes(900), "refused", "damaged"),
    ],
)
def test_a_recording_that_gives_nothing_says_why(tmp_path, data, status, note):
    reading = read(tmp_path, "call.wav", data(), recording_minutes=1)

    assert (reading.status, reading.blocks) == (status, [])
    assert note in reading.notes[-1]
