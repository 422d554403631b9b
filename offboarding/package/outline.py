"""A revision's statements in their sections, chapters, topics and groups."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from django.utils.text import slugify

from core.evidence.citations import Citation
from core.evidence.scenes import Screenshot
from core.evidence.trust import Label
from core.language.composing import clipped
from offboarding.job.fields import label_of
from offboarding.job.models import Kind
from offboarding.package.content import SECTIONS, Entry, Part, key_of
from offboarding.package.models import Thread

IN_COLUMNS = (Part.FIRST_DAYS, Part.MEET, Part.CALENDAR, Part.PEOPLE)
BY_DATE = (Part.FIRST_DAYS, Part.CALENDAR)
KINDS = {Part.PEOPLE: Kind.PERSON, Part.SYSTEMS: Kind.ACCESS, Part.OPEN_ITEMS: Kind.OPEN_ITEM}


@dataclass(frozen=True)
class Link:
    anchor: str
    text: str


@dataclass
class Statement:
    entry: Entry
    citations: list[Citation]
    context_citations: list[Citation]
    links: list[Link]
    flags: list[str]
    confirmed_by: list[str]
    check_by: date | None
    change: str = ""  # "New" or "Changed", for the team.
    leaver: str = ""
    leads_to: str = ""  # The key of the entry that it only points to.
    echo: "Statement | None" = None  # That entry, where its words are shown here too.
    step: int = 0
    screenshot: Screenshot | None = None
    threads: list[Thread] = field(default_factory=list)

    @property
    def anchor(self) -> str:
        return f"entry-{self.entry.key}"

    @property
    def short_name(self) -> str:
        return clipped(self.entry.title or self.entry.text, most=60)

    @property
    def stop_after_links(self) -> str:
        """A link that is a question ends the sentence by itself."""
        return "" if self.links[-1].text.endswith(("?", "!", ".", "…")) else "."

    @property
    def words(self) -> str:
        """Quotation marks go only round a person's own words."""
        entry = self.entry
        return f"“{entry.text}”" if entry.speaker and entry.text and not entry.was_chosen else entry.text

    @property
    def lead(self) -> str:
        """What it is about, where its group's title does not say."""
        entry = self.entry
        if entry.field and entry.part in KINDS:
            return label_of(entry.field, KINDS[entry.part])
        return entry.title if entry.field else ""

    @property
    def mark(self) -> str:
        """Only the exceptions. The files' words and the leaver's need none, and nor does a signpost."""
        entry = self.entry
        if entry.unsupported:
            return "Assumed: its quote was not found"
        if entry.edited_by:
            return f"Edited by {entry.edited_by}"
        if entry.is_title and entry.label == Label.ASSUMED:
            return "Assumed: nobody has confirmed it"
        is_named = entry.speaker and not (self.leads_to or entry.is_title)
        if is_named and (entry.speaker != self.leaver or entry.was_chosen):
            return f"{'Chosen' if entry.was_chosen else 'Said'} by {entry.speaker}"
        is_signpost = entry.part in (Part.ABSTRACT, Part.FIRST_WEEK) and not entry.paraphrased
        is_plain = is_signpost or entry.part == Part.UNKNOWNS or (self.leads_to and entry.part != Part.DUTIES)
        return "" if is_plain or entry.label in (Label.FILE_SAYS, Label.USER_SAID) else str(Label(entry.label).label)

    @property
    def remarks(self) -> list[str]:
        """All that stands beside it, on paper."""
        confirmed = [f"Confirmed by {' and '.join(self.confirmed_by)}"] if self.confirmed_by else []
        return list(filter(None, [self.mark, *confirmed, *self.flags]))

    @property
    def shown_links(self) -> list[Link]:
        return [] if self.leads_to else self.links

    @property
    def text_leads_to(self) -> str:
        """A pointer is followed by its title, or by its text where the title is a date."""
        return self.leads_to if self.entry.part in BY_DATE or not self.entry.title else ""

    @property
    def review_key(self) -> str:
        return self.leads_to if self.entry.is_derived or self.echo else self.entry.key

    @property
    def open_threads(self) -> list[Thread]:
        return [thread for thread in self.threads if not thread.resolved_by]


@dataclass
class Group:
    """Statements under one title."""

    title: str
    statements: list[Statement]
    head: Statement | None = None  # The title itself, where it is a row's.
    is_a_field: bool = False

    @property
    def step(self) -> int:
        return self.statements[0].step if self.statements and not self.is_a_field else 0

    @property
    def leads_to(self) -> str:
        first = next(iter(self.statements), None)
        return first.leads_to if first and not first.text_leads_to else ""


@dataclass
class Topic:
    heading: str
    anchor: str
    groups: list[Group]
    head: Statement | None = None  # The heading itself, where it is a duty's.

    @property
    def is_of_rows(self) -> bool:
        return any(group.is_a_field or group.head for group in self.groups)

    @property
    def columns(self) -> list[str]:
        """Where it is a table, the headings after the first."""
        entries = [statement.entry for group in self.groups for statement in group.statements]
        shapes = {tuple(column for column, _ in entry.cells) for entry in entries}
        return list(shapes.pop()) if len(shapes) == 1 else []


@dataclass
class Chapter:
    part: Part
    heading: str  # Empty where it is the whole of its section.
    topics: list[Topic]

    @property
    def in_columns(self) -> bool:
        return self.part in IN_COLUMNS

    @property
    def runbooks(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.head]


@dataclass
class Section:
    heading: str
    chapters: list[Chapter]

    @property
    def anchor(self) -> str:
        return f"section-{slugify(self.heading)}"


def sections_of(statements: list[Statement]) -> Iterator[Section]:
    for heading, parts in SECTIONS.items():
        chapters = [
            Chapter(part, part.heading if len(parts) > 1 else "", topics)
            for part in parts
            if (topics := _topics(part, [each for each in statements if each.entry.part == part]))
        ]
        if chapters:
            yield Section(heading, chapters)


def _topics(part: Part, statements: list[Statement]) -> list[Topic]:
    by_topic: dict[str, list[Statement]] = {"": []}
    for statement in statements:
        by_topic.setdefault(statement.entry.topic, []).append(statement)
    return [_topic(part, name, found) for name, found in by_topic.items() if found]


def _topic(part: Part, name: str, statements: list[Statement]) -> Topic:
    head = next((each for each in statements if each.entry.is_title), None) if part == Part.HOW_TO else None
    return Topic(name, f"topic-{key_of(part, name)}", _groups([each for each in statements if each is not head]), head)


def _groups(statements: list[Statement]) -> list[Group]:
    groups: list[Group] = []
    for statement in statements:
        entry, last = statement.entry, groups[-1] if groups else None
        is_a_field = entry.part == Part.HOW_TO and bool(entry.field)
        title = label_of(entry.field) or "Still unknown" if is_a_field else entry.title
        if entry.is_title:
            groups.append(Group(entry.text, [], statement, is_a_field))
        elif last and (last.title == title != "" or any(s.entry.key == entry.follows for s in last.statements[:1])):
            last.statements.append(statement)
        else:
            groups.append(Group(title, [statement], None, is_a_field))
    return groups
