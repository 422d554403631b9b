import struct
from datetime import date

import pytest

from core.readers import read
from tests.core.readers.files import mail, ole, texts

SECOND_OF_MARCH = 134_169_156_000_000_000  # 09:00 UTC, 2026.
NO_DATE = 915_151_392_000_000_000


def properties(**texts):
    return {f"__substg1.0_{key[1:]}001F": text.encode("utf-16-le") for key, text in texts.items()}


def times(values):
    entries = (struct.pack("<HH4xQ", 0x40, number, ticks) for number, ticks in values.items())
    return {"__properties_version1.0": bytes(32) + b"".join(entries)}


def named(*names):
    """The first is then stored as 0x8000, the second as 0x8001, and so on."""
    table = b"".join(struct.pack("<IHH", name, 6, place) for place, name in enumerate(names))
    return {"__nameid_version1.0": {"__substg1.0_00030102": table}}


def test_a_message_gives_its_attachments_and_attached_messages():
    message = properties(p0037="Café order", p0C1A="Zoë", p5D01="zoe@example.com", p1000="See the list.") | {
        "__attach_version1.0_#00000000": properties(p3707="list.csv") | {"__substg1.0_37010102": b"a,b"},
        "__attach_version1.0_#00000001": {
            "__substg1.0_3701000D": properties(p0037="Earlier", p0E04="Zoë; " * 40, p1000="Hello.")
        },
    }
    reading = read("a.msg", ole(message | times({0x39: SECOND_OF_MARCH})))
    assert (reading.title, reading.author, reading.dated) == ("Café order", "Zoë", date(2026, 3, 2))
    assert (reading.blocks[1].text, reading.attachments[0]) == ("See the list.", ("list.csv", b"a,b"))
    assert texts(*reading.attachments[1]) == [f"To: {'Zoë; ' * 39}Zoë;\nSubject: Earlier", "Hello."]


def test_a_message_with_no_unicode_no_code_page_and_an_empty_field_is_read():
    message = {"__substg1.0_0E03001E": b"\0", "__substg1.0_1000001E": b"The fee is \xa340.\0"}
    assert texts("a.msg", ole(message | times({})))[-1] == "The fee is £40."


def test_a_directory_path_is_not_given_as_the_senders_address():
    message = properties(p0C1A="Zoë", p0C1F="/O=FIRM/CN=ZOE@HOST", p1000="Hello.")
    assert texts("a.msg", ole(message | times({}))) == ["From: Zoë", "Hello."]


def test_signed_mail_gives_its_text_once_and_its_attachments():
    sent = mail("See the list.")
    sent.add_attachment(b"a,b", "text", "csv", filename="list.csv")
    sent.add_attachment(b"0", "application", "pkcs7-signature", filename="smime.p7s")
    sent.set_type("multipart/signed")
    kept = properties(p370E="multipart/signed") | {"__substg1.0_37010102": sent.as_bytes()}
    message = properties(p001A="IPM.Note.SMIME.MultipartSigned", p1000="See the list.") | times({})
    reading = read("a.msg", ole(message | {"__attach_version1.0_#00000000": kept}))
    assert [block.text for block in reading.blocks[1:]] == ["See the list."]
    assert reading.attachments == [("list.csv", b"a,b")]


@pytest.mark.parametrize(
    ("item", "details"),
    [
        (
            properties(p001A="IPM.Contact", p3001="Tess Moor", p3A15="1 Mill Lane\r\nHull", p8001="tess@example.com")
            | named(0x8005, 0x8084)
            | times({}),
            "Name: Tess Moor | Email: tess@example.com | Address: 1 Mill Lane, Hull",
        ),
        (
            properties(p001A="IPM.Schedule.Meeting.Request", p8000="every Monday", p8002="The yard")
            | named(0x8232, 0x820D, 0x8208)
            | times({0x8001: SECOND_OF_MARCH}),
            "Starts: 2 March 2026, 09:00 UTC | Repeats: every Monday | Where: The yard",
        ),
        (
            properties(p001A="IPM.Task") | named(0x8104, 0x8105) | times({0x8000: NO_DATE, 0x8001: SECOND_OF_MARCH}),
            "Due: 2 March 2026",
        ),
    ],
    ids=["contact", "meeting", "task"],
)
def test_what_an_item_holds_outside_its_notes_is_read(item, details):
    assert texts("a.msg", ole(item | properties(p0037="Seed", p1000="Some notes.")))[1:] == ["Some notes.", details]
