"""What successors may read of people's words: exactly what the published revisions hold, and nothing removed since.

It is worked out afresh from the revisions each time, so no sequence of changes can leave anything open by mistake.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db import transaction
from django.db.models import QuerySet

from core import evidence as proofs
from core.access import TEAM, Member, people_in
from core.evidence import Evidence
from core.evidence.excerpts import Excerpt, excerpt_of, excerpts_set
from core.evidence.sight import Sight
from core.language.terms import terms
from core.live import announce
from core.models import Audience, Passage, State, Workspace
from core.search.hints import hints_replace
from offboarding.handovers.models import Handover
from offboarding.interview.discovery import OPENINGS
from offboarding.package.content import Entry, Part
from offboarding.package.continuity import still_published
from offboarding.package.models import Amendment, Revision
from offboarding.package.revisions import latest_locked
from offboarding.package.standing import Standing
from qa.ledger.transitions import question_settle
from qa.ledger.wordings import wordings_renew
from qa.models import Question, Status

HELD_BACK = (Audience.TEAM, Audience.SEALED)


@transaction.atomic
def release_update(workspace: Workspace) -> None:
    """Call it after a publication, a removal or a withdrawal."""
    if not (latest := latest_locked(workspace)):
        return
    handover, system = latest.handover, Member.system(workspace)
    amendments = list(handover.amendments.all())
    _seal_removed_words(workspace, amendments)
    published = []
    for revision in handover.revisions.filter(state=Revision.State.PUBLISHED).order_by("number"):
        entries = still_published(revision, amendments)
        published.append(list(filter(Standing(system, entries).may_show, entries)))
    current = published[-1] if published else []
    _release_questions(workspace, [entry for entries in published for entry in entries])
    wanted = {
        excerpt: State.CURRENT if entries is current and not _has_a_newer_answer(excerpt.whole) else State.SUPERSEDED
        for entries in published
        for excerpt in _excerpts_in(handover, entries)
    }
    excerpts_set(workspace, wanted)
    wordings_renew(workspace.pk)
    _release_answers(workspace, current)
    sight = Sight(system.as_successor)
    answered = (entry for entry in current if entry.category and entry.gap)
    hints = [(f"{e.title} {e.wording}", [item.passage for item in sight.evidence(e.all_evidence)]) for e in answered]
    hints_replace(workspace, "published", hints, Audience.RELEASED)
    announce(workspace, "package")
    announce(workspace, "questions")


def _seal_removed_words(workspace: Workspace, amendments: list[Amendment]) -> None:
    """For successors who could read them without any package: an answer in the table, an interview shared early."""
    keys = {each.entry_key for each in amendments if each.kind == Amendment.Kind.REMOVAL and not each.is_undone}
    sealed = {item.passage for each in amendments if each.entry_key in keys for item in each.entry.own_words}
    if not sealed:
        return
    workspace.passages.filter(pk__in=sealed, excerpt_of=None).update(audience=Audience.SEALED)
    questions, suggestions = (
        rows.filter(audience=Audience.TEAM) for rows in (workspace.questions, workspace.suggestions)
    )
    _seal(workspace, _quoting(questions, sealed))
    _quoting(suggestions, sealed).update(audience=Audience.SEALED)


def _quoting(rows: QuerySet, passages: set[int]) -> QuerySet:
    cited = rows.values_list("pk", "evidence")
    return rows.filter(pk__in=[pk for pk, evidence in cited if any(item["passage"] in passages for item in evidence)])


def _release_questions(workspace: Workspace, entries: list[Entry]) -> None:
    """Those that are printed, unless their wording gives away more of an answer than the package does."""
    held = set(terms(" ".join(f"{entry.title} {entry.wording}" for entry in entries)))
    printed = workspace.questions.filter(pk__in={entry.question_id for entry in entries if entry.question_id})
    released = [
        question.pk
        for question in printed.exclude(audience=Audience.EVERYONE)
        if set(terms(question.text)) & set(terms(" ".join(e["quote"] for e in question.evidence if e["spoken"])))
        <= held
    ]
    workspace.questions.filter(pk__in=released).update(audience=Audience.RELEASED)
    withdrawn = workspace.questions.filter(audience=Audience.RELEASED).exclude(pk__in=released)
    # An answer is shown under its question.
    answers = workspace.passages.filter(pk__in=withdrawn.values("history__passage"), audience=Audience.EVERYONE)
    answers.update(audience=Audience.SEALED)
    _seal(workspace, withdrawn)


def _seal(workspace: Workspace, questions: QuerySet[Question]) -> None:
    """A message in somebody's inbox repeats a question's wording."""
    told = workspace.notifications.filter(url__in=[question.get_absolute_url() for question in questions])
    told.exclude(user__in=people_in(workspace, *TEAM)).delete()
    questions.update(audience=Audience.SEALED)


def _excerpts_in(handover: Handover, entries: list[Entry]) -> Iterator[Excerpt]:
    workspace = handover.workspace
    cited = {item.passage for entry in entries for item in entry.all_evidence if item.spoken}
    wholes = workspace.passages.filter(pk__in=cited, audience__in=HELD_BACK).defer("embedding").in_bulk()
    questions = workspace.questions.filter(pk__in={entry.question_id for entry in entries if entry.question_id})
    asked = dict(questions.exclude(audience__in=HELD_BACK).values_list("pk", "text"))
    openings = {turn.locator: OPENINGS[turn.area].question for turn in handover.turns.exclude(area="")}
    quotes: dict[tuple[int, str], list[Evidence]] = defaultdict(list)
    for entry, item in _quotes_held(entries):
        if whole := wholes.get(item.passage):
            # The question as it was put may quote an earlier answer.
            question = asked.get(entry.question_id or 0) or openings.get(whole.locator) or entry.name
            quotes[whole.pk, question].append(item)
    return (excerpt_of(wholes[pk], question, found) for (pk, question), found in quotes.items())


def _quotes_held(entries: Iterable[Entry]) -> Iterator[tuple[Entry, Evidence]]:
    """Citing an answer releases none of it. An entry must state the words, or print them."""
    held: list[Evidence] = []
    for entry in sorted(entries, key=lambda entry: not entry.is_statement):
        printed = set(terms(entry.wording))
        for item in (item for item in entry.all_evidence if item.spoken):
            is_printed = entry.part == Part.CONTRADICTIONS or set(terms(item.quote)) <= printed
            if item in entry.own_words or (is_printed and not any(map(item.overlaps, held))):
                held.append(item)
                yield entry, item


def _has_a_newer_answer(whole: Passage) -> bool:
    """In the Q&A table, where it passed at once."""
    return whole.origin == Passage.Origin.ANSWER and whole.state == State.SUPERSEDED


def _answers_in(entries: Iterable[Entry]) -> dict[int, list[Entry]]:
    answers = defaultdict(list)
    for entry in entries:
        if entry.is_statement and entry.question_id:
            answers[entry.question_id].append(entry)
    return answers


def _release_answers(workspace: Workspace, entries: list[Entry]) -> None:
    answers = _answers_in(entries)
    others = workspace.questions.exclude(released_answer="").exclude(pk__in=answers)
    others.update(released_answer="", released_evidence=[], released_by="")
    for question, parts in answers.items():
        workspace.questions.filter(pk=question).update(
            released_answer=" ".join(part.text for part in parts),
            released_evidence=proofs.dump(item for part in parts for item in part.evidence),
            released_by=parts[0].edited_by or parts[0].speaker,
        )


def corrections_settle(member: Member, revision: Revision) -> None:
    """A published correction becomes its question's answer, unless somebody has answered again since."""
    answers = _answers_in(revision.content.entries)
    corrected = {pk: parts for pk, parts in answers.items() if any(part.edited_by for part in parts)}
    for question in member.workspace.questions.filter(pk__in=corrected):
        parts = corrected[question.pk]
        words = max(item.passage for part in parts if part.edited_by for item in part.own_words)
        if question.is_answered and words > (question.answer_passage_id or 0):
            is_from_files = question.status == Status.ANSWERED_BY_FILES
            question_settle(
                member=member,
                question=question,
                status=Status.ANSWERED_BY_PERSON if is_from_files else Status(question.status),
                answer=" ".join(part.text for part in parts),
                evidence=[item for part in parts for item in part.evidence],
                passage=Passage.objects.get(pk=words),
            )
