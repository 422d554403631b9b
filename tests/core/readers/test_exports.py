"""What other programs export: chat, JSON, mailboxes and zips."""

import io
import json
import struct
import zipfile
import zlib
from email.message import EmailMessage

import pytest
from asn1crypto.cms import ContentInfo
from hypothesis import given, settings
from hypothesis import strategies as st

from core.readers import read
from tests.core.readers.files import mail, parted_texts, texts, unzipped, word, zipped

SAID = "<@U2> pays Søren ~€40~ €45 &amp; tells <#C1>, see <https://example.org/fees|the list>"
DAY = json.dumps([{"type": "message", "user": "U1", "ts": "1767261600.000100", "text": SAID}])


def test_a_slack_export_names_its_people_and_channels():
    members = [{"id": "U1", "profile": {"real_name": "Kim Vale"}}, {"id": "U2", "real_name": "Lee Moss"}]
    lists = {"x/users.json": json.dumps(members), "x/channels.json": '[{"id": "C1", "name": "fees"}]'}
    day = read("a.zip", zipped(lists | {"x/fees/2026-01-01.json": DAY})).attachments[-1]
    said = "Kim Vale: Lee Moss pays Søren €45 & tells #fees, see the list (https://example.org/fees)"
    assert parted_texts(*day) == (said, "€40")


def test_a_day_of_slack_by_itself_says_how_to_have_the_names():
    reading = read("2026-01-01.json", DAY.encode())
    assert (str(reading.dated), "users.json" in reading.notes[0]) == ("2026-01-01", True)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text('aé€😀/\\" ', max_size=12))
def test_json_is_read_with_its_real_characters(words):
    assert texts("a.json", json.dumps({"note": words})) == [f'{{"note": "{words}"}}']


def test_an_escaped_quote_does_not_end_a_secret():
    assert "tail" not in texts("a.json", json.dumps({"password": 'Zq81!"tail'}))[0]


DEEP = {
    "a.json": "[" * 2000 + "]" * 2000,
    "a.ipynb": '{"cells": ' + "[" * 2000 + "]" * 2000 + "}",
    "a.html": "<div>" * 3000 + "Words",
    "a.docx": zipped(unzipped(word("")) | {"word/document.xml": "<a>" * 400 + "</a>" * 400}),
}


@pytest.mark.parametrize("name", DEEP)
def test_a_file_that_is_nested_too_deep_is_told_the_limit(name):
    reading = read(name, DEEP[name] if name == "a.docx" else DEEP[name].encode())
    assert (reading.status, "nested deeper than the limit of" in reading.notes[0]) == ("refused", True)


def with_stored_name(stored, extra=b""):
    out, stand_in = io.BytesIO(), zipfile.ZipInfo("@" * len(stored))
    stand_in.extra = extra
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(stand_in, "Words")
    [file] = read("a.zip", out.getvalue().replace(stand_in.filename.encode(), stored)).attachments
    return file.name


NAMES = {
    "cp850": "Prüfung/Größe.txt", "cp852": "Přehled účtů.txt", "cp866": "Договор аренды.txt", "cp932": "予算表.txt",
    "cp949": "거래처 목록.txt", "gbk": "年度预算.txt", "big5": "供應商名單.txt", "utf-8": "Café.txt",
}  # fmt: skip


@pytest.mark.parametrize("encoding", NAMES)
def test_a_zip_from_another_locale_keeps_its_names(encoding):
    assert with_stored_name(NAMES[encoding].encode(encoding)) == NAMES[encoding]


def test_a_name_that_is_also_given_in_unicode_is_taken_from_there():
    name = "Ώρες.txt".encode()
    extra = struct.pack("<HHBI", 0x7075, 5 + len(name), 1, zlib.crc32(b"____.txt")) + name
    assert with_stored_name(b"____.txt", extra) == "Ώρες.txt"


def test_a_mailbox_gives_back_the_lines_that_it_escaped():
    box = b"From zoe Mon Mar  2 09:00:00 2026\n" + mail(">From May the fee rises.").as_bytes()
    [message] = read("a.mbox", box).attachments
    assert [(block.kind, block.text) for block in read(*message).blocks[1:]] == [
        ("paragraph", "From May the fee rises.")
    ]


def test_mail_that_is_signed_inside_a_wrapper_is_read():
    inner = EmailMessage()
    inner.set_content("The fee rises in May.")
    content = {"content_type": "data", "content": inner.as_bytes()}
    signed = {"version": "v1", "digest_algorithms": [], "encap_content_info": content, "signer_infos": []}
    sealed = ContentInfo({"content_type": "signed_data", "content": signed}).dump()
    message = mail(sealed, maintype="application", subtype="pkcs7-mime")
    assert texts("a.eml", message.as_bytes())[-1] == "The fee rises in May."
