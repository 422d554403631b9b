"""What people said, as entries in their own words."""

import re
from collections.abc import Iterator
from itertools import groupby

from core import evidence as proofs
from core.evidence import Evidence
from core.evidence.trust import Claim, Label, earned_by, weakest
from core.language.quotes import squeeze
from offboarding.interview.models import DecisionItem
from offboarding.job.fields import TITLE
from offboarding.package.content import RECURRING, Entry, Part
from offboarding.package.sources import Sources
from offboarding.package.writing import placing
from offboarding.package.writing.entry_text import ASIDE, heading, sentence
from qa.models import Origin, Question, Status

JOINING_WORDS = re.compile(r"[\s,;:.!?–—-]*(?:(?:and|but|so|then|or|also|plus)\b[\s,]*)*", re.IGNORECASE)
SAID_GOTCHA_STAKE = 0.8


def answer_entries(sources: Sources) -> list[Entry]:
    entries = [entry for question in sources.questions.values() for entry in _to_question(sources, question)]
    unprompted = [item for item in sources.items_by_question.get(None, []) if item.label != Label.UNKNOWN]
    return entries + [entry for items in _runs(unprompted) for entry in _unprompted(sources, items)]


def _to_question(sources: Sources, question: Question) -> Iterator[Entry]:
    """An answer given in the Q&A table replaces what the interview had."""
    if question.status in (Status.ANSWERED_BY_PERSON, Status.ANSWERED_BY_FILES):
        evidence = proofs.load(question.answer_evidence)
        if question.answer and sources.stands(evidence):
            yield _entry(sources, question, "answer", Claim.stated(question.answer, evidence))
        return
    items = sources.items_by_question.get(question.pk, [])
    sure = [item for item in items if item.label in (Label.USER_SAID, Label.FILE_SAYS)]
    if sure:
        yield _entry(sources, question, "answer", in_their_words(sources, sure))
    if unsure := [item for item in items if item.label == Label.ASSUMED]:
        entry = _entry(sources, question, "assumed", in_their_words(sources, unsure))
        yield entry.model_copy(update={"context": None}) if sure else entry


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
        speaker=speaker_of(sources, claim),
        see=[sources.asked_about[question.pk]] if question.pk in sources.asked_about else [],
        stake=question.stake,
        rests_on=[item["passage"] for item in question.evidence if item.get("spoken")],
        gap=f"question-{question.pk}",
    )


def _runs(items: list[DecisionItem]) -> Iterator[list[DecisionItem]]:
    """An answer's items stay together, until one of them is about another row of the map."""
    for _, together in groupby(items, lambda item: (item.turn_id, item.label)):
        run: list[DecisionItem] = []
        for item in together:
            if run and item.row_id != run[-1].row_id:
                yield run
                run = []
            run.append(item)
        yield run


def _unprompted(sources: Sources, items: list[DecisionItem]) -> list[Entry]:
    first, claim = items[0], in_their_words(sources, items)
    part = placing.part_of_item(first)
    entry = Entry(
        **dict(claim),
        key=f"said-{first.pk}",
        part=part,
        topic=placing.topic_of(None, part),
        title="" if first.area or first.label == Label.USER_SAID else heading(first.key),
        category=first.category,
        speaker=speaker_of(sources, claim),
        stake=SAID_GOTCHA_STAKE if part == Part.RISKS else 0.5,
    )
    if first.row and first.field != TITLE:
        entry.title = first.row.title
    if first.detail and (recurs := first.detail.recurs):
        title = f"{recurs.words}: {entry.title}" if entry.title else recurs.words
        return [entry.model_copy(update={"part": Part.CALENDAR, "topic": RECURRING, "title": title, "recurs": recurs})]
    return [entry]


def in_their_words(sources: Sources, items: list[DecisionItem]) -> Claim:
    """Items that were neighbours in an answer are put together again as they were spoken."""
    pieces: list[tuple[str, list[Evidence]]] = []
    for item in items:
        evidence = proofs.load(item.evidence)
        if pieces and (joined := _joined(sources, *pieces[-1], item.value, evidence)):
            pieces[-1] = (joined.quote, [joined])
        else:
            pieces.append((item.value, evidence))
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


def speaker_of(sources: Sources, claim: Claim) -> str:
    if claim.label != Label.USER_SAID:
        return ""
    authors = (sources.words[item.passage].author for item in claim.evidence if item.spoken)
    return " and ".join(dict.fromkeys(authors))
