import pytest

from core.access import Member
from core.documents.intake import document_add
from core.evidence.spoken import words_record
from core.jobs import drain
from core.models import Passage, Workspace
from core.workspaces.services import workspace_create


class Shelf:
    """A workspace with no leaver, so that adding a file starts no analysis."""

    def __init__(self):
        self.member = workspace_create(user=None, name="Shelf", kind=Workspace.Kind.COLLECTION)
        self.workspace = self.member.workspace
        self.successor = Member(None, self.workspace, frozenset(["successor"]))

    def add(self, files):
        for path, data in files.items():
            document_add(member=self.member, path=path, data=data.encode() if isinstance(data, str) else data)
        drain(strict=True)
        return self

    def say(self, author, question, text, **options):
        origin, source = Passage.Origin.ANSWER, f"Q&A answer by {author}"
        spoken = {"text": text, "question": question, "author": author, "source": source, "locator": "today"}
        passage = words_record(member=self.member, origin=origin, **spoken, **options)
        drain(strict=True)
        return passage


@pytest.fixture
def new_shelf(db):
    return Shelf


@pytest.fixture
def shelf(new_shelf):
    return new_shelf()
