"""Answering "How do I do the payroll?" with the section that is headed Payroll, where no one sentence would do."""

from pathlib import PurePosixPath

from core.access import Member, visible_passages
from core.evidence import cite
from core.evidence.corrections import Corrections
from core.language.composing import shortened
from core.language.quotes import squeeze
from core.language.terms import terms
from core.models import Passage
from qa.ask.answering.question import Asked, Sought
from qa.ask.answering.shapes import SAYS_NOTHING_OF_HOW, is_placeholder
from qa.ask.answering.types import MAX_ANSWER, Answer, Outcome

GENERAL = SAYS_NOTHING_OF_HOW | set(terms("procedure process checklist sop run carry out handle deal work"))
STEPS = ("paragraph", "list item")
MOST_PASSAGES = 5
SHORTEST = 8  # Words. Less is a note that the section is still to be written.


def written_procedure(member: Member, asked: Asked, found: list[Passage], corrections: Corrections) -> Answer | None:
    duty = set(asked.terms) - GENERAL
    if asked.sought is not Sought.METHOD or not duty:
        return None
    steps = [passage for passage in found if passage.kind in STEPS and passage.document_id]
    headed = next((passage for passage in steps if _subject(passage.heading) == duty), None)
    named = next((passage for passage in steps if _subject(PurePosixPath(passage.file).stem) == duty), None)
    if not (first := named or headed):
        return None
    in_the_file = visible_passages(member).filter(document=first.document_id, kind__in=STEPS).order_by("ordinal")
    # A file about the one duty opens with its title and a preamble. The steps are its first list.
    opening = (in_the_file.filter(kind="list item").first() or in_the_file[0]) if named else first
    section = list(in_the_file.filter(heading=opening.heading)[:MOST_PASSAGES])
    text = "\n".join(squeeze(line) for passage in section for line in corrections.as_corrected(passage).splitlines())
    if len(text.split()) < SHORTEST or is_placeholder(Sought.REASON, text):
        return None
    source = shortened(PurePosixPath(first.file).name, 60)
    lead = f"{source}, under “{shortened(opening.heading, 60)}”:" if opening.heading else f"{source}:"
    evidence = [quoted for passage in corrections.ahead_of(section) if (quoted := cite(passage))]
    return Answer(outcome=Outcome.ANSWERED, text=shortened(f"{lead}\n{text}", MAX_ANSWER), evidence=evidence)


def _subject(title: str) -> set[str]:
    return {term for term in terms(title) if term.isalpha()} - GENERAL
