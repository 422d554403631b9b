"""The duties that a package describes, and the five things that a successor must know about each."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from core.language.timing import without_timing
from core.models import Workspace
from offboarding.dry_run.models import Probe
from offboarding.package.content import OTHER_WORK, RECURRING, Entry, Part, within
from offboarding.package.writing.entry_text import INSTRUCTION, duty_of, in_passing, says_the_same

Aspect = Probe.Aspect
MOST_DUTIES = 12
WORDS_IN_A_NAME = 12


@dataclass(frozen=True)
class Duty:
    name: str  # "Weekly stock report", or an action: "Send the stock report".
    entries: list[Entry]

    @property
    def is_action(self) -> bool:
        return bool(INSTRUCTION.match(self.name))


# For each duty, a question about each aspect.
Questioner = Callable[[Workspace, list[Duty]], list[dict[Aspect, str]]]


def duties_in(entries: list[Entry]) -> list[Duty]:
    duties: list[Duty] = []
    for duty in _candidates(entries):
        if not any(says_the_same(duty.name, other.name) for other in duties):
            duties.append(duty)
    return duties[:MOST_DUTIES]


def _candidates(entries: list[Entry]) -> Iterator[Duty]:
    """Each written procedure, then each recurring duty that has none."""
    steps = [entry for entry in within(entries, Part.HOW_TO) if entry.topic not in ("", OTHER_WORK)]
    for name in filter(None, dict.fromkeys(duty_of(step.topic) for step in steps)):
        yield Duty(name, [step for step in steps if duty_of(step.topic) == name])
    recurring = [entry for entry in entries if entry.topic == RECURRING and entry.category and not entry.see]
    for entry in sorted(recurring, key=lambda entry: not entry.speaker):
        if name := _name_in(entry.text):
            yield Duty(name, [entry])


def _name_in(text: str) -> str:
    """The first clause without its timing, where that reads as a name or an action."""
    clause = re.split(r"[,;]| \d\d?:\d\d|\. ", without_timing(text).rpartition(": ")[2])[0].strip(" .")
    clause = re.sub(r"^(?:I|we|you)(?: also| have to| need to| must)? ", "", clause, flags=re.IGNORECASE)
    is_statement = re.search(r"\b(?:is|are|was|were|has|have|go|goes)\b", clause) and not INSTRUCTION.match(clause)
    return "" if is_statement or clause.count(" ") >= WORDS_IN_A_NAME else clause[:1].upper() + clause[1:]


def local_questions(workspace: Workspace, duties: list[Duty]) -> list[dict[Aspect, str]]:
    return [_about_an_action(duty.name) if duty.is_action else _about_a_task(duty.name) for duty in duties]


def _about_an_action(name: str) -> dict[Aspect, str]:
    action = name[0].lower() + name[1:]
    return {
        Aspect.WHEN: f"When do I {action}?",
        Aspect.INPUT: f"Which files or data do I need to {action}?",
        Aspect.STEPS: f"How do I {action}?",
        Aspect.RECIPIENT: f"Who receives the result when I {action}?",
        Aspect.FAILURE: f"What do I do if it goes wrong when I {action}?",
    }


def _about_a_task(name: str) -> dict[Aspect, str]:
    opening = "the work of" if re.match(r"\w+ing (?:the|an?|our) ", name) else "the"
    task = f"{opening} {in_passing(name).removeprefix('the ')}"
    return {
        Aspect.WHEN: f"When do I do {task}?",
        Aspect.INPUT: f"Where does the data for {task} come from?",
        Aspect.STEPS: f"How do I do {task}?",
        Aspect.RECIPIENT: f"Who receives {task}?",
        Aspect.FAILURE: f"What do I do if something goes wrong with {task}?",
    }
