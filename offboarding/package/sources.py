"""Everything that a package is written from, read once."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import timezone

from core import evidence as proofs
from core.access import Member, visible_passages
from core.evidence import Evidence
from core.evidence.trust import Claim, Label
from core.models import FileRole, Passage, State
from core.readers.types import GRIDS
from offboarding.analysis.models import CONSULTED, Analysis, StoredFinding
from offboarding.analysis.results import FileReport, analysis_of, findings_of, narrative_of, reports_of
from offboarding.analysis.types import Narrative
from offboarding.handovers.models import Handover
from offboarding.interview.contradictions import contradictions_of
from offboarding.interview.models import Area, Contradiction, DecisionItem, Response
from offboarding.job.cards import JobMap
from offboarding.package.models import Amendment
from qa.models import Origin, Priority, Question, Status

PROSE = ("heading", "paragraph", "list item", "row", "note", "text box", "envelope")
MOST_PASSAGES = 20_000
SET_ASIDE_BUT_WEIGHTY = 0.7


def open_questions(handover: Handover) -> QuerySet[Question]:
    """The questions that a package must list as unknown."""
    weighty = Q(priority=Priority.P0) | Q(stake__gte=SET_ASIDE_BUT_WEIGHTY)
    unknown = Q(status__in=[Status.OPEN, Status.DEFERRED]) | Q(weighty, status=Status.DEPRIORITIZED)
    questions = Question.objects.kept().filter(unknown, workspace_id=handover.pk)
    return questions.exclude(key__startswith="followup-item")  # A quick check only stands for its item.


def open_items(handover: Handover) -> QuerySet[DecisionItem]:
    """What the leaver left unknown, unless somebody has since answered the question that it came from."""
    items = DecisionItem.objects.standing().filter(handover=handover, label=Label.UNKNOWN)
    is_filled = Q(question__origin=Origin.MAP, question__deleted_at__isnull=False, confidence=0)
    return items.exclude(question__status=Status.ANSWERED_BY_PERSON).exclude(is_filled)


@dataclass
class Sources:
    handover: Handover

    @cached_property
    def today(self) -> date:
        return timezone.localdate()

    @property
    def leaver(self) -> str:
        return self.handover.leaver_first_name

    @cached_property
    def job(self) -> JobMap:
        return JobMap(self.handover)

    @cached_property
    def questions(self) -> dict[int, Question]:
        rows = Question.objects.kept().filter(workspace_id=self.handover.pk).order_by("priority", "-stake", "pk")
        return {question.pk: question for question in rows}

    @cached_property
    def items(self) -> list[DecisionItem]:
        items = DecisionItem.objects.standing().filter(handover=self.handover).select_related("turn", "row", "detail")
        return [item for item in items if self.stands(item.evidence)]

    @cached_property
    def items_by_question(self) -> dict[int | None, list[DecisionItem]]:
        """A follow-up's items go with the question that it followed."""
        grouped = defaultdict(list)
        for item in self.items:
            question = self.questions.get(item.question_id or 0)
            root = self.root_of(question) if question else None
            is_discovery = root is None or (root.key.startswith("followup") and root.need in Area.values and item.area)
            grouped[None if root is None or is_discovery else root.pk].append(item)
        return dict(grouped)

    def root_of(self, question: Question) -> Question:
        if question.key.startswith("followup") and question.parent_id in self.questions:
            question = self.questions[question.parent_id]
        return self.questions.get(question.merged_into_id or 0, question)

    @cached_property
    def asked_about(self) -> dict[int | None, str]:
        """The entry from which a reviewer asked each question."""
        return dict(self.handover.threads.exclude(question=None).values_list("question_id", "entry_key"))

    @cached_property
    def contradictions(self) -> list[Contradiction]:
        return [row for row in contradictions_of(self.handover) if self.stands(row.sides)]

    @cached_property
    def words(self) -> dict[int, Passage]:
        """Everything that people have said, withdrawn or not."""
        spoken = Passage.objects.filter(workspace_id=self.handover.pk).exclude(origin=Passage.Origin.FILE)
        return spoken.defer("embedding", "search_text").in_bulk()

    @cached_property
    def chosen(self) -> set[int]:
        """Those of the words that are ours: somebody picked them from options."""
        return set(self.handover.turns.filter(response=Response.OPTION).values_list("passage", flat=True))

    def speaker_of(self, claim: Claim) -> str:
        authors = (self.words[item.passage].author for item in claim.evidence if item.spoken)
        return " and ".join(dict.fromkeys(authors)) if claim.label == Label.USER_SAID else ""

    def stands(self, evidence: list[Evidence] | list[dict]) -> bool:
        """Whether none of it quotes words that were withdrawn."""
        spoken = (self.words.get(item.passage) for item in proofs.load(evidence) if item.spoken)
        return all(passage and passage.state != State.WITHDRAWN for passage in spoken)

    def is_untouched(self, evidence: list[Evidence] | list[dict]) -> bool:
        """Whether it stands, and no reviewer has taken words out of the answers that it quotes."""
        return self.stands(evidence) and not any(item.passage in self._amended for item in proofs.load(evidence))

    @cached_property
    def _amended(self) -> set[int]:
        changes = self.handover.amendments.filter(
            kind__in=[Amendment.Kind.EDIT, Amendment.Kind.REMOVAL], is_undone=False
        )
        return {item.passage for change in changes for item in change.entry.own_words}

    @cached_property
    def analysis(self) -> Analysis | None:
        return analysis_of(self.handover.workspace)

    @cached_property
    def narrative(self) -> Narrative:
        return narrative_of(self.handover.workspace)

    @cached_property
    def quoted_in_the_narrative(self) -> list[Passage]:
        return self.file_passages(Q(pk__in=self.narrative.passage_ids()))

    def file_passages(self, wanted: Q) -> list[Passage]:
        """Of files that a successor may read."""
        passages = visible_passages(Member.system(self.handover.workspace).as_successor).filter(
            wanted, origin=Passage.Origin.FILE
        )
        return list(passages.defer("embedding", "search_text").order_by("file", "ordinal")[:MOST_PASSAGES])

    @cached_property
    def reports(self) -> list[FileReport]:
        return reports_of(self.handover.workspace)

    @cached_property
    def findings(self) -> dict[str, StoredFinding]:
        return {
            finding.fingerprint: finding
            for finding in findings_of(self.handover.workspace).filter(
                Q(document=None) | Q(document__role=FileRole.CURRENT)
            )
        }

    @property
    def superseded(self) -> dict[str, str]:
        return dict(self.analysis.superseded) if self.analysis else {}

    @cached_property
    def prose(self) -> list[Passage]:
        """What people wrote in the current documents, in order."""
        return self.file_passages(
            Q(kind__in=PROSE, bulk=False, document__role__in=CONSULTED) & ~Q(document__kind__in=GRIDS)
        )
