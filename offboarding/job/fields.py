"""The fields of each kind of row. One with a question matters: while it is empty, it is a hole."""

from typing import NamedTuple

from core.errors import Problem
from offboarding.job.models import Kind


class Field(NamedTuple):
    name: str
    label: str
    question: str = ""  # The row's title goes in its braces.
    need: str = "reason"
    turn: int = 0  # Holes are asked about from the lowest.


SCHEDULE, STEPS, NOTES, DATE, TITLE = "schedule", "steps", "notes", "date", "title"
TRAPS, STORY, CONTACT = "traps", "story", "contact"
NAMES = ("inputs", "files", "systems", "people", "outputs")  # These hold names, and the rest hold sentences.
FIELDS: dict[str, tuple[Field, ...]] = {
    Kind.DUTY: (
        Field(SCHEDULE, "When", "When is “{}” due, or what sets it off?", "deadline", 1),
        Field("delivers", "For whom", "Who is waiting for “{}”, and what do they get?", "person", 7),
        Field("inputs", "What you need"),
        Field("files", "Files"),
        Field("systems", "Systems"),
        Field("people", "People involved"),
        Field("outputs", "What it produces"),
        Field(STEPS, "Steps", "How do you do “{}”? Give the steps in order, one to a line.", "steps", 3),
        Field("check", "How to tell that it is right", "How can you tell that “{}” has come out right?", "risk", 6),
        Field(TRAPS, "What a newcomer gets wrong", "What would a newcomer get wrong in “{}”?", "risk", 4),
        Field(
            STORY,
            "The last time it went wrong",
            "Think of the last time that “{}” went wrong. What happened, and how did you put it right?",
            "risk",
            2,
        ),
        Field(CONTACT, "Who to ring", "Who do you ring when “{}” gets stuck, and what for?", "person", 5),
        Field(NOTES, "Reasons and notes"),
    ),
    Kind.PERSON: (
        Field("role", "Role"),
        Field("purpose", "What to go to them for", "What would your successor go to {} for?", "person"),
        Field("reach", "How to reach them"),
    ),
    Kind.ACCESS: (
        Field("purpose", "What it is for"),
        Field("holder", "Who holds it"),
        Field("grantor", "Who grants it", "Who can give your successor access to “{}”? Leave out passwords.", "access"),
    ),
    Kind.OPEN_ITEM: (
        Field("state", "Where it stands"),
        Field("next_step", "Next step", "What is the next step on “{}”, and by when?", "in_progress"),
        Field(DATE, "Date"),
    ),
}
HEADINGS = {Kind.DUTY: "Duties", Kind.PERSON: "People", Kind.ACCESS: "Access", Kind.OPEN_ITEM: "Open items"}
NOUNS = {Kind.DUTY: "a duty", Kind.PERSON: "a person", Kind.ACCESS: "an account or key", Kind.OPEN_ITEM: "an open item"}


def field_of(kind: str, name: str) -> Field:
    if found := next((field for field in FIELDS[kind] if field.name == name), None):
        return found
    raise Problem("This row has no such field. Reload the page.")


def label_of(name: str, kind: str = Kind.DUTY) -> str:
    return next((field.label for field in FIELDS[kind] if field.name == name), "")


# For prompts.
FIELDS_IN_WORDS = "\n".join(
    f"{kind}: {', '.join(f'{field.name} ({field.label.lower()})' for field in fields)}"
    for kind, fields in FIELDS.items()
)
