"""A model leads the interview. One call takes notes on the last answer, and chooses and words the next question."""

from collections.abc import Sequence

from core.live import TextStream
from core.llm import Cited, Material, Prompt, checked, complete, complete_all, fits, in_parts, passage_id
from offboarding.handovers.models import Handover
from offboarding.interview.agenda import Agenda, Candidate
from offboarding.interview.asking import may_be_chosen
from offboarding.interview.asking.types import Plan
from offboarding.interview.conductor import current_sitting
from offboarding.interview.extraction import local
from offboarding.interview.extraction.types import Clash, Exchange, Extraction, NewRow, Statement
from offboarding.interview.follow_ups import may_follow_up
from offboarding.interview.language import vagueness
from offboarding.interview.language.clauses import as_sentence, clauses
from offboarding.interview.language.stance import Stance
from offboarding.interview.models import Mode, Sitting, Turn
from offboarding.interview.prompted.material import View
from offboarding.interview.prompted.reply import INSTRUCTIONS, Fact, Reply
from offboarding.job.cards import Card, JobMap
from offboarding.job.fields import FIELDS

CONFIDENCE = {"high": vagueness.HIGH, "medium": vagueness.MEDIUM, "low": vagueness.LOW, "none": 0.0}
STANCES = {"stated": Stance.STATED, "believed": Stance.BELIEVED, "trade_off": Stance.BELIEVED, "unsure": Stance.UNSURE}
LONGEST_LEAD = 700


def plan(sitting: Sitting, candidates: Sequence[Candidate], last: Turn | None) -> Plan:
    """After a button, or at the start, when there are no new words to take notes on."""
    view = View(sitting.handover, candidates)
    task = (
        "There are no new words, so leave the notes empty. Choose one of the questions that may come next, and put it."
    )
    return _plan(_replies(sitting.handover, view, [], task)[-1], candidates, may_ask_its_own=False)


def extract(exchange: Exchange) -> Extraction:
    turn, handover = exchange.turn, exchange.turn.handover
    coming = _coming(turn)
    view, may_ask_its_own = View(handover, coming, turn), may_follow_up(turn)
    related = [each for each in exchange.related if not each.is_spoken]
    latest = [Material.of_passages("What the files say on this matter", related), *view.latest(exchange)]
    task = "Take notes on their latest reply. " + (
        "Choose one of the questions that may come next"
        if coming
        else "A fixed step comes next, so leave `question` empty"
    )
    task += ", or ask one of your own." if may_ask_its_own else ". Ask none of your own this time."
    replies = _replies(handover, view, latest, task)
    notes = max(replies, key=lambda reply: CONFIDENCE[reply.confidence])
    facts = {
        found.quote: found for reply in replies for fact in reply.facts if (found := _statement(fact, exchange, view))
    }
    others = {f"q{question.pk}": question for question in exchange.open_questions}
    return Extraction(
        intent=notes.intent,
        confidence=CONFIDENCE[notes.confidence],
        # Where it noted nothing that they really said, their words are kept all the same.
        statements=list(facts.values())
        or [local.statement_from(part, exchange) for part in clauses(exchange.answer.text)],
        clashes=[
            Clash(words, passage, quote, found.kind)
            for reply in replies
            for found in reply.contradictions
            for passage, quote in checked([found.against], [*exchange.related, *view.answers])
            if (words := _said(found.quote, exchange))
        ],
        settles=[
            (others[found.question], words)
            for reply in replies
            for found in reply.settles
            if found.question in others and (words := _said(found.quote, exchange))
        ],
        refers_to=_said(notes.refers_to, exchange)[:200],
        only_says_how_firm=notes.only_says_how_firm,
        plan=_plan(replies[-1], coming, may_ask_its_own=may_ask_its_own),
        plan_fills=_place(view.job, replies[-1].next_row, replies[-1].next_field),
    )


def _coming(turn: Turn) -> list[Candidate]:
    """What the interviewer may choose from, once this turn is done."""
    sitting = current_sitting(turn.handover)
    candidates = [
        each for each in Agenda(turn.handover, sitting).askable if not each.question or each.question != turn.question
    ]
    if not sitting or not candidates or candidates[0].mode != Mode.CLARIFICATION:
        return []
    return may_be_chosen(sitting, candidates)


def _replies(handover: Handover, view: View, latest: list[Material], task: str) -> list[Reply]:
    """A small context gets less of the background, and only then is a long answer read in parts."""
    for shared, own in view.from_fullest_to_least():
        prompt = Prompt(
            step="interview",
            tier="quick",
            instructions=INSTRUCTIONS,
            shared=shared,
            own=[*own, *latest],
            task=task,
            reply=Reply,
            streams="question",
        )
        if fits(prompt):
            return [complete(handover.workspace, prompt, TextStream(handover.workspace, "interview", team_only=True))]
    return complete_all(handover.workspace, in_parts(prompt))


def _plan(reply: Reply, candidates: Sequence[Candidate], *, may_ask_its_own: bool) -> Plan:
    lead, choice = reply.acknowledgement.strip()[:LONGEST_LEAD], reply.next.strip().lower()
    on_offer = {f"q{each.question.pk}": each.question.pk for each in candidates if each.question}
    if choice in on_offer:
        return Plan(lead, reply.question.strip(), on_offer[choice])
    return Plan(lead, reply.question.strip() if may_ask_its_own and choice == "own" else "")


def _said(quote: str, exchange: Exchange) -> str:
    found = checked([Cited(passage=passage_id(exchange.answer), quote=quote)], [exchange.answer])
    return found[0][1] if found else ""


def _place(job: JobMap, row: str, field: str) -> tuple[Card, str] | None:
    card = next((card for pk, card in job.cards.items() if f"r{pk}" == row.strip().lower()), None)
    return (card, field) if card and field in {each.name for each in card.fields} else None


def _statement(fact: Fact, exchange: Exchange, view: View) -> Statement | None:
    """In the leaver's own words. None where they never said them."""
    if not (quote := _said(fact.quote, exchange)):
        return None
    goes_to, rows = _place(view.job, fact.row, fact.field), list[NewRow]()
    for new in (new for new in fact.new_rows if new.title.strip()):
        is_its_home = not goes_to and not rows and fact.field in {each.name for each in FIELDS[new.kind]}
        rows.append(NewRow(new.kind, new.title.strip()[:200], fact.field if is_its_home else ""))
    return Statement(
        key=fact.key.strip()[:80] or exchange.subject,
        text=as_sentence(quote),
        quote=quote,
        stance=STANCES[fact.stance],
        category=fact.category,
        theme=fact.theme,
        alternatives=tuple(filter(None, fact.alternatives[:3])) if len(fact.alternatives) > 1 else (),
        is_trade_off=fact.stance == "trade_off",
        is_ignorance=fact.stance == "unsure" and len(fact.alternatives) < 2,
        rows=tuple(rows),
        goes_to=goes_to,
    )
