"""Writing the backlog to the ledger. Questions are matched by fingerprint, and what a person has touched is theirs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from core import evidence as proofs
from core.access import Member
from core.evidence import Evidence
from core.live import announce
from core.models import State, Workspace
from offboarding.analysis.reconcile.interface import Verdict
from offboarding.analysis.types import Draft
from qa.ledger.transitions import (
    GONE,
    new_key,
    question_add,
    question_merge,
    question_move,
    question_settle,
    questions_set_aside,
)
from qa.ledger.wordings import wordings_renew
from qa.models import Origin, Question, Status

BY_ANALYSIS = (Status.OPEN, Status.DEPRIORITIZED, Status.MERGED, Status.ANSWERED_BY_FILES)
IN_ONE_TRANSACTION = 10


def is_in_peoples_hands(question: Question) -> bool:
    deleted_by_a_person = question.deleted_at is not None and question.reason != GONE
    return (
        question.edited
        or deleted_by_a_person
        or getattr(question, "has_turns", False)
        or question.status not in BY_ANALYSIS
    )


def questions_by_fingerprint(workspace: Workspace) -> dict[str, Question]:
    return {question.fingerprint: question for question in _analysed(workspace)}


def _analysed(workspace: Workspace) -> QuerySet[Question]:
    questions = workspace.questions.filter(origin__in=[Origin.PER_FILE, Origin.GLOBAL]).exclude(fingerprint="")
    return questions.annotate(has_turns=Exists(Question.objects.filter(pk=OuterRef("pk"), turns__isnull=False)))


@dataclass(frozen=True)
class Wanted:
    """A question as analysis would have it."""

    fields: dict[str, Any]
    documents: set[int]
    verdict: Verdict

    def changes_to(self, question: Question) -> dict[str, Any]:
        return {name: value for name, value in self.fields.items() if getattr(question, name) != value}


class BacklogWriter:
    """A large folder raises thousands of questions, and SQLite has one write lock. So the work has stages."""

    def __init__(self, workspace: Workspace, engine: str) -> None:
        self.member, self.engine = Member.system(workspace), engine
        self.rows = questions_by_fingerprint(workspace)
        self.wanted: dict[str, Wanted] = {}
        self.gone: list[str] = []

    def prepare(self, drafts: list[Draft], verdicts: dict[str, Verdict]) -> None:
        """Work out what must change, and add what nobody will be asked. Call it outside any transaction."""
        self.gone = [name for name, row in self.rows.items() if name not in verdicts and not row.deleted_at]
        drafts = sorted(
            (draft for draft in drafts if self._is_ours(draft.fingerprint)),
            key=lambda d: (verdicts[d.fingerprint].status != Status.OPEN, -verdicts[d.fingerprint].stake),
        )
        set_aside = []
        for name, wanted in self._worded(_with_merged_evidence(drafts, verdicts), verdicts):
            if (row := self.rows.get(name)) is None and wanted.verdict.status == Status.DEPRIORITIZED:
                self.rows[name] = Question(workspace=self.member.workspace, **wanted.fields)
                set_aside.append((self.rows[name], wanted.documents))
            elif row is None or wanted.changes_to(row) or not self._has_verdict(row, wanted.verdict):
                self.wanted[name] = wanted
        questions_set_aside(member=self.member, questions=set_aside)

    def write_the_open(self) -> None:
        """Call it in a transaction, so that nobody sees the open questions half reconciled."""
        were_open = {name for name, row in self.rows.items() if row.status == Status.OPEN}
        names = {name for name, each in self.wanted.items() if each.verdict.status == Status.OPEN or name in were_open}
        names |= {self.wanted[name].verdict.into for name in names}
        self._store([name for name in self.wanted if name in names])
        self._read_again(self.gone)
        gone = [self.rows[name].pk for name in self.gone if self._is_ours(name)]
        Question.objects.filter(pk__in=gone).update(deleted_at=timezone.now(), reason=GONE)

    def write_the_rest(self) -> None:
        """Those that are merged or answered by the files, a few at a time. Call it outside any transaction."""
        names = sorted(self.wanted, key=lambda name: self.wanted[name].verdict.status == Status.MERGED)
        for start in range(0, len(names), IN_ONE_TRANSACTION):
            with transaction.atomic():
                self._store(names[start : start + IN_ONE_TRANSACTION])
        with transaction.atomic():
            wordings_renew(self.member.workspace.pk)
            announce(self.member.workspace, "questions")

    def _store(self, names: list[str]) -> None:
        # Somebody may have answered or edited one while the verdicts were being reached.
        self._read_again(names)
        taken = {name: self.wanted.pop(name) for name in names}
        wanted = {name: each for name, each in taken.items() if self._is_ours(name)}
        for name, each in wanted.items():
            self._write(name, each)
        for name in sorted(wanted, key=lambda name: wanted[name].verdict.status == Status.MERGED):
            self._apply(self.rows[name], wanted[name].verdict)

    def _is_ours(self, name: str) -> bool:
        return name not in self.rows or not is_in_peoples_hands(self.rows[name])

    def _read_again(self, names: Iterable[str]) -> None:
        ids = [self.rows[name].pk for name in names if name in self.rows]
        locked = _analysed(self.member.workspace).select_for_update(no_key=True).in_bulk(ids)
        self.rows |= {question.fingerprint: question for question in locked.values()}

    def _worded(self, drafts: list[Draft], verdicts: dict[str, Verdict]) -> Iterator[tuple[str, Wanted]]:
        """Gives each question its key, its files and a wording unlike the last of its kind."""
        workspace = self.member.workspace
        current = dict(workspace.documents.filter(state=State.CURRENT).values_list("path", "pk"))
        keys = set(workspace.questions.values_list("key", flat=True))
        turns: Counter[str] = Counter()
        for draft in drafts:
            row, verdict = self.rows.get(draft.fingerprint), verdicts[draft.fingerprint]
            wordings = [draft.text, *draft.other_wordings]
            turns[draft.kind] += 1
            keeps_wording = row and row.text in wordings and verdict.status != Status.OPEN
            files = list(dict.fromkeys(item.file for item in draft.evidence if item.file in current))
            fields = {
                **draft.model_dump(include={"fingerprint", "subject", "value", "context", "need"}),
                "text": row.text if row and keeps_wording else wordings[(turns[draft.kind] - 1) % len(wordings)],
                "evidence": proofs.dump(draft.evidence),
                "source": ", ".join(files)[:600],
                "priority": verdict.priority,
                "stake": verdict.stake,
                "engine": self.engine,
                "deleted_at": None,
            }
            if row is None:
                origin = Origin.PER_FILE if draft.document else Origin.GLOBAL
                fields |= {"key": _take_key(draft, keys), "origin": origin, "reason": verdict.reason}
            documents = {*(current[file] for file in files), *filter(None, [draft.document])}
            yield draft.fingerprint, Wanted(fields, documents, verdict)

    def _write(self, name: str, wanted: Wanted) -> None:
        if (question := self.rows.get(name)) is None:
            fields: dict[str, Any] = wanted.fields | {"evidence": proofs.load(wanted.fields["evidence"])}
            self.rows[name] = question_add(member=self.member, documents=wanted.documents, **fields)
        elif changes := wanted.changes_to(question):
            Question.objects.filter(pk=question.pk).update(**changes, version=question.version + 1)
            question.refresh_from_db()
            question.documents.set(wanted.documents)

    def _has_verdict(self, question: Question, verdict: Verdict) -> bool:
        survivor = self.rows.get(verdict.into)
        return (
            (question.status, question.reason, question.answer) == (verdict.status, verdict.reason, verdict.answer)
            and question.merged_into_id == (survivor.pk if survivor else None)
            and question.answer_evidence == proofs.dump(verdict.answer_evidence)
        )

    def _apply(self, question: Question, verdict: Verdict) -> None:
        if self._has_verdict(question, verdict):
            return
        member, status, reason = self.member, verdict.status, verdict.reason
        if question.status not in (status, Status.OPEN):
            question_move(member=member, question=question, status=Status.OPEN, reason="The files were analysed again.")
        if status == Status.MERGED:
            question_merge(member=member, question=question, into=self.rows[verdict.into], reason=reason)
        elif status == Status.ANSWERED_BY_FILES:
            answer, evidence = verdict.answer, verdict.answer_evidence
            question_settle(
                member=member, question=question, status=status, answer=answer, evidence=evidence, reason=reason
            )
        else:
            question_move(member=member, question=question, status=status, reason=reason)


def _with_merged_evidence(drafts: list[Draft], verdicts: dict[str, Verdict]) -> list[Draft]:
    """As merging will leave them, so that a run that finds nothing new changes nothing."""
    gained: dict[str, list[Evidence]] = defaultdict(list)
    for draft in drafts:
        gained[verdicts[draft.fingerprint].into] += draft.evidence
    return [d.model_copy(update={"evidence": proofs.distinct([*d.evidence, *gained[d.fingerprint]])}) for d in drafts]


def _take_key(draft: Draft, taken: set[str]) -> str:
    candidates = (
        (f"{draft.document}-q{n}" for n in count(1)) if draft.document else (new_key("global") for _ in count())
    )
    key = next(key for key in candidates if key not in taken)
    taken.add(key)
    return key
