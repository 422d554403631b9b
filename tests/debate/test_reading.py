"""How an agent reads: a reply with its question, a whole noun phrase, and yes or no."""

import pytest

from debate.comparing import same_answer
from debate.local.panel import LocalPanel
from debate.local.spans import completed
from debate.orchestrator import Plan, orchestrate
from debate.provenance import cards_of
from qa.ask.answering.asked import Asked
from tests.debate.documents import NEW, OLD, parties_of, standings
from tests.debate.test_local import debated, either_way

DISCOUNTS = {"terms.txt": "The trade discount is 8%.", "sales.txt": "We give a trade discount of 12%."}
WHICH = "terms.txt gives the trade discount as 8%, and sales.txt as 12%. Which is right?"


def with_interview(texts, asked, reply, question):
    parties = parties_of({**texts, "Interview": reply})
    for source in parties[-1].sources:
        source.origin, source.heading, source.search_text, source.kind = "interview", asked, asked, "answer"
    messages = [m for _, m in orchestrate(LocalPanel(parties, cards_of(parties)), Plan(parties, 2, [question]))]
    verdict = messages[-1].verdict
    return verdict, verdict.stance_of(parties[-1].key, [m.position for m in messages if m.position])


@either_way
@pytest.mark.parametrize("reply", ["12%", "It's 12%, has been for years."])
def test_a_terse_reply_settles_the_point_that_it_was_asked_about(_, reply):
    verdict, stance = with_interview(DISCOUNTS, WHICH, reply, "What is the trade discount?")
    assert (standings(verdict), stance) == ({"12%": "leading", "8%": "withdrawn"}, "agrees")


@either_way
@pytest.mark.parametrize(
    ("question", "reply", "answer"),
    [
        ("Who orders the toner?", "Priya.", "Priya"),
        ("Where is the spare key kept?", "top drawer", "top drawer"),
        ("How long is the probation period?", "six months", "six months"),
        ("Do we insure the trailer?", "No, never have.", "No"),
    ],
)
def test_a_terse_reply_answers_its_own_question(_, question, reply, answer):
    assert standings(with_interview({}, question, reply, question)[0]) == {answer: "leading"}


@either_way
@pytest.mark.parametrize(
    ("asked", "reply"), [("What is the card surcharge?", "12%"), (WHICH, "Not 8%."), (WHICH, "I don't remember.")]
)
def test_a_reply_lends_nothing_to_another_question_nor_takes_its_questions_figures(_, asked, reply):
    assert with_interview(DISCOUNTS, asked, reply, "What is the trade discount?")[1] == "silent"


@pytest.mark.parametrize(
    ("text", "cut", "whole"),
    [
        ("There is no booking fee for members.", "no booking", "no booking fee"),
        ("We make no call-out charges.", "no call-out", "no call-out charges"),
        ("No joining fee applies.", "No joining", "No joining fee"),
        ("Use the loading bay door after six.", "the loading", "the loading bay door"),
        ("The night porter locks up.", "The night porter", "The night porter"),
        ("It goes to the site office within a day.", "the site office", "the site office"),
    ],
)
def test_a_span_ends_where_its_noun_phrase_does(text, cut, whole):
    start, end = completed(Asked("What applies?"), text, text.index(cut), text.index(cut) + len(cut))
    assert text[start:end] == whole


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("free", "no booking fee", True),
        ("£0", "free of charge", True),
        ("no later than 5 days", "5 days", True),
        ("free", "£4", False),
        ("free", "not free", False),
        ("free", "no parking", False),
    ],
)
def test_nothing_to_pay_is_one_answer_however_it_is_put(one, other, same):
    assert same_answer(one, other) is same_answer(other, one) is same


@pytest.mark.encoders
@pytest.mark.parametrize("question", ["How much does delivery cost?", "What do we charge for delivery?"])
def test_documents_that_say_the_same_in_other_words_agree(question):
    texts = {"a.txt": "Delivery is free for local shops.", "b.txt": "For local shops there is no delivery charge."}
    assert [(a.standing, a.parties) for a in debated(texts, question)[0].answers] == [("leading", [0, 1])]


@either_way
@pytest.mark.parametrize(
    ("question", "sentence", "said"),
    [
        ("Do cyclists need a helmet?", "Cyclists need a helmet.", "Yes"),
        ("Do cyclists need a helmet?", "Cyclists do not need a helmet.", "No"),
        ("Do cyclists need a helmet?", "Cyclists need a helmet, but walkers don't.", "Yes"),
        ("Do cyclists need a helmet?", "Cyclists need a helmet only when racing.", "unclear"),
        ("Do cyclists need a helmet?", "The canteen shuts at three.", "silent"),
        ("Do cyclists need a helmet?", "Cyclists must have a helmet.", "Yes"),
        ("Do we use Fenwick Paper?", "We stopped using Fenwick Paper.", "unclear"),
        ("Can staff smoke in the courtyard?", "Staff are forbidden to smoke in the courtyard.", "unclear"),
        ("Is the late fee 3%?", "The late fee is 3%.", "Yes"),
        ("Is the late fee 3%?", "The late fee is 6%.", "No"),
        ("Is the late fee 3%?", "The late fee is not 6%.", "unclear"),
        ("Is the late fee more than 3%?", "The late fee is 6%.", "Yes"),
        ("Does a £900 order need a quote?", "An order over £500 needs a quote.", "Yes"),
        ("Does a £200 order need a quote?", "An order over £500 needs a quote.", "unclear"),
        ("Is the rent due on 1 May?", "The rent is due on 15 May.", "No"),
        ("Do we deliver on Wednesdays?", "We deliver Monday to Friday.", "Yes"),
        ("Do we deliver on Sundays?", "We deliver Monday to Friday.", "No"),
        ("Do we deliver?", "We do not deliver on Sundays.", "unclear"),
        ("Is parking free?", "There is no parking charge.", "Yes"),
        ("Is parking free?", "Parking costs £2.", "No"),
    ],
)
def test_a_closed_question_gets_yes_or_no_only_where_the_sentence_tells(_, question, sentence, said):
    verdict, [position] = debated({"a.txt": sentence}, question)
    assert (position.answer or verdict.stance_of(0, [position])) == said
    assert [found.quote for found in position.citations] == [sentence] * (said != "silent")


@pytest.mark.encoders
def test_words_that_only_add_detail_do_not_stand_in_the_way_of_a_yes():
    verdict, _ = debated({"a.txt": "All cyclists need a yellow helmet on the track."}, "Do cyclists need a helmet?")
    assert standings(verdict) == {"Yes": "leading"}


@either_way
def test_yes_and_no_are_weighed_like_any_other_answers(_):
    texts = {"a.txt": "Tips are pooled.", "b.txt": "Tips are never pooled.", "c.txt": "Tips are pooled if all agree."}
    verdict, _ = debated(texts, "Are tips pooled?")
    assert standings(verdict) == {"Yes": "disputed", "No": "disputed"}
    assert verdict.final_answer.endswith("No plain yes or no could be read from c.txt.")


@either_way
def test_a_superseded_yes_does_not_lead_where_the_new_version_is_unclear(_):
    verdict, _ = debated({"old.md": OLD, "new.md": NEW}, "Must claims be submitted within 60 days of the journey?")
    assert standings(verdict) == {"Yes": "withdrawn"}


@either_way
def test_a_table_that_has_the_questions_words_is_not_taken_for_a_yes(_):
    _, [position] = debated({"fleet.csv": "Vehicle,Insured\nTrailer,N\nVan,Y\n"}, "Is the trailer insured?")
    assert position.move == "unclear"
