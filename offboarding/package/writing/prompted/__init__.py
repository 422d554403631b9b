"""The package as a language model writes it. Code sets every label, and people's words stay as they were spoken."""

from offboarding.package.content import Entry
from offboarding.package.sources import Sources
from offboarding.package.writing.prompted import filing, opening, working_notes


class PromptedWriter:
    def file_answers(self, sources: Sources, answers: list[Entry]) -> list[Entry]:
        return filing.filed(sources, answers)

    def from_files(self, sources: Sources, written: list[Entry]) -> list[Entry]:
        return working_notes.entries_from_files(sources, written)

    def opening(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        return opening.opening_entries(sources, entries)
