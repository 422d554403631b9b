import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.readers import is_litter, isolation, passages_of, read, read_files, read_isolated
from core.readers.types import Limits
from tests.core.readers.files import draw_lines, grid, mail, ole, pdf, run, with_rows, word, zipped

BOOK = grid(["Item", "Price"], ["Nuts", "=2*2"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "no text"),
        (grid([]), "nothing in its cells"),
        (BOOK[: len(BOOK) // 2], "damaged"),
        (b"%PDF-1.7\nnonsense", "damaged"),
        (ole({"EncryptedPackage": b"x", "EncryptionInfo": b"x"}), "password"),
        (b"\0\0\0\x18ftypheic" + bytes(50), "picture"),
        (bytes(range(256)) * 9, "not a type of file"),
        (zipped({"__MACOSX/._a": "x"}), "holds no files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    reading = read("report.xlsx", data)
    assert (reading.status, passages_of(reading)) == ("refused", [])
    assert cause in reading.notes[0]


@pytest.mark.parametrize(
    ("data", "limits", "cause"),
    [
        (b"x" * 2**21, Limits(file_mb=1), "limit for one file is 1 MB"),
        (zipped({"a.txt": "x" * 2**22}), Limits(unpacked_mb=1), "unpacks to 4 MB"),
        (with_rows(" " * 2**22), Limits(unpacked_mb=1), "unpacks to 4 MB"),
        (zipped(dict.fromkeys("abc", "x")), Limits(files=2), "holds 3 files"),
    ],
    ids=["size", "zip", "workbook", "count"],
)
def test_a_file_past_a_limit_is_refused(data, limits, cause):
    reading = read("a", data, limits)
    assert reading.status == "refused"
    assert cause in reading.notes[0]


def test_an_entity_that_names_a_file_is_not_followed(tmp_path):
    (tmp_path / "private").write_text("private words")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    data = zipped({"word/document.xml": f"{doctype}<document><p><t>Hello &e;</t></p></document>"})
    assert [block.text for block in read("a.docx", data).blocks] == ["Hello"]


SAMPLES = [BOOK, word(f"<w:p>{run('Hi')}</w:p>"), pdf(lambda canvas: draw_lines(canvas, ["Hi"])), mail("Hi").as_bytes()]


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.binary(min_size=1, max_size=20))
def test_a_damaged_file_gives_passages_or_a_reason(data, place, noise):
    start = int(place * len(data))
    reading = read("a", data[:start] + noise + data[start + len(noise) :])
    assert passages_of(reading) or (reading.status == "refused" and reading.notes)


@pytest.mark.parametrize("path", ["~$plan.xlsx", "a/.DS_Store", "a\\Thumbs.db", "a/.git/config", ".~lock.a.ods#"])
def test_litter_is_known(path):
    assert is_litter(path)
    assert not is_litter("a/locks and keys.xlsx")


def test_archives_are_opened_only_so_deep(tmp_path):
    inner = zipped({"deep.zip": zipped({"lost.txt": "Lost."}), "../kept.txt": "Kept."})
    (tmp_path / "a.zip").write_bytes(zipped({"docs/b.zip": inner}))
    readings = list(read_files([("a.zip", tmp_path / "a.zip")], Limits(nesting=2), read))
    assert [(reading.name, reading.status) for reading in readings[2:]] == [
        ("a.zip/docs/b.zip/deep.zip", "refused"),
        ("a.zip/docs/b.zip/kept.txt", "read"),
    ]
    assert "more than 2 deep" in readings[2].notes[0]


@pytest.fixture
def children():
    isolation.stop_idle_readers()
    before = set(psutil.Process().children())
    yield lambda: set(psutil.Process().children()) - before
    isolation.stop_idle_readers()


def test_isolated_reading_gives_the_same_from_one_warm_child(children):
    message = mail("Hi")
    message.add_attachment(BOOK, "application", "octet-stream", filename="a.xlsx")
    assert read_isolated("a", BOOK).model_dump() == read("a", BOOK).model_dump()
    [child] = children()
    assert read_isolated("a", message.as_bytes()).attachments == [("a.xlsx", BOOK)]
    assert children() == {child}


def test_threads_each_get_their_own_answer(children):
    with ThreadPoolExecutor(2) as pool:
        readings = list(pool.map(lambda number: read_isolated("a.txt", b"Note %d." % number), range(8)))
    assert [reading.blocks[0].text for reading in readings] == [f"Note {number}." for number in range(8)]


def test_passing_the_time_cap_refuses_that_file_only(children):
    assert "longer than" in read_isolated("a", BOOK, Limits(seconds=0.001)).notes[0]
    assert not children()
    assert read_isolated("a", BOOK).status == "read"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")
def test_passing_the_memory_cap_refuses_that_file_only(children):
    limits = Limits(memory_mb=120)
    assert "120 MB" in read_isolated("a.csv", b"1,2,3,4,5,6\n" * 1_000_000, limits).notes[0]
    assert read_isolated("a", BOOK, limits).status == "read"


def test_a_child_that_has_died_is_replaced(children):
    read_isolated("a", BOOK)
    [child] = children()
    child.kill()
    child.wait()
    assert read_isolated("a", BOOK).status == "read"


def command(*arguments, **environment):
    line = [sys.executable, "-m", "config.cli", "read", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, env=os.environ | environment)


def test_the_command_lists_members_and_attachments_as_files(tmp_path):
    message = mail("Hi")
    message.add_attachment(BOOK, "application", "octet-stream", filename="prices.xlsx")
    (tmp_path / "all.zip").write_bytes(zipped({"in/a.eml": message.as_bytes(), "bad.pdf": "%PDF-1.7"}))
    (tmp_path / "Thumbs.db").write_bytes(b"x")
    done = command(tmp_path, "--json", HANDOVER_HOME=str(tmp_path / "home"))
    results = json.loads(done.stdout)
    assert [(result["file"], result["status"]) for result in results] == [
        ("all.zip", "read"),
        ("all.zip/in/a.eml", "read"),
        ("all.zip/in/a.eml/prices.xlsx", "read"),
        ("all.zip/bad.pdf", "refused"),
    ]
    assert results[2]["passages"][1]["locator"] == "Rates!A2:B2"
    assert not (tmp_path / "home").exists()


def test_the_command_names_a_missing_path(tmp_path):
    done = command(tmp_path / "gone")
    assert (done.returncode, done.stderr) == (1, f"handover: There is no file or folder at {tmp_path / 'gone'}.\n")
