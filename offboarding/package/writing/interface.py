"""The steps of writing that a language model can add to. The job map, the answers and the unknowns need none."""

from typing import Protocol

from offboarding.package.content import Entry
from offboarding.package.sources import Sources


class Writer(Protocol):
    def file_answers(self, sources: Sources, answers: list[Entry]) -> list[Entry]:
        """The same entries, each with its heading, category and place. People's words stay as they are."""

    def from_files(self, sources: Sources, written: list[Entry]) -> list[Entry]:
        """What the files hold and the map and the answers do not."""

    def opening(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        """What the job is for."""
