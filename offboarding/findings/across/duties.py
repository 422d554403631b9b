"""One duty with two owners, or with two dates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

from core.language.composing import capitalised, file_name, quoted, shared_phrase
from core.language.names import NAME_WORD
from core.language.quantities import CalendarPart, periods, periods_differ
from core.language.roles import JOB
from core.language.terms import terms
from offboarding.findings import kinds
from offboarding.findings.across.conflicts import GENERAL, likely_pairs
from offboarding.findings.types import FileAudit, Finding, Sentence

CAPITALISED = rf"{NAME_WORD}(?:(?: and| of)? {NAME_WORD}){{0,3}}"
NAME = rf"(?:the {CAPITALISED}, (?=[A-Z]))?(?P<who>(?:[Tt]he )?{CAPITALISED})"
ROLE = re.compile(rf"^the |\b(?:{JOB}|team)\b", re.I)
OWNERS = [
    re.compile(pattern)
    for pattern in (
        rf"\b(?:is|are) (?:\w+ed|made|done|run|sent|kept|written|drawn up)(?: and \w+)? by {NAME}",
        rf"\b(?:responsibility of|(?:rests|sits|lies) with|(?:is|are) down to|falls to) {NAME}",
        rf"\b(?:Owner|Who(?: does it)?|Responsible|Done by): {NAME}",
        rf"^{NAME} (?:does|owns|runs|handles|prepares|files|submits|completes|signs|approves|looks after"
        r"|is responsible for)\b",
    )
]
DUE = re.compile(r"\b(?:due|deadline|closes?|expires?|renews?|no later than|must \w+(?: \w+){0,5} by)\b|\bWhen:", re.I)
MOVED = re.compile(
    r"\b(?:(?:was|were)(?! noted)|used to|moved|extended|postponed|brought forward|instead|takes over|absence)\b", re.I
)
NOT_THE_DUTY = GENERAL | set(
    terms("made done responsibility responsible owner job task action due deadline goes noted")
)
FEWEST_SHARED, OVERLAP = 3, 0.6
SAME_ROUND_DAYS = 75  # Dates further apart are more likely two rounds of one duty.


@dataclass(frozen=True)
class Assignment:
    """A sentence gives a duty to somebody, or to a day."""

    kind: Literal["owner", "date"]
    value: str
    sentence: Sentence
    duty: frozenset[str]
    day: CalendarPart | None = None

    @property
    def names(self) -> set[str]:
        """The places and customers that narrow the duty."""
        running_text = self.sentence.text.replace(self.value, "") if self.sentence.source != "row" else ""
        return set(terms(" ".join(re.findall(r"(?<=\S )[A-Z]\w+", running_text))))


def rival_assignments(audits: list[FileAudit]) -> Iterator[Finding]:
    # A workbook's rows are records, each with an owner and a date of its own.
    written = (s for audit in audits if audit.kind != "workbook" for s in audit.sentences if s.source != "comment")
    assignments = [found for sentence in written for found in _assignments(sentence)]
    pairs = likely_pairs({(each.kind, term) for term in each.duty} for each in assignments)
    seen = set()
    for a, b in ((assignments[one], assignments[other]) for one, other in pairs):
        if (values := frozenset((a.value, b.value))) not in seen and _same_duty(a, b) and _differ(a, b):
            seen.add(values)
            yield _finding(a, b)


def _assignments(sentence: Sentence) -> Iterator[Assignment]:
    text = sentence.text

    def duty(value: str) -> frozenset[str]:
        return frozenset(term for term in terms(text.replace(value, " ")) if term.isalpha()) - NOT_THE_DUTY

    if MOVED.search(text):
        return
    owner = next((found["who"] for pattern in OWNERS if (found := pattern.search(text))), "")
    if terms(owner) and not periods(owner):
        yield Assignment("owner", owner, sentence, duty(owner))
    if DUE.search(text) and len(days := periods(text)) == 1 and (when := days[0].when) and when.month and when.day:
        yield Assignment("date", days[0].text, sentence, duty(days[0].text), when)


def _same_duty(a: Assignment, b: Assignment) -> bool:
    if a.sentence.quote.file == b.sentence.quote.file or (a.names - b.duty and b.names - a.duty):
        return False
    if a.kind == "owner" and periods_differ(a.sentence.text, b.sentence.text):
        return False
    # A letter from a funder does not repeat the funder's name, which is in the file's.
    ours, theirs = (one.duty | other.names & set(terms(one.sentence.quote.file)) for one, other in ((a, b), (b, a)))
    shared, fewest = len(ours & theirs), min(len(ours), len(theirs))
    return shared >= max(FEWEST_SHARED, OVERLAP * fewest) or 1 < shared == fewest


def _differ(a: Assignment, b: Assignment) -> bool:
    if a.kind == "date":
        assert a.day and b.day
        year = a.day.year or b.day.year or date.today().year
        one, other = (date(day.year or year, day.month or 1, 1).toordinal() + (day.day or 0) for day in (a.day, b.day))
        return 0 < abs(one - other) <= SAME_ROUND_DAYS
    # A role and a name may well be one person.
    both_roles_or_both_names = bool(ROLE.search(a.value)) == bool(ROLE.search(b.value))
    ours, theirs = set(terms(a.value)), set(terms(b.value))
    return both_roles_or_both_names and not (ours <= theirs | b.duty or theirs <= ours | a.duty)


def _finding(a: Assignment, b: Assignment) -> Finding:
    topic = shared_phrase(a.sentence.text, b.sentence.text)
    one, other = (re.sub(r"^The ", "the ", side.value) for side in (a, b))
    sides = [f"{file_name(s.sentence.quote.file)} says {quoted(s.sentence.text, s.value, most=120)}" for s in (a, b)]
    both = ", but ".join(sides)
    asking = f"Whose job is it: {one} or {other}?" if a.kind == "owner" else f"Which is right, {one} or {other}?"
    return Finding(
        kind=kinds.CONFLICT,
        key=f"{topic}:{min(one, other)}",
        summary=f"{both}.",
        subject=capitalised(f"{one} or {other}, in {file_name(a.sentence.quote.file)}"),
        value=f"{one} or {other}",
        evidence=[a.sentence.quote, b.sentence.quote],
        question=f"{both}. {asking}",
        need="conflict",
        stake=0.8,
    )
