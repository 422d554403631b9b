import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.language.quotes import is_quoted
from core.readers import covers, passages_of, read
from core.readers.quoting import quote_lines
from tests.core.readers.files import mail, passages, texts


def test_mail_keeps_its_sender_date_and_attachments():
    message = mail("See the list.\n\n> Where is\n> the list?\n")
    message.add_attachment(b"a,b", "text", "csv", filename="../liste d'été.csv")
    message.add_attachment(b"c,d", "text", "csv", filename="liste d'été.csv")
    message.add_attachment(mail("Earlier."))
    reading = read("no extension", message.as_bytes())
    assert (reading.title, reading.author, reading.dated) == ("Café order", "Zoë Adams", date(2026, 3, 2))
    assert [block.kind for block in reading.blocks][:3] == ["envelope", "paragraph", "quoted"]
    assert [name for name, _ in reading.attachments] == ["liste d'été.csv", "liste d'été (2).csv", "Café order.eml"]


def test_html_is_read_where_the_plain_part_is_only_a_notice():
    message = mail("See HTML.")
    message.add_alternative("<p>The delivery has moved to Thursday morning.</p>", subtype="html")
    assert texts("a.eml", message.as_bytes())[1:] == ["The delivery has moved to Thursday morning."]


def test_both_forms_are_read_where_they_say_different_things():
    message = mail("Bring the spare keys.")
    message.add_alternative("<p>Delivery has moved to Thursday morning.</p>", subtype="html")
    assert texts("a.eml", message.as_bytes())[1:] == [
        "Bring the spare keys.",
        "Delivery has moved to Thursday morning.",
    ]


def test_many_blank_lines_do_not_stall_the_search_for_a_language():
    assert texts("a.txt", " \n" * 2000 + "End.") == ["End."]


def test_a_wrong_or_unknown_charset_is_not_believed():
    for charset in (b"us-ascii", b"no-such-thing"):
        data = (
            b"From: jo\xe9@example.com\nDate: soon\nContent-Type: text/plain; charset="
            + charset
            + b"\n\nCaf\xe9 at nine."
        )
        assert texts("a.eml", data) == ["From: joé@example.com\nDate: soon", "Café at nine."]


def test_encrypted_mail_is_refused():
    reading = read("a.eml", mail("-----BEGIN PGP MESSAGE-----\nabc\n").as_bytes())
    assert (reading.status, "encrypted" in reading.notes[0]) == ("refused", True)


def test_a_mailbox_holds_its_messages():
    data = b"".join(b"From jo Mon Mar  2 09:00:00 2026\n" + mail(body).as_bytes() for body in ("One.", "Two."))
    assert [texts(*attachment)[1] for attachment in read("inbox", data).attachments] == ["One.", "Two."]


def test_an_empty_body_in_an_unknown_character_set_is_no_damage():
    reading = read("a.eml", b"From: zoe@example.com\nSubject: Yes\nContent-Type: text/plain; charset=default\n\n")
    assert (reading.status, reading.title) == ("read", "Yes")


def test_python_goes_by_function_with_the_comments_above_it():
    source = (
        "import os\n\n# Agreed in May.\nCAP = 4\n\n\n# Rounds down.\n@cache\ndef cap(x):\n    y = 1\n\n    return y\n"
    )
    assert [locator for locator, _ in passages("cap.py", source)] == ["line 1", "lines 3-4", "lines 7-12"]
    assert passages_of(read("cap.py", source.encode()))[-1].heading == "cap"


def test_sql_goes_by_statement():
    source = "-- Open orders\nselect *\n\nfrom orders;\ndelete from carts;\n"
    assert [locator for locator, _ in passages("a.sql", source)] == ["lines 1-4", "line 5"]


@pytest.mark.parametrize(
    ("name", "text", "language"),
    [
        ("run", "#!/bin/sh\nls", "shell"),
        ("a.txt", "import os\nx = 1", "python"),
        ("a.yml", "a: 1", "yaml"),
        ("a.txt", "select a from b;", "sql"),
    ],
)
def test_a_language_is_known_by_name_or_by_content(name, text, language):
    assert read(name, text.encode()).code[0].language == language


def test_a_notebook_is_read_in_order_with_what_it_printed():
    outputs = [{"text": ["4\n"]}, {"data": {"text/plain": "<Figure>", "image/png": "AAAA"}}]
    cells = [
        {"cell_type": "code", "source": ["print(4)"], "outputs": outputs},
        {"cell_type": "markdown", "source": "Done."},
    ]
    found = passages("a.ipynb", json.dumps({"cells": cells}))
    assert found == [("cell 1, line 1", "print(4)"), ("cell 1, output", "4"), ("cell 2, line 1", "Done.")]


LINES = st.sampled_from(["", "", "x = 1", "def f():", "    return 2", "# note", "select 1;", "word " * 500, "\x0c"])


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(LINES, max_size=60), st.sampled_from(["a.py", "a.sql", "a.js"]))
def test_any_run_of_lines_is_quoted_in_a_passage_that_covers_it(lines, name):
    reading = read(name, "\n".join(["x = 0", *lines]).encode())
    found, [code] = passages_of(reading), reading.code
    for number in (number for number, line in enumerate(code.lines, 1) if line.strip()):
        quote = quote_lines(reading, code, number, number + 3)
        assert any(covers(each.locator, quote.locator) and is_quoted(quote.quote, each.text) for each in found)
