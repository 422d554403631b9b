"""A revision as one member reads it. The page and every export are drawn from this."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby

from django.utils.safestring import SafeString
from django.utils.text import slugify

from core.access import Member
from core.evidence import Evidence
from core.evidence.citations import Citation, Citations
from core.evidence.sight import Sight
from core.evidence.trust import Claim, Label
from core.language.composing import clipped
from core.language.terms import terms
from offboarding.package.content import SECTIONS, Entry, Part, key_of, within
from offboarding.package.continuity import still_published
from offboarding.package.models import Revision, Thread
from offboarding.package.standing import Standing, checks_of

CITATIONS_SHOWN = 4
REMOVED_SINCE = "Removed since: successors no longer see it"
IN_COLUMNS = (Part.CALENDAR, Part.PEOPLE)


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
    answered_by: str = ""  # For a question in the FAQ whose answer is elsewhere.
    step: int = 0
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
    def trust(self) -> str:
        """The label in words, naming the person where there is one."""
        entry = self.entry
        if entry.unsupported:
            return "Assumed: its quote was not found"
        if entry.label == Label.USER_SAID and (entry.edited_by or entry.speaker):
            return f"Edited by {entry.edited_by}" if entry.edited_by else f"Said by {entry.speaker}"
        return f"Answered by {self.answered_by}" if self.answered_by else str(Label(entry.label).label)

    @property
    def is_signpost(self) -> bool:
        """The package's own guidance, drawn from its other entries."""
        return self.entry.part in (Part.ABSTRACT, Part.FIRST_WEEK) and self.entry.label == Label.ASSUMED

    @property
    def open_threads(self) -> list[Thread]:
        return [thread for thread in self.threads if not thread.resolved_by]


@dataclass
class Group:
    """Statements under one title."""

    title: str
    statements: list[Statement]

    @property
    def step(self) -> int:
        return self.statements[0].step


@dataclass
class Topic:
    heading: str
    anchor: str
    groups: list[Group]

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


@dataclass
class Section:
    heading: str
    chapters: list[Chapter]

    @property
    def anchor(self) -> str:
        return f"section-{slugify(self.heading)}"


class Layout:
    """`search` and `only` narrow it to the entries that match. It costs the same few queries at any size."""

    def __init__(self, member: Member, revision: Revision, *, search: str = "", only: str = "") -> None:
        self.member, self.revision, self.handover = member, revision, revision.handover
        self.particulars = revision.particulars
        self.standing = Standing(member, revision.content.entries)
        amendments = list(self.handover.amendments.all())
        public = still_published(revision, amendments) if revision.is_published else revision.content.entries
        self._public_keys = {entry.key for entry in public}
        entries = revision.content.entries if member.is_team else public
        self.entries = [entry for entry in entries if self.standing.may_show(entry)]
        self.is_cut = revision.content.is_cut or len(self.entries) < len(revision.content.entries)
        self.citations = Citations(Sight(member))
        self._by_key = {entry.key: entry for entry in self.entries}
        self._amendments = [a for a in amendments if not revision.published_at or a.created_at <= revision.published_at]
        threads = self.handover.threads.select_related("question").prefetch_related("comments")
        self.threads = list(threads) if member.is_team else []
        self.statements = {entry.key: self._statement(entry) for part in Part for entry in within(self.entries, part)}
        self._number_the_steps()
        shown = [statement for statement in self.statements.values() if self._matches(statement, search, only)]
        self.shown = len(shown)
        self.sections = list(_sections(shown))

    @property
    def title(self) -> str:
        return f"{self.particulars.role_title}: handover from {self.particulars.leaver_name}"

    @property
    def picture(self) -> SafeString:
        return SafeString(self.revision.content.picture)  # Drawn by our own template, which escaped the names.

    @property
    def sources(self) -> list[Citation]:
        return self.citations.used

    @property
    def stranded_threads(self) -> list[Thread]:
        """Open conversations about entries that have since left the package."""
        return [thread for thread in self.threads if not thread.resolved_by and thread.entry_key not in self._by_key]

    def cited(self, claim: Claim | None) -> list[Evidence]:
        return self.citations.sight.evidence(self.standing.cited_today(claim.evidence if claim else []))

    def _statement(self, entry: Entry) -> Statement:
        confirmed_by, check_by = checks_of(entry, self._amendments)
        flags = self.standing.flags(entry, check_by, is_published=self.revision.is_published)
        is_marked = self.member.is_team and not self.revision.is_published and entry.changed_in > self.revision.baseline
        answer = self._by_key.get(entry.see[0]) if entry.part == Part.FAQ and entry.see else None
        return Statement(
            entry=entry,
            context_citations=self.citations.number(self.cited(entry.context)[:CITATIONS_SHOWN]),
            citations=self.citations.number(self.cited(entry)[:CITATIONS_SHOWN]),
            links=list({link.text: link for target in entry.see if (link := self._link(entry, target))}.values()),
            flags=flags if entry.key in self._public_keys else [*flags, REMOVED_SINCE],
            confirmed_by=confirmed_by,
            check_by=check_by,
            answered_by=answer.edited_by or answer.speaker if answer and not entry.category else "",
            change=("New" if entry.added_in > self.revision.baseline else "Changed") if is_marked else "",
            threads=[thread for thread in self.threads if thread.entry_key == entry.key],
        )

    def _link(self, entry: Entry, target: str) -> Link | None:
        if target in tuple(Part):
            return Link(target, Part(target).heading) if within(self.entries, Part(target)) else None
        if not (other := self._by_key.get(target)):
            return None
        says_it_again = other.name == entry.title or entry.text.startswith(other.name) or len(other.name) > 70
        if says_it_again or other.follows or other.part == Part.CALENDAR:
            is_named_by_topic = other.part == Part.HOW_TO and other.topic not in ("", entry.text.rstrip("."))
            return Link(f"entry-{target}", other.topic if is_named_by_topic else other.part.heading)
        return Link(f"entry-{target}", other.name)

    def _number_the_steps(self) -> None:
        for _, statements in groupby(self.statements.values(), lambda each: (each.entry.part, each.entry.topic)):
            steps = [statement for statement in statements if statement.entry.is_step]
            for number, statement in enumerate(steps if len(steps) > 1 else [], 1):
                statement.step = number

    def _matches(self, statement: Statement, search: str, only: str) -> bool:
        entry = statement.entry
        filters: dict[str, Callable[[], object]] = {
            "mine": lambda: self.standing.is_attributed_to_member(entry),
            "changed": lambda: statement.change,
            "discussed": lambda: statement.open_threads,
            "flagged": lambda: statement.flags,
            "assumed": lambda: entry.label == Label.ASSUMED,
        }
        if only in filters and not filters[only]():
            return False
        found = terms(f"{entry.part.heading} {entry.topic} {entry.title} {entry.wording}") if search else []
        return all(any(word.startswith(wanted) for word in found) for wanted in terms(search))


def _sections(statements: list[Statement]) -> Iterator[Section]:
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
    return [Topic(name, f"topic-{key_of(part, name)}", _groups(found)) for name, found in by_topic.items() if found]


def _groups(statements: list[Statement]) -> list[Group]:
    groups: list[Group] = []
    for statement in statements:
        entry, last = statement.entry, groups[-1] if groups else None
        if last and (last.title == entry.title != "" or last.statements[0].entry.key == entry.follows):
            last.statements.append(statement)
        else:
            groups.append(Group(entry.title, [statement]))
    return groups
