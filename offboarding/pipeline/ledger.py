"""Writing the backlog to the ledger. Questions are matched by fingerprint, and what a person has touched is theirs."""

from collections import Counter, defaultdict
from itertools import count

from django.db.models import Exists, OuterRef
from django.utils import timezone

from core import evidence as proofs
from core.access import Member
from core.evidence import Evidence
from core.live import announce
from core.models import State, Workspace
from offboarding.interview.models import Turn
from offboarding.pipeline.reconcile.interface import Verdict
from offboarding.pipeline.types import Draft
from qa.ledger import new_key, question_add, question_merge, question_move, question_settle
from qa.models import Origin, Question, Status

BY_ANALYSIS = (Status.OPEN, Status.DEPRIORITIZED, Status.MERGED, Status.ANSWERED_BY_FILES)
GONE = "The files no longer raise this."


def is_in_peoples_hands(question: Question) -> bool:
    deleted_by_a_person = question.deleted_at is not None and question.reason != GONE
    return (
        question.edited
        or deleted_by_a_person
        or getattr(question, "has_turns", False)
        or question.status not in BY_ANALYSIS
    )


def questions_by_fingerprint(workspace: Workspace, *, lock: bool = False) -> dict[str, Question]:
    questions = workspace.questions.filter(origin__in=[Origin.PER_FILE, Origin.GLOBAL]).exclude(fingerprint="")
    questions = questions.annotate(has_turns=Exists(Turn.objects.filter(question=OuterRef("pk"))))
    return {q.fingerprint: q for q in (questions.select_for_update(no_key=True) if lock else questions)}


def backlog_store(workspace: Workspace, drafts: list[Draft], verdicts: dict[str, Verdict], engine: str) -> None:
    """Call it in a transaction, so that nobody sees a backlog half reconciled."""
    member, rows = Member.system(workspace), questions_by_fingerprint(workspace, lock=True)
    # Somebody may have answered or edited one while the verdicts were being reached.
    drafts = [d for d in drafts if d.fingerprint not in rows or not is_in_peoples_hands(rows[d.fingerprint])]
    drafts.sort(key=lambda d: (verdicts[d.fingerprint].status != Status.OPEN, -verdicts[d.fingerprint].stake))
    writer = _Writer(member, engine)
    for draft in _with_merged_evidence(drafts, verdicts):
        rows[draft.fingerprint] = writer.write(rows.get(draft.fingerprint), draft, verdicts[draft.fingerprint])
    for draft in sorted(drafts, key=lambda draft: verdicts[draft.fingerprint].status == Status.MERGED):
        _apply(member, rows[draft.fingerprint], verdicts[draft.fingerprint], rows)
    gone = [
        q.pk for name, q in rows.items() if name not in verdicts and not q.deleted_at and not is_in_peoples_hands(q)
    ]
    Question.objects.filter(pk__in=gone).update(deleted_at=timezone.now(), reason=GONE)
    announce(workspace, "questions")


def _with_merged_evidence(drafts: list[Draft], verdicts: dict[str, Verdict]) -> list[Draft]:
    """As merging will leave them, so that a run that finds nothing new changes nothing."""
    gained: dict[str, list[Evidence]] = defaultdict(list)
    for draft in drafts:
        gained[verdicts[draft.fingerprint].into] += draft.evidence
    return [d.model_copy(update={"evidence": proofs.distinct([*d.evidence, *gained[d.fingerprint]])}) for d in drafts]


class _Writer:
    """Gives each question its key, its files and a wording unlike the last of its kind."""

    def __init__(self, member: Member, engine: str) -> None:
        self.member, self.engine = member, engine
        self.documents = dict(member.workspace.documents.filter(state=State.CURRENT).values_list("path", "pk"))
        self.keys = set(member.workspace.questions.values_list("key", flat=True))
        self.turns: Counter[str] = Counter()

    def write(self, question: Question | None, draft: Draft, verdict: Verdict) -> Question:
        wordings = [draft.text, *draft.other_wordings]
        text = wordings[self.turns[draft.kind] % len(wordings)]
        self.turns[draft.kind] += 1
        files = list(dict.fromkeys(item.file for item in draft.evidence if item.file in self.documents))
        documents = {*(self.documents[file] for file in files), *filter(None, [draft.document])}
        fields = {
            **draft.model_dump(include={"fingerprint", "subject", "value", "context", "need"}),
            "source": ", ".join(files)[:600],
            "priority": verdict.priority,
            "stake": verdict.stake,
            "engine": self.engine,
        }
        if question is None:
            origin = Origin.PER_FILE if draft.document else Origin.GLOBAL
            new = {"key": self._key(draft), "reason": verdict.reason, **fields}
            return question_add(
                member=self.member, text=text, origin=origin, evidence=draft.evidence, documents=documents, **new
            )
        fields |= {"text": text, "evidence": proofs.dump(draft.evidence), "deleted_at": None}
        if changed := {name: value for name, value in fields.items() if getattr(question, name) != value}:
            Question.objects.filter(pk=question.pk).update(**changed, version=question.version + 1)
            question.refresh_from_db()
            question.documents.set(documents)
        return question

    def _key(self, draft: Draft) -> str:
        candidates = (
            (f"{draft.document}-q{n}" for n in count(1)) if draft.document else (new_key("global") for _ in count())
        )
        key = next(key for key in candidates if key not in self.keys)
        self.keys.add(key)
        return key


def _apply(member: Member, question: Question, verdict: Verdict, rows: dict[str, Question]) -> None:
    same = (question.status, question.reason, question.answer) == (verdict.status, verdict.reason, verdict.answer)
    same = same and question.merged_into_id == (rows[verdict.into].pk if verdict.into else None)
    if same and question.answer_evidence == proofs.dump(verdict.answer_evidence):
        return
    if question.status not in (verdict.status, Status.OPEN):
        question_move(member=member, question=question, status=Status.OPEN, reason="The files were analysed again.")
    if verdict.status == Status.MERGED:
        question_merge(member=member, question=question, into=rows[verdict.into], reason=verdict.reason)
    elif verdict.status == Status.ANSWERED_BY_FILES:
        question_settle(
            member=member,
            question=question,
            status=verdict.status,
            answer=verdict.answer,
            evidence=verdict.answer_evidence,
            reason=verdict.reason,
        )
    else:
        question_move(member=member, question=question, status=verdict.status, reason=verdict.reason)
