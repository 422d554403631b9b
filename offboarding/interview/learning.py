"""What follows from an answer in the leaver's own words: items, records and settled contradictions."""

from django.db import transaction

from core import evidence as proofs
from core.access import Member, visible_passages
from core.evidence import cite
from core.evidence.spoken import words_retitle
from core.evidence.trust import Label
from core.models import Passage
from core.search.retrieval import retrieve
from offboarding.handovers.locking import hold
from offboarding.interview import filing, heeding, items, record
from offboarding.interview.asking.types import Plan
from offboarding.interview.contradictions import contradiction_uphold
from offboarding.interview.discovery import kind_asked_for
from offboarding.interview.extraction import extract
from offboarding.interview.extraction.types import Exchange, Extraction, Statement
from offboarding.interview.follow_ups import raise_more
from offboarding.interview.language.sides import side_taken
from offboarding.interview.language.stance import Stance
from offboarding.interview.language.vagueness import HIGH, LOW, MEDIUM
from offboarding.interview.models import Contradiction, DecisionItem, Lock, Mode, Turn
from offboarding.interview.passing import DOES_NOT_KNOW
from offboarding.job.cards import JobMap
from offboarding.job.models import Kind, Row
from qa.models import Status

LABELS = {Stance.STATED: Label.USER_SAID, Stance.BELIEVED: Label.ASSUMED, Stance.UNSURE: Label.UNKNOWN}
RELATED_PASSAGES = 12
OPEN_QUESTIONS = 40
NOT_SURE = "The leaver was not sure."
UNRANKED_AIMS = "Which aim comes first was not said."


def learn_from(turn: Turn) -> Plan | None:
    """The slow part runs outside any transaction. If the answer changed meanwhile, its result is dropped."""
    member = Member(turn.speaker, turn.handover.workspace, Member.system(turn.handover.workspace).roles)
    answer = turn.passage
    assert answer
    extraction = extract(_exchange(member, turn, answer))
    with transaction.atomic():
        hold(turn.handover)
        if not (now := Turn.objects.filter(pk=turn.pk, state=Turn.State.STORED, passage=answer).first()):
            return None
        if now.is_meant or heeding.is_an_answer(now, extraction.intent):
            if extraction.plan is None:
                _notice_an_aside(now, answer, extraction)
            _store(member, now, answer, extraction)
        elif now.mode == Mode.VOLUNTEERED:  # A "skip" that arrived after its prompt had gone.
            now.delete()
            answer.delete()
        else:
            heeding.heed(member, now, extraction, answer.text)
            answer.delete()
        record.tell_pages_and_map(turn.handover)
    return extraction.plan


def _exchange(member: Member, turn: Turn, answer: Passage) -> Exchange:
    question, job = turn.question, JobMap(turn.handover)
    earlier = visible_passages(member).filter(
        pk__in=turn.handover.turns.filter(contradiction=None).values("passage"), pk__lt=answer.pk
    )
    files = [
        passage
        for passage in retrieve(member, answer.text, limit=RELATED_PASSAGES).passages
        if not passage.is_spoken and not passage.bulk
    ]
    waiting = member.workspace.questions.kept().filter(status=Status.OPEN, turns=None).exclude(need="conflict")
    return Exchange(
        workspace=member.workspace,
        question=turn.text,
        subject=turn.subject,
        topic=items.topic_of(turn),
        is_open_ended=turn.mode in (Mode.DISCOVERY, Mode.VOLUNTEERED),
        answer=answer,
        turn=turn,
        value=question.value if question else "",
        quotes=[found.quote for found in proofs.load(turn.evidence[:3])],
        related=[] if turn.contradiction else [*earlier.order_by("-pk"), *files],
        open_questions=list(waiting.order_by("priority", "-stake")[:OPEN_QUESTIONS]),
        duties=job.duties,
        people=[card.title_terms for card in job.of_kind(Kind.PERSON) if card.row != turn.row],
        kind=kind_asked_for(turn.area) if turn.mode == Mode.DISCOVERY else "",
        fills=turn.field,
    )


def _notice_an_aside(turn: Turn, answer: Passage, extraction: Extraction) -> None:
    """Words that are all about another duty's schedule answer nothing here, so the question is put again."""
    places = [statement.goes_to for statement in extraction.statements]
    if turn.question and not turn.contradiction and places and places[0] and all(places):
        turn.subject = turn.text = f"{places[0][0].row.title}: when"
        turn.mode, turn.question, turn.row, turn.field, turn.options = Mode.VOLUNTEERED, None, None, "", []
        turn.evidence, turn.is_meant = [], True
        turn.save()
        words_retitle([answer], turn.subject)


def _store(member: Member, turn: Turn, answer: Passage, extraction: Extraction) -> None:
    # After an edit, what the leaver had confirmed or corrected is still there.
    kept = [words for item in turn.items.standing() for words in (item.value, item.first_words) if words]
    fresh = [
        each for each in extraction.statements if not any(each.quote.rstrip(".").lower() in w.lower() for w in kept)
    ]
    new = [item for statement in fresh if (item := _item_from(turn, answer, statement, extraction))]
    added = [*turn.items.standing().exclude(pk__in=[item.pk for item in new]), *new]
    unsure = [item for item in added if item.lock == Lock.OPEN]
    is_sure = any(item.label == Label.USER_SAID for item in added)
    turn.confidence = min(extraction.confidence, (MEDIUM if is_sure else LOW) if unsure else HIGH) if added else 0
    turn.state = Turn.State.DONE
    turn.save(update_fields=["confidence", "state"])
    if turn.item and extraction.only_says_how_firm and turn.item.label == Label.ASSUMED and not turn.item.withdrawn:
        items.item_change(item=turn.item, lock=Lock.CANDIDATE, cause="The leaver said how firm it is")
    elif turn.item:
        _answer_check(turn, turn.item, added)
    elif not turn.confidence and turn.mode != Mode.VOLUNTEERED:
        items.unknown_add(turn=turn, reason=DOES_NOT_KNOW)
    reason = "" if turn.confidence else DOES_NOT_KNOW
    if turn.contradiction:
        reason = _settle_contradiction(member, turn, turn.contradiction, answer, is_sure=is_sure) or reason
    record.update_question(member, turn.answers, answer, reason)
    if turn.confidence:
        _settle_others(member, turn, answer, extraction)
        raise_more(member, turn, answer, extraction, unsure)


def _item_from(turn: Turn, answer: Passage, statement: Statement, extraction: Extraction) -> DecisionItem | None:
    if (evidence := cite(answer, statement.quote)) is None:
        return None
    is_stated = statement.stance == Stance.STATED
    item = items.item_add(
        turn=turn,
        value=statement.text,
        label=LABELS[statement.stance],
        evidence=[evidence],
        lock=_first_lock(turn, statement),
        cause="Said in the interview",
        key=statement.key,
        reason="" if is_stated else UNRANKED_AIMS if statement.is_trade_off else NOT_SURE,
        confidence=extraction.confidence if is_stated else min(extraction.confidence, MEDIUM),
        alternatives=list(statement.alternatives),
        is_trade_off=statement.is_trade_off,
        category=statement.category,
        theme=statement.theme,
    )
    _put_on_the_map(item, statement)
    return item


def _put_on_the_map(item: DecisionItem, statement: Statement) -> None:
    if statement.goes_to and (row := Row.objects.filter(pk=statement.goes_to[0].row.pk).first()):
        filing.item_file(item, row, statement.goes_to[1])
    leaver = item.handover.leaver_name
    for new in statement.rows if item.label != Label.UNKNOWN else ():
        if new.field:
            filing.item_file(item, filing.row_from(item, new.kind, new.title), new.field)
        elif new.title not in (leaver, *leaver.split()) and not _is_on_the_map(item, new.kind, new.title):
            filing.row_from(item, new.kind, new.title, is_kept=False)


def _is_on_the_map(item: DecisionItem, kind: str, name: str) -> bool:
    return any(set(name.split()) <= set(row.title.split()) for row in item.handover.rows.filter(kind=kind))


def _first_lock(turn: Turn, statement: Statement) -> Lock:
    if statement.stance == Stance.STATED:
        return Lock.CANDIDATE
    # There is nothing to check in "I don't know who", and a check is never followed by another.
    if not statement.is_ignorance and turn.item is None:
        return Lock.OPEN
    return Lock.CANDIDATE if statement.stance == Stance.BELIEVED else Lock.DEFERRED


def _answer_check(turn: Turn, checked: DecisionItem, added: list[DecisionItem]) -> None:
    """The leaver put it in their own words. Only a full, sure answer takes the place of what was in doubt."""
    if turn.confidence and turn.confidence > LOW and all(item.label == Label.USER_SAID for item in added):
        items.items_retire([checked], "Put in the leaver's own words")
        DecisionItem.objects.filter(pk__in=[item.pk for item in added]).update(key=checked.key)
    elif not checked.withdrawn:
        items.item_defer(item=checked, reason=NOT_SURE)


def _settle_contradiction(member: Member, turn: Turn, row: Contradiction, answer: Passage, *, is_sure: bool) -> str:
    """Words that take no side are kept, and the leaver is asked which, once. Returns why it stays open after that."""
    if is_sure and turn.chosen is not None:
        contradiction_uphold(member, row, None, answer)
    elif is_sure and (side := side_taken(answer.text, proofs.load(row.sides))) is not None:
        contradiction_uphold(member, row, side, answer)
    elif row.turns.filter(sitting=turn.sitting, withdrawn=False).count() > 1:
        return "Left uncertain by the leaver."
    return ""


def _settle_others(member: Member, turn: Turn, answer: Passage, extraction: Extraction) -> None:
    sure = [statement.quote for statement in extraction.statements if statement.stance == Stance.STATED]
    for other, said in dict(extraction.settles).items():
        evidence = cite(answer, said)
        if evidence and any(said in quote or quote in said for quote in sure) and turn.confidence == HIGH:
            subject = other.subject or other.text
            about = {"question": other, "topic": subject, "key": subject, "area": "", "row": None, "field": ""}
            items.item_add(
                turn=turn,
                value=said,
                label=Label.USER_SAID,
                evidence=[evidence],
                lock=Lock.CANDIDATE,
                cause="Said while answering another question",
                **about,
            )
            record.update_question(member, other, answer)
