import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from core.access import may_download, visible_passages
from core.documents.anchors import Anchors
from core.documents.intake import clean_path, document_remove
from core.errors import Problem
from core.jobs import drain
from core.language.quotes import Quote
from tests.fixtures import client_for


def texts(member, **options):
    return sorted(visible_passages(member, **options).values_list("text", flat=True))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def test_an_upload_keeps_its_folder_and_becomes_passages(cast):
    file = SimpleUploadedFile("notes.txt", b"Rent is due on the 3rd.")
    reply = client_for(cast.leaver).post(cast.url("documents:upload"), {"file": file, "path": "desk/notes.txt"})
    drain(strict=True)
    assert reply.json()["path"] == "desk/notes.txt"
    assert texts(cast.successor) == ["Rent is due on the 3rd."]


def test_a_file_uploaded_again_is_a_new_version_only_if_it_changed(cast):
    [first] = cast.add({"notes.txt": "Old rule."})
    assert cast.add({"notes.txt": "Old rule."}) == [first]
    [second] = cast.add({"notes.txt": "New rule."})
    assert second.version == 2
    assert texts(cast.manager) == ["New rule."]
    assert texts(cast.manager, superseded=True) == ["New rule.", "Old rule."]


def test_identical_files_are_read_once_and_the_copy_takes_over_when_the_first_goes(cast):
    first, copy = cast.add({"a.txt": "One rule.", "b.txt": "One rule."})
    assert copy.copy_of == first
    assert texts(cast.manager) == ["One rule."]
    document_remove(member=cast.manager, document=first)
    drain(strict=True)
    assert [passage.file for passage in visible_passages(cast.manager, superseded=True)] == ["b.txt"]


def test_a_file_that_cannot_be_read_says_why_and_stops_no_other(cast):
    broken, fine = cast.add({"broken.xlsx": b"PK\x03\x04\x00\x00 not a workbook", "fine.txt": "Fine."})
    assert (broken.stage, fine.stage) == ("failed", "read")
    assert broken.notes


def test_litter_is_passed_over(cast):
    assert cast.add({"desk/~$Budget.xlsx": "lock", "desk/.DS_Store": "x"}) == [None, None]


def test_limits_are_refused_by_name(cast, settings):
    settings.MAX_FILES = settings.MAX_FILE_MB = 1
    with pytest.raises(Problem, match="limit is 1 MB"):
        cast.add({"big.txt": b"x" * 2**21})
    cast.add({"a.txt": "A."})
    cast.add({"a.txt": "A new version needs no room."})
    with pytest.raises(Problem, match="limit is 1 files"):
        cast.add({"b.txt": "B."})


def test_an_archive_is_unpacked_as_deep_as_the_limit(cast, settings):
    settings.MAX_NESTING = 1
    cast.add({"all.zip": zipped({"desk/a.txt": "Outer.", "more.zip": zipped({"b.txt": "Inner."})})})
    assert "Outer." in texts(cast.manager)
    assert "Inner." not in texts(cast.manager)
    assert "archives deep" in cast.workspace.documents.get(path="all.zip/more.zip").notes[0]


def test_an_original_with_a_secret_is_kept_from_reviewers_even_inside_an_archive(cast):
    archive, plain = cast.add({"all.zip": zipped({"run.py": 'password = "Tr0ub4dor&3x"\n'}), "plain.txt": "Hello."})
    assert may_download(cast.leaver, archive)
    assert not may_download(cast.reviewer, archive)
    assert may_download(cast.successor, plain)


def test_only_quotes_that_a_file_holds_become_evidence(cast):
    cast.add({"notes.txt": "Rent is due on the 3rd."})
    real, invented = (Quote(file="notes.txt", locator="line 1", quote=words) for words in ("due on the 3rd", "the 4th"))
    assert [found.quote for found in Anchors(cast.workspace).evidence([real, invented])] == ["due on the 3rd"]


@given(st.text(alphabet="./\\:aC \n\0\u202e") | st.text())
def test_no_path_can_climb_out_or_hide_characters(name):
    path = clean_path(name)
    assert path
    assert not path.startswith("/")
    assert ".." not in path.split("/")
    assert not set(path) & set("\\\n\0\u202e")
