"""The steps of writing that a language model can add to. The job map, the answers and the unknowns need none."""

from typing import Protocol

from offboarding.package.content import Entry
from offboarding.package.sources import Sources


class Writer(Protocol):
    """The last three are given the entries as reviewers have left them, so they repeat nothing that was taken out."""

    def file_answers(self, sources: Sources, answers: list[Entry]) -> list[Entry]:
        """The same entries, each with its heading, category and place. People's words stay as they are."""

    def runbooks(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        """What the runbooks lack. Any of their own entries that it includes are put in the order given."""

    def warnings(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        """Risks and rules that no single answer states."""

    def opening(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        """What the job is for."""
