"""Typed words that are no answer. They are never cited, but the turn keeps them for the leaver to insist on."""

from django.utils.text import capfirst

from core import evidence as proofs
from core.access import Member
from core.language.composing import listed, place
from core.language.terms import STOP_WORDS, words
from offboarding.findings.names import kinds_of, names_in
from offboarding.interview import items, passing
from offboarding.interview.discovery import kind_asked_for
from offboarding.interview.extraction.types import Extraction
from offboarding.interview.language.clauses import TURN
from offboarding.interview.language.judges import Intent
from offboarding.interview.models import Mode, Response, Turn
from offboarding.job.cards import JobMap
from offboarding.job.rows import Verdict, rows_review
from qa.models import Origin

PASSES = {Intent.LATER: Response.LATER, Intent.UNKNOWN: Response.DONT_KNOW, Intent.SKIP: Response.SKIP}
WOULD_HELP = {
    "reason": "Say what it is for, or where it comes from.",
    "override": "Say why this one is different, and whether it should stay.",
    "steps": "Say what you do first, and what comes next.",
    "person": "A name is enough.",
    "access": "Say who can give your successor the same access.",
    "deadline": "A day or a rule is enough, such as “every Monday” or “by the 5th”.",
    "location": "Say where it is kept, or who has it.",
    "conflict": "Pick the one that is right, or say how both can hold.",
    "risk": "Say what goes wrong, and what you do about it.",
}
NOT_RECORDED = "That did not seem to be an answer, so nothing was recorded."


def is_an_answer(turn: Turn, intent: Intent) -> bool:
    """Some replies are answers by what was asked: "ask Noor" to "who?", and "yes" to anything but a list."""
    question = turn.answers
    if intent == Intent.REFERRAL:
        return items.topic_of(turn) in ("person", "people", "access") or words(turn.text)[:1] == ["who"]
    if intent == Intent.AGREED:
        return turn.mode not in (Mode.DISCOVERY, Mode.VOLUNTEERED)
    if intent == Intent.NOT_AN_ISSUE:
        return bool(question and question.origin == Origin.PERSON)
    return intent == Intent.ANSWER


def heed(member: Member, turn: Turn, extraction: Extraction, text: str) -> None:
    intent, reply = extraction.intent, extraction.plan.lead if extraction.plan else ""
    turn.typed, turn.passage = text, None
    if intent in PASSES:
        passing.pass_over(member, turn, PASSES[intent])
    elif intent == Intent.REFERRAL and (name := capfirst(extraction.refers_to) or _named(text)):
        pointer = text[
            max((found.end() for found in TURN.finditer(text, 0, text.lower().find(name.lower()))), default=0) :
        ]
        passing.refer(member, turn, name, pointer)  # Without any “no idea” that came before it.
    elif intent == Intent.REFERRAL:
        passing.pass_over(member, turn, Response.DONT_KNOW, "The leaver says that someone else would know.")
    elif intent == Intent.NOT_AN_ISSUE and passing.can_dismiss(turn):
        passing.dismiss(member, turn)
    elif intent == Intent.SAME_AGAIN and (last := passing.last_one(turn)):
        passing.repeat(member, turn, last)
    elif intent == Intent.AGREED and (cards := JobMap(turn.handover).of_kind(kind := kind_asked_for(turn.area))):
        verdicts = [Verdict(card.row.pk, card.row.title) for card in cards]
        rows_review(member=member, handover=turn.handover, kind=kind, verdicts=verdicts)
        turn.response, turn.state = Response.REVIEWED, Turn.State.DONE
    elif _can_ask_again(turn):
        turn.response, turn.state = "", Turn.State.ASKED
        turn.lead = reply or (_explanation(turn) if intent == Intent.CONFUSED else NOT_RECORDED)
        if intent == Intent.CONFUSED and turn.question and not turn.evidence:
            turn.evidence = turn.question.evidence
    else:
        passing.pass_over(member, turn, Response.SKIP)
    turn.save()


def _can_ask_again(turn: Turn) -> bool:
    is_under_way = turn.handover.sittings.filter(pk=turn.sitting_id or 0, ended_at=None).exists()
    return is_under_way and not turn.handover.turns.filter(pk__gt=turn.pk).exclude(mode=Mode.VOLUNTEERED).exists()


def _explanation(turn: Turn) -> str:
    question = turn.answers
    sources = proofs.load(turn.evidence or (question.evidence if question else []))[:2]
    where = listed(list(dict.fromkeys(f"your {each.locator}" if each.spoken else place(each) for each in sources)))
    parts = [
        "Sorry, that was not clear.",
        f"It comes from {where}, shown below." if where else "It is about your job, not about any one file.",
        turn.why,
        WOULD_HELP.get(question.need if question else "", "A line or two is enough."),
    ]
    return " ".join(filter(None, parts))


def _named(text: str) -> str:
    """On a phone, names lose their capitals."""
    candidates = [*names_in(text), *(word.title() for word in words(text) if word not in STOP_WORDS)]
    named = (name for name, (kind, _) in kinds_of(candidates).items() if kind != "system")
    return next(named, "")
