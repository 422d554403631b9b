"""A removed file is gone, and an original that was not read whole is not handed out."""

import io
import zipfile

import pytest

from core import readers
from core.access import may_download, visible_documents
from core.documents.intake import document_add, document_remove
from core.jobs import drain
from offboarding.analysis import whole
from offboarding.review.amendments import entry_edit
from qa.ask.services import turn_ask
from tests.fixtures import client_for
from tests.offboarding.package.story import Story
from tests.security.successor import kept, places_holding, reach

NOTES = """\
# Narwhal orders

1. Open the narwhal book.
2. Send it on.

The narwhal rate of 4% was agreed by phone with Dave and never written down.
"""


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def after(monkeypatch, module, name, action):
    real = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given, **named: (real(*given, **named), action())[0])


def test_nothing_of_a_removed_file_is_kept_but_what_people_said_about_it(cast, settings):
    settings.MAX_COSTLY_PER_MINUTE = 10_000
    [document], story = cast.add({"notes.md": NOTES}), Story(cast)
    assert "Narwhal orders" in story.talk.past_discovery().start().text
    assert "narwhal rate" in story.talk.say("Last spring the book was lost, so I rebuilt it from the bank slips.").text
    story.talk.say("Dave agreed it with the bank because the loan was renewed.")
    story.talk.end()
    entry = story.entry("narwhal book")
    entry_edit(member=cast.reviewer, key=entry.key, text="Open the blue narwhal book.", seen=entry.digest)
    story.publish()
    turn_ask(member=cast.successor, question="Which book do I open?")
    drain(strict=True)

    document_remove(member=cast.manager, document=document)
    reached = reach(cast)
    assert places_holding("narwhal", reached) == []
    assert cast.url("qa:table") in places_holding("agreed it with the bank", reached)
    drain(strict=True)
    assert places_holding("narwhal", kept()) == []
    assert story.entry("agreed it with the bank").title == "About a file that was removed"


def test_a_zip_that_is_removed_while_it_is_read_leaves_nothing(cast, monkeypatch):
    document = document_add(member=cast.manager, path="all.zip", data=zipped({"notes.md": NOTES}))
    after(monkeypatch, readers, "read_isolated", lambda: document_remove(member=cast.manager, document=document))
    drain(strict=True)
    assert not visible_documents(cast.manager)
    assert places_holding("narwhal", kept()) == []


def test_what_a_running_analysis_writes_about_a_removed_file_is_erased_too(cast, monkeypatch):
    document = document_add(member=cast.manager, path="notes.md", data=NOTES.encode())
    after(monkeypatch, whole, "reconcile", lambda: document_remove(member=cast.manager, document=document))
    drain(strict=True)
    assert places_holding("narwhal", kept()) == []


def test_removing_one_of_two_identical_files_keeps_the_other_whole(cast):
    first, second = cast.add({"notes.md": NOTES, "again/notes.md": NOTES})
    document_remove(member=cast.manager, document=first)
    drain(strict=True)
    assert client_for(cast.successor).get(cast.url("viewer:download", second.pk)).getvalue() == NOTES.encode()


@pytest.mark.parametrize(
    ("name", "data", "is_handed_out"),
    [
        ("notes.md", NOTES, True),
        ("clean.zip", zipped({"notes.md": NOTES}), True),
        ("broken.xlsx", b"PK\x03\x04 password: hunter2-Xk9", False),
        ("repo.zip", zipped({"notes.md": NOTES, ".git/config": "url = https://lee:hunter2@example.com/a"}), False),
        ("holds.zip", zipped({"notes.md": NOTES, "broken.xlsx": "PK\x03\x04 password: hunter2-Xk9"}), False),
    ],
    ids=lambda value: value if str(value).endswith(("md", "zip", "xlsx")) else "",
)
def test_only_an_original_that_was_read_whole_goes_to_a_successor(cast, name, data, is_handed_out):
    [document] = cast.add({name: data})
    address = cast.url("viewer:download", document.pk)
    assert client_for(cast.successor).get(address).status_code == (200 if is_handed_out else 403)
    assert client_for(cast.leaver).get(address).status_code == 200


def test_a_zip_is_no_way_to_a_file_that_was_removed_from_it(cast):
    [archive] = cast.add({"all.zip": zipped({"notes.md": NOTES, "other.txt": "The gate is green."})})
    document_remove(member=cast.manager, document=archive.contents.get(path="all.zip/notes.md"))
    assert not may_download(cast.successor, archive)
