"""A revision as one member reads it. The page and every export are drawn from this."""

from collections.abc import Callable
from itertools import groupby

from django.utils.safestring import SafeString

from core.access import Member
from core.evidence import Evidence
from core.evidence.citations import Citation, Citations
from core.evidence.scenes import screenshots_of
from core.evidence.sight import Sight
from core.evidence.trust import Claim, Label
from core.language.terms import terms
from offboarding.package.content import Entry, Part, within
from offboarding.package.continuity import still_published
from offboarding.package.models import Revision, Thread
from offboarding.package.outline import Link, Statement, sections_of
from offboarding.package.standing import Standing, checks_of

CITATIONS_SHOWN = 4
REMOVED_SINCE = "Removed since: successors no longer see it"


class Layout:
    """`search` and `only` narrow it to the entries that match, and `duty` to the runbook with that key.

    It costs the same few queries at any size.
    """

    def __init__(self, member: Member, revision: Revision, *, search: str = "", only: str = "", duty: str = "") -> None:
        self.member, self.revision, self.handover = member, revision, revision.handover
        self.particulars = revision.particulars
        self.standing = Standing(member, revision.content.entries)
        amendments = list(self.handover.amendments.all())
        public = still_published(revision, amendments) if revision.is_published else revision.content.entries
        self._public_keys = {entry.key for entry in public}
        entries = revision.content.entries if member.is_team else public
        self.entries = [entry for entry in entries if self.standing.may_show(entry)]
        self.is_cut = revision.content.is_cut or len(self.entries) < len(revision.content.entries)
        self.duty = next((entry for entry in within(self.entries, Part.HOW_TO) if entry.key == duty), None)
        if self.duty:
            self.entries = [entry for entry in within(self.entries, Part.HOW_TO) if entry.topic == self.duty.topic]
        self.citations = Citations(Sight(member))
        self._by_key = {entry.key: entry for entry in self.entries}
        self._amendments = [a for a in amendments if not revision.published_at or a.created_at <= revision.published_at]
        threads = self.handover.threads.select_related("question").prefetch_related("comments")
        self.threads = list(threads) if member.is_team else []
        self.statements = {entry.key: self._statement(entry) for part in Part for entry in within(self.entries, part)}
        self._number_the_steps()
        self._find_the_screenshots()
        self._fill_the_echoes()
        shown = [statement for statement in self.statements.values() if self._matches(statement, search, only)]
        self.shown = len(shown)
        self.sections = list(sections_of(shown))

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
        is_a_pointer = bool(entry.see) and not entry.category and entry.part != Part.CONTRADICTIONS
        is_linked = is_a_pointer and (self.revision.content.is_from_the_map or entry.part == Part.FAQ)
        leads_to = entry.see[0] if is_linked and entry.see[0] in self._by_key else ""
        is_a_hole = entry.is_unknown and bool(entry.row) and not entry.context and entry.key.startswith("unknown-")
        cited = [] if is_a_hole or (is_linked and not entry.edited_by) else self.cited(entry)
        return Statement(
            entry=entry,
            context_citations=self.citations.number(self.cited(entry.context)[:CITATIONS_SHOWN]),
            citations=self.citations.number(cited[:CITATIONS_SHOWN]),
            links=list({link.text: link for target in entry.see if (link := self._link(entry, target))}.values()),
            flags=flags if entry.key in self._public_keys else [*flags, REMOVED_SINCE],
            confirmed_by=confirmed_by,
            check_by=check_by,
            leads_to=leads_to,
            leaver=self.particulars.leaver_name,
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

    def _fill_the_echoes(self) -> None:
        """The FAQ holds answers. Where one is edited or removed, there is no second copy to go stale."""
        for statement in self.statements.values():
            if statement.entry.is_echo or statement.entry.part == Part.FAQ:
                target = self.statements.get(statement.leads_to)
                statement.echo = target and (target if target.entry.text or not target.echo else target.echo)

    def _number_the_steps(self) -> None:
        for _, statements in groupby(self.statements.values(), lambda each: (each.entry.part, each.entry.topic)):
            steps = [statement for statement in statements if statement.entry.is_step]
            for number, statement in enumerate(steps if len(steps) > 1 else [], 1):
                statement.step = number

    def _find_the_screenshots(self) -> None:
        steps = [
            each for each in self.statements.values() if each.entry.is_step and each.entry.details and each.citations
        ]
        found = screenshots_of(step.citations[0].evidence for step in steps)
        for step in steps:
            step.screenshot = found.get(step.citations[0].evidence.passage)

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
        echoed = statement.echo.entry.text if statement.echo else ""
        found = terms(f"{entry.part.heading} {entry.topic} {entry.title} {entry.wording} {echoed}") if search else []
        return all(any(word.startswith(wanted) for word in found) for wanted in terms(search))
