"""What people said, as entries in their own words."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from core import evidence as proofs
from core.evidence import Evidence
from core.evidence.trust import Claim, Label, earned_by, weakest
from core.language.composing import LIST_MARK
from core.language.quotes import squeeze
from offboarding.interview.models import DecisionItem, Lock
from offboarding.job.cards import Card
from offboarding.job.fields import NOTES, SCHEDULE, STEPS, TITLE, TRAPS
from offboarding.job.models import Detail
from offboarding.package.content import Entry, Part
from offboarding.package.sources import Sources
from offboarding.package.writing import placing
from offboarding.package.writing.entry_text import ASIDE, LEANS_BACK, heading, sentence
from offboarding.package.writing.rows import CATEGORIES, day_named, on_its_title, on_row
from qa.erasure import ERASED_SUBJECT
from qa.models import Origin, Question, Status

JOINING_WORDS = re.compile(r"[\s,;:.!?–—-]*(?:(?:and|but|so|then|or|also|plus)\b[\s,]*)*", re.IGNORECASE)
SAID_GOTCHA_STAKE = 0.8


def answer_entries(sources: Sources) -> list[Entry]:
    entries = [entry for question in sources.questions.values() for entry in _to_question(sources, question)]
    unprompted = [item for item in sources.items_by_question.get(None, []) if item.label != Label.UNKNOWN]
    for before, item in pairwise(unprompted):  # “That is because…” belongs with what it explains.
        if (
            item.turn_id == before.turn_id
            and not item.row_id
            and before.field == TRAPS
            and LEANS_BACK.match(item.value)
        ):
            item.row, item.field = before.row, before.field
    return entries + [entry for items in _runs(unprompted, by_turn=True) for entry in _unprompted(sources, items)]


def _to_question(sources: Sources, question: Question) -> Iterator[Entry]:
    """An answer given in the Q&A table replaces what the interview had."""
    if question.status in (Status.ANSWERED_BY_PERSON, Status.ANSWERED_BY_FILES):
        evidence = proofs.load(question.answer_evidence)
        if question.answer and sources.stands(evidence):
            card, field = placing.home_of(sources, question)
            filed = [
                each
                for each in (card.details.get(field, []) if card else [])
                if each.evidence == question.answer_evidence
            ]
            entry = _entry(
                sources,
                question,
                "answer",
                Claim.stated(
                    LIST_MARK.sub("", question.answer) if "\n" not in question.answer else question.answer, evidence
                ),
            )
            yield _on_the_map(sources, entry, card, field, filed)
        return
    items = [item for item in sources.items_by_question.get(question.pk, []) if item.label != Label.UNKNOWN]
    seen: set[str] = set()
    for run in _runs(sorted(items, key=lambda item: item.label == Label.ASSUMED), by_turn=False):
        role = "assumed" if run[0].label == Label.ASSUMED else "answer"
        entry = _entry(sources, question, role, in_their_words(sources, run))
        entry.key += f"-{run[0].pk}" * (role in seen)
        entry.context = None if seen else entry.context
        seen.add(role)
        card, field = placing.home_of(sources, question, run[0])
        yield _on_the_map(sources, entry, card, field, [item.detail for item in run if item.detail])


def _entry(sources: Sources, question: Question, role: str, claim: Claim) -> Entry:
    part, category = placing.place_of(sources, question)
    if question.origin == Origin.PERSON or question.status == Status.ANSWERED_BY_FILES:
        part = Part.FAQ
    return Entry(
        **dict(claim),
        key=f"{role}-{question.pk}",
        part=part,
        topic=placing.topic_of(question, part),
        title=placing.title_of(question),
        category=category,
        context=placing.context_of(sources, question, answered=True),
        speaker=sources.speaker_of(claim),
        see=[sources.asked_about[question.pk]] if question.pk in sources.asked_about else [],
        stake=question.stake,
        rests_on=[item["passage"] for item in question.evidence if item.get("spoken")],
        gap=f"question-{question.pk}",
        due=placing.deadline_of(sources, question),
    )


def _runs(items: list[DecisionItem], *, by_turn: bool) -> Iterator[list[DecisionItem]]:
    """Items stay together while they are as sure, and fill one field of the map. Each step stands alone."""

    def place(item: DecisionItem) -> tuple[object, ...]:
        alone = item.field in (STEPS, SCHEDULE, TITLE) and item.pk
        return (
            by_turn and item.turn_id,
            item.label == Label.ASSUMED,
            item.row_id,
            item.field,
            alone,
            item.lock == Lock.LOCKED and item.value.startswith(f"{item.key}: "),
        )

    return (list(run) for _, run in groupby(items, place))


def _unprompted(sources: Sources, items: list[DecisionItem]) -> list[Entry]:
    first, claim = items[0], in_their_words(sources, items)
    card, part = sources.job.cards.get(first.row_id or 0), placing.part_of_item(first)
    is_a_title = first.field == TITLE and bool(first.row_id)
    if is_a_title and not (card and first.detail):  # The row has it, as it now reads.
        return []
    entry = Entry(
        **dict(claim),
        key=f"said-{first.pk}",
        part=part,
        topic=placing.topic_of(None, part),
        title="" if first.area or first.label == Label.USER_SAID else heading(first.key),
        category=first.category,
        speaker=sources.speaker_of(claim),
        stake=SAID_GOTCHA_STAKE if part == Part.RISKS else 0.5,
    )
    details = [item.detail for item in items if item.detail]
    entry = _on_the_map(sources, entry, card, details[0].field if details else NOTES, details)
    if is_a_title and card:  # It also said when.
        return [on_its_title(sources, card, entry.model_copy(update={"text": details[0].text}))]
    return [entry]


def _on_the_map(sources: Sources, entry: Entry, card: Card | None, field: str, details: list[Detail]) -> Entry:
    """Under its row, where it has one. Only an answer about a finding keeps a title of its own there."""
    entry.was_chosen |= any(item.passage in sources.chosen for item in entry.evidence[:1])
    entry.due = entry.due or day_named(sources, entry, field)
    if card is None or entry.part == Part.FAQ:
        return entry
    is_when = card.schedule in details
    own = {"details": [each.pk for each in details], "recurs": card.recurs if is_when else None, "topic": ""}
    own |= {
        "title": entry.title if entry.context or entry.title == ERASED_SUBJECT else "",
        "category": CATEGORIES.get(field, entry.category),
    }
    own |= {"category": entry.category} if entry.context else {}
    return entry.model_copy(update=own | on_row(sources, card, field, entry.rests_on))


def in_their_words(sources: Sources, items: list[DecisionItem]) -> Claim:
    """Items that were neighbours in an answer are put together again as they were spoken."""
    pieces: list[tuple[str, list[Evidence]]] = []
    for item in items:
        evidence = proofs.load(item.evidence)
        if pieces and (joined := _joined(sources, *pieces[-1], item.value, evidence)):
            pieces[-1] = (joined.quote, [joined])
        else:
            pieces.append((item.value.removeprefix(f"{item.key}: "), evidence))
    text = " ".join(dict.fromkeys(sentence(ASIDE.sub("", words)) for words, _ in pieces))
    cited = proofs.distinct(each for _, evidence in pieces for each in evidence)
    label = weakest(item.label for item in items)
    if label == Label.USER_SAID and not any(each.spoken for each in cited):
        label = earned_by(cited)
    return Claim(text=text, label=label, evidence=cited)


def _joined(sources: Sources, text: str, ours: list[Evidence], more: str, theirs: list[Evidence]) -> Evidence | None:
    if len(ours) != 1 or len(theirs) != 1 or ours[0].passage != theirs[0].passage or not ours[0].spoken:
        return None
    first, second, passage = ours[0], theirs[0], sources.words[ours[0].passage]
    whole, end = squeeze(passage.text), first.start + len(first.quote)
    is_verbatim = _bare(text) == _bare(first.quote) and _bare(more) == _bare(second.quote)
    if not is_verbatim or second.start < end or not JOINING_WORDS.fullmatch(whole[end : second.start]):
        return None
    if "\n" in passage.text and whole[end - 1 : second.start].strip()[-1:] not in ".,;:!?":
        return None  # They were separate lines, which would run together.
    return proofs.cite(passage, whole[first.start : second.start + len(second.quote)])


def _bare(text: str) -> str:
    return squeeze(text).strip(".,;:!? ").casefold()
