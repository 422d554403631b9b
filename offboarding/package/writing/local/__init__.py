"""The package as the analysers write it: by choosing, ordering and quoting, never by paraphrase."""

from offboarding.package.content import Entry
from offboarding.package.sources import Sources
from offboarding.package.writing.local import calendar, notes, opening, people, procedures
from offboarding.package.writing.local.prose import Prose


class LocalWriter:
    def file_answers(self, sources: Sources, answers: list[Entry]) -> list[Entry]:
        return answers  # They come filed by the kind of question that they answer.

    def from_files(self, sources: Sources, answers: list[Entry]) -> list[Entry]:
        """Each part takes its sentences in turn, and leaves the rest for the next."""
        prose = Prose(sources)
        steps = procedures.procedure_entries(prose)
        dates = calendar.calendar_entries(prose, steps, answers)
        prose.set_aside(answers)
        others = [*notes.scope(prose), *people.people_entries(prose, steps), *notes.note_entries(prose)]
        return [*steps, *procedures.described_entries(prose, steps), *dates, *others]

    def opening(self, sources: Sources, entries: list[Entry]) -> list[Entry]:
        return opening.opening_entries(sources, entries)
