"""The package as a language model writes it. Code sets every label, and people's words stay as they were spoken."""

from offboarding.package.content import Entry
from offboarding.package.sources import Sources
from offboarding.package.writing.prompted import filing, opening, runbooks, warnings


class PromptedWriter:
    def file_answers(self, sources: Sources, answers: list[Entry]) -> list[Entry]:
        return filing.filed(sources, answers)

    def runbooks(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        return runbooks.runbook_entries(sources, entries)

    def warnings(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        return warnings.warning_entries(sources, entries)

    def opening(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        return opening.opening_entries(sources, entries)
