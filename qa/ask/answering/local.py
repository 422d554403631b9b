"""Answering with no language model. It gives a short answer where it is sure, and otherwise the closest passages."""

from collections.abc import Sequence

from core.access import Member
from core.evidence import distinct
from core.evidence.corrections import Corrections
from core.language.composing import file_name, shortened
from core.language.quantities import quantities
from qa.ask.answering import followups
from qa.ask.answering.asked import Asked
from qa.ask.answering.finding import Found, find
from qa.ask.answering.guide import Guide, from_the_map, said_of_the_row_named
from qa.ask.answering.offers import Offer, in_quotes, settled
from qa.ask.answering.quoting import nearest_words, offer_of
from qa.ask.answering.reading import A_BARE_FACT, Statement, read
from qa.ask.answering.tables import answers as tables
from qa.ask.answering.tables.readings import Reading, read_tables
from qa.ask.answering.tables.shelf import tables_for
from qa.ask.answering.tables.what_if import what_if
from qa.ask.answering.types import MAX_ANSWER, NOT_RECORDED, Answer, Exchange, Form, OnText, Outcome

SURE = 0.42
A_RIVAL = 0.3
NEAR, RELEVANT = 0.06, 0.0
STATES_THE_FACT = 0.45
PASSAGES_SHOWN = 3
LONGEST_REMARK = 6  # Words.
COMPUTES = ("sum", "count", "average", "largest", "smallest")
NOT_FOUND = {"reason": "I found no reason given for it.", "person": "I found nobody named for it."}
NEAREST = "I could not pick out a sure answer. This comes closest:"
NOT_WORKED_OUT = "I could not work that out. It may well be in the files: these come closest."


def answer(member: Member, question: str, history: Sequence[Exchange], on_text: OnText | None) -> Answer:
    if is_a_remark(question):
        return Answer(outcome=Outcome.ANSWERED, text="Ask whenever you need something.", form=Form.REMARK)
    found = find(member, followups.standing_alone(question, history))
    guide = Guide(member)
    result = from_the_map(guide, found.asked) or _from_the_sources(member, guide, found)
    result.question = found.asked.text
    return result


def is_a_remark(message: str) -> bool:
    return len(message.split()) <= LONGEST_REMARK and "?" not in message and Asked(message).wants("chat") > 0.7


def _from_the_sources(member: Member, guide: Guide, found: Found) -> Answer:
    asked, corrections = found.asked, Corrections(member)
    shelved = tables_for(member, found) if asked.wants("reason", "steps", "yes_no", "purpose") < 0.8 else []
    if asked.wants("what_if") > 0.4 and (recalculated := what_if(member, asked, shelved)):
        return recalculated
    if asked.intent == "formula" and (explained := tables.explained(member, asked, shelved)):
        return explained
    is_supposed = asked.wants("what_if") > 0.8  # Then no figure that is stored is the answer.
    readings = [] if is_supposed else read_tables(asked, shelved)
    statements = read(asked, [each for each in found.ranked if each.chunk.first.file not in found.replaced])
    offers = [
        offer_of(member, asked, each, corrections)
        for each in statements
        if each.sureness >= A_RIVAL and not each.is_a_cell
    ]
    if readings and readings[0].sureness >= A_RIVAL:
        offers += filter(None, [tables.offer_of(member, readings[0], shelved)])
    offers.sort(key=lambda offer: -_precedence(offer))
    if offers and offers[0].sureness >= SURE:
        return settled(asked, offers, corrections)
    outdated = read(asked, [each for each in found.ranked[:PASSAGES_SHOWN] if each.chunk.first.file in found.replaced])
    if outdated and outdated[0].sureness >= SURE and not offers:
        old = offer_of(member, asked, outdated[0], corrections)
        return _superseded(old, found.replaced[old.passage.file], _closest(member, guide, found, statements, readings))
    return _closest(member, guide, found, statements, readings)


def _precedence(offer: Offer) -> float:
    """A row that was looked up by its column is more exact than the same row read as a sentence."""
    return offer.sureness + 0.3 * (offer.sureness >= SURE and offer.answer.working is not None)


def _closest(
    member: Member, guide: Guide, found: Found, statements: list[Statement], readings: list[Reading]
) -> Answer:
    asked = found.asked
    likeliest = {statement.chunk: statement for statement in reversed(statements)}
    chunks = list(dict.fromkeys([*(s.chunk for s in statements), *(each.chunk for each in found.ranked)]))
    quotes = [quote for chunk in chunks[:PASSAGES_SHOWN] for quote in nearest_words(asked, chunk, likeliest.get(chunk))]
    nearness = max((each.sureness for each in statements[:1]), default=0)
    rows = tables.offer_of(member, readings[0], [r.shelved for r in readings]) if readings else None
    if rows and rows.sureness > max(NEAR, nearness / 2):
        quotes.insert(int(rows.sureness < nearness), rows.answer.evidence[0])
    evidence = distinct(quotes)[:PASSAGES_SHOWN]
    if asked.wants("what_if") > 0.8 and quantities(asked.text) and evidence:
        return Answer(outcome=Outcome.PARTIAL, text=NOT_WORKED_OUT, evidence=evidence, form=Form.NOT_WORKED_OUT)
    if rows and asked.wants(*COMPUTES) > 0.6 and rows.sureness >= NEAR / 5:
        shown = {"form": Form.NOT_WORKED_OUT, "working": rows.answer.working}
        evidence = distinct([*evidence, *rows.answer.evidence[:1]])  # Its working repeats that table's headings.
        return Answer(outcome=Outcome.PARTIAL, text=NOT_WORKED_OUT, evidence=evidence, **shown)
    stating = [each for each in statements if _only_states_it(asked, each)]
    if stating and (missing := NOT_FOUND.get(asked.intent)):
        fact = stating[0]
        evidence = distinct([*nearest_words(asked, fact.chunk, fact), *evidence])[:PASSAGES_SHOWN]
        text = f"{in_quotes(fact.text, MAX_ANSWER - len(missing) - 1)}\n{missing}"
        return Answer(outcome=Outcome.PARTIAL, text=text, evidence=evidence, missing=missing)
    has_no_such_column = any(each.signs["of_another_sort"] for each in readings[:4])
    is_relevant = any(each.relevance > RELEVANT and each.chunk.first.kind != "row" for each in found.ranked)
    if said := said_of_the_row_named(guide, asked):
        evidence = distinct([*said[:1], *evidence])[:PASSAGES_SHOWN]
    if said or is_relevant or max(nearness, rows.sureness if rows and not has_no_such_column else 0) >= NEAR:
        text = "\n".join([NEAREST, *(in_quotes(item.quote, MAX_ANSWER - len(NEAREST) - 1) for item in evidence[:1])])
        return Answer(outcome=Outcome.PARTIAL, text=text, evidence=evidence, form=Form.NEAREST)
    return Answer(outcome=Outcome.NOT_RECORDED, text=NOT_RECORDED, evidence=evidence)


def _only_states_it(asked: Asked, statement: Statement) -> bool:
    signs = statement.signs
    is_on_the_subject = signs["own_coverage"] >= STATES_THE_FACT and not signs["lacks_specifics"]
    is_bare = statement.own_words_beyond(asked) <= A_BARE_FACT and not signs["has_person"] > 0.5
    return is_on_the_subject and is_bare and not signs["has_reason"] > 0.5 and not statement.passage.is_spoken


def _superseded(old: Offer, newer: str, closest: Answer) -> Answer:
    missing = "Whether that still holds is not recorded."
    superseded = f"which {shortened(file_name(newer), 60)} has superseded" if newer else "which is an older version"
    known = f"{shortened(old.source, 60)}, {superseded}, says: {old.brief}"
    evidence = distinct([*old.answer.evidence[:1], *(item for item in closest.evidence if item.file == newer)])
    return Answer(outcome=Outcome.PARTIAL, text=f"{known}\n{missing}", evidence=evidence, missing=missing)
