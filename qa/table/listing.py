"""The table's rows: which questions a URL asks for, in what order, and what a member sees of each."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, When

from core.access import Member, visible_passages
from core.evidence.sight import Sight
from core.evidence.trust import Label
from core.models import name_of
from qa.ledger.permissions import may_answer
from qa.ledger.stamps import Value, stamp_of, values_of
from qa.ledger.visibility import answer_to, sees_answer, visible_questions
from qa.models import Origin, Priority, Question, Status
from qa.models.questions import ANSWERED

MOST_WORDS = 8
_KEPT = Q(deleted_at=None)
SHELVES = {
    "": ("All", _KEPT & ~Q(status__in=[Status.MERGED, Status.DEPRIORITIZED])),
    "open": ("Open", _KEPT & Q(status=Status.OPEN)),
    "answered": ("Answered", _KEPT & Q(status__in=ANSWERED)),
    "unknown": ("Still unknown", _KEPT & Q(status=Status.DEFERRED)),
    "aside": ("Set aside", _KEPT & Q(status=Status.DEPRIORITIZED)),
    "merged": ("Merged", _KEPT & Q(status=Status.MERGED)),
    # Analysis also retires questions that the files no longer raise. Those are not a person's to restore.
    "deleted": ("Deleted", ~_KEPT & Q(edited=True)),
}
SORTS = {
    "question": ["text"],
    "source": ["source"],
    "priority": ["priority", "-stake"],
    "assignee": ["unassigned", "assignee__first_name", "assignee__username"],
    "status": ["progress", "priority", "-stake"],
    "created": ["created_at"],
}
_TONES = {Status.OPEN: "info", Status.DEFERRED: "warn", **dict.fromkeys(ANSWERED, "good")}


@dataclass(frozen=True)
class Filters:
    """As they stand in the URL. A value that means nothing is ignored."""

    q: str = ""
    status: str = ""
    priority: str = ""
    assignee: str = ""
    origin: str = ""
    document: str = ""
    sort: str = ""

    @classmethod
    def of(cls, query: Mapping[str, Any]) -> "Filters":
        return cls(**{each.name: query.get(each.name, "").replace("\0", "").strip()[:200] for each in fields(cls)})

    @property
    def is_narrowed(self) -> bool:
        return any([self.q, self.priority, self.assignee, self.origin, self.document])


class Listing:
    def __init__(self, member: Member, filters: Filters) -> None:
        self.member, self.filters, self.sight = member, filters, Sight(member)
        self.shelves = {name: shelf for name, shelf in SHELVES.items() if member.is_team or name != "deleted"}
        self.shelf = filters.status if filters.status in self.shelves else ""

    def questions(self) -> QuerySet[Question]:
        progress = Case(*(When(status=status, then=rank) for rank, status in enumerate(Status.values)))
        found = self._matching.filter(self.shelves[self.shelf][1])
        found = found.alias(progress=progress, unassigned=Case(When(assignee=None, then=1), default=0))
        order = SORTS.get(self.filters.sort.removeprefix("-"), SORTS["status"])
        found = found.order_by(*order, "pk")
        return found.reverse() if self.filters.sort.startswith("-") else found

    @cached_property
    def counts(self) -> dict[str, int]:
        counts = {f"on_{name}": Count("pk", filter=condition) for name, (_, condition) in self.shelves.items()}
        return {name.removeprefix("on_"): count for name, count in self._matching.aggregate(**counts).items()}

    @cached_property
    def _matching(self) -> QuerySet[Question]:
        filters, found = self.filters, visible_questions(self.member, deleted=self.member.is_team)
        if filters.priority in Priority.values:
            found = found.filter(priority=filters.priority)
        if filters.origin in Origin.values:
            found = found.filter(origin=filters.origin)
        if filters.assignee in ("me", "nobody"):
            found = found.filter(assignee=self.member.user if filters.assignee == "me" else None)
        elif is_id(filters.assignee):
            found = found.filter(assignee=int(filters.assignee))
        if is_id(filters.document):
            found = found.filter(documents=int(filters.document))
        return self._search(found, filters.q.split()[:MOST_WORDS]) if filters.q else found

    def _search(self, found: QuerySet[Question], words: list[str]) -> QuerySet[Question]:
        """Each word must be somewhere that the member can read, or a search would reveal what the page hides."""
        context_shown, answer_shown = self._shown(found, words)
        for word in words:
            in_context, in_answer = Q(context__icontains=word) & context_shown, Q(answer__icontains=word) & answer_shown
            if not self.member.is_team:
                in_answer |= Q(released_answer__icontains=word)
            found = found.filter(Q(text__icontains=word) | Q(source__icontains=word) | in_context | in_answer)
        return found

    def _shown(self, found: QuerySet[Question], words: list[str]) -> tuple[Q, Q]:
        """`Sight` has the last word. The database only rules out the plain cases first, so that few rows reach it."""
        if self.member.is_team and not self.sight.hidden:
            return Q(), Q()
        passage = visible_passages(self.member, superseded=True).filter(pk=OuterRef("answer_passage"))
        passage_shown = Q(answer_passage=None) | Q(Exists(passage))
        in_answer, in_context = (
            Q(*((f"{field}__icontains", word) for word in words), _connector=Q.OR) for field in ("answer", "context")
        )
        answered = passage_shown & in_answer & ~Q(status=Status.ANSWERED_BY_PERSON)
        doubtful = found.filter(answered | (in_context & Q(evidence__icontains='"spoken": true')))
        rows: list[Any] = list(doubtful.values_list("pk", "evidence", "status", "answer_passage", "answer_evidence"))
        return (
            ~Q(pk__in=[pk for pk, evidence, *_ in rows if not self.sight.sees(evidence)]),
            passage_shown & ~Q(pk__in=[pk for pk, _, *answer in rows if not sees_answer(self.sight, *answer)]),
        )


def is_id(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 10


class Row:
    """One question as one member sees it. Templates and exports take its answer and context from here alone."""

    def __init__(self, question: Question, sight: Sight) -> None:
        self.question, self.member = question, sight.member
        self.values: dict[str, Value] = values_of(question, sight)
        self.context, self.answer = str(self.values["context"]), str(self.values["answer"])
        self.shown = answer_to(question, sight)
        self.stamp = stamp_of(self.values)
        self.tone = _TONES.get(Status(question.status), "")

    @cached_property
    def url(self) -> str:
        return self.question.get_absolute_url()

    @property
    def may_answer(self) -> bool:
        return may_answer(self.member, self.question)

    @property
    def is_veiled(self) -> bool:
        return bool(self.question.answer) and not self.answer

    @property
    def author(self) -> str:
        if self.shown.is_from_the_package:
            return self.question.released_by
        return self.question.answer_passage.author if self.answer and self.question.answer_passage else ""

    @property
    def label(self) -> Label:
        return Label.FILE_SAYS if self.question.status == Status.ANSWERED_BY_FILES else Label.USER_SAID

    @property
    def source(self) -> str:
        question = self.question
        return question.source or (name_of(question.asked_by) if question.asked_by else question.get_origin_display())


def with_people(questions: QuerySet[Question]) -> QuerySet[Question]:
    related = questions.select_related("assignee", "asked_by", "answer_passage")
    return related.defer("answer_passage__embedding", "answer_passage__text", "answer_passage__search_text")


def rows_of(ids: Iterable[int], sight: Sight) -> list[Row]:
    """In the order given. Sorting ids first and fetching only a page of whole rows keeps a large ledger quick."""
    ids = list(ids)
    found = with_people(visible_questions(sight.member, deleted=True)).in_bulk(ids)
    return [Row(found[pk], sight) for pk in ids if pk in found]
