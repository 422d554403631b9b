"""The steps of writing that need judgement. What must never be lost, such as the unknowns, is written outside them."""

from typing import Protocol

from offboarding.package.content import Entry
from offboarding.package.sources import Sources


class Writer(Protocol):
    def file_answers(self, sources: Sources, answers: list[Entry]) -> list[Entry]:
        """The same entries, each with its heading, category and place. People's words stay as they are."""

    def from_files(self, sources: Sources, answers: list[Entry]) -> list[Entry]:
        """The duties, steps, rules, people, systems and pitfalls that the files hold and the answers do not."""

    def opening(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        """The abstract, the job in outline and the first week."""
