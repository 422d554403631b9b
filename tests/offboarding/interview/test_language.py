import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.language.quotes import Quote
from offboarding.interview.language.clashes import clash
from offboarding.interview.language.clauses import clauses
from offboarding.interview.language.mentions import mentions, referral
from offboarding.interview.language.recurrence import recurring
from offboarding.interview.language.sides import side_taken
from offboarding.interview.language.stance import Stance, says_nothing, stance_of, without_hedges
from offboarding.interview.language.vagueness import HIGH, LOW, MEDIUM, weigh

SURE, THINKS, UNSURE = Stance.STATED, Stance.BELIEVED, Stance.UNSURE


@pytest.mark.parametrize(
    "text",
    [
        "I don't know.",
        "no idea",
        "Not sure, sorry",
        "dunno",
        "I can’t remember",
        "That was before my time.",
        "?",
        "I honestly do not know",
    ],
)
def test_ways_of_not_knowing(text):
    assert says_nothing(text)


@pytest.mark.parametrize("text", ["No.", "Nobody.", "5%", "I don't know who set it, but it covers breakage."])
def test_a_short_answer_is_still_an_answer(text):
    assert not says_nothing(text)


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("It is renewed every May.", SURE),
        ("Ask the landlord whether it is extended.", SURE),
        ("The drivers don't know the gate code.", SURE),
        ("Don't forget to lock the cabinet.", SURE),
        ("I think it covers breakage.", THINKS),
        ("Probably the insurer.", THINKS),
        ("The import might fail on Mondays.", THINKS),
        ("Maybe the insurer.", UNSURE),
        ("We haven't decided who takes it.", UNSURE),
        ("It could be the old tariff.", UNSURE),
    ],
)
def test_how_sure_a_sentence_is(text, stance):
    assert stance_of(text) == stance


@pytest.mark.parametrize(
    ("text", "stances"),
    [
        ("It covers breakage, but I'm not sure who set it.", [SURE, UNSURE]),
        ("It is 5%, but I'm not sure.", [UNSURE]),
        ("It covers breakage. I think.", [THINKS]),
        (
            "The trustees expect clean audits, short meetings, perhaps monthly or quarterly reports, and growth "
            "but no debt.",
            [SURE, SURE, UNSURE, THINKS],
        ),
        (
            "Clients want quick quotes without errors, one contact, and either email or phone updates.",
            [THINKS, SURE, UNSURE],
        ),
        ("You need a badge, a laptop, and a key.", [SURE]),
    ],
)
def test_each_part_of_an_answer_has_its_own_stance(text, stances):
    assert [clause.stance for clause in clauses(text)] == stances


def test_alternatives_are_drawn_from_the_words():
    assert clauses("The rate might be 4% or 5%.")[0].alternatives == ("4%", "5%")
    assert clauses("Not sure if it's renewed or not.")[0].alternatives == ()


def test_hedges_come_off_and_the_remaining_doubt_is_kept():
    assert without_hedges("I think it covers breakage.") == ("It covers breakage.", "")
    assert without_hedges("We may need a new van, not sure which one") == (
        "We will need a new van.",
        "Not sure which one.",
    )


@given(
    st.lists(
        st.sampled_from([*"ab ,.;?-\n'", " or ", "maybe ", "We want ", " but ", "not sure", " without ", "tea"])
    ).map("".join)
)
def test_a_clause_always_quotes_the_answer_and_is_never_surer_than_its_words(text):
    for clause in clauses(text):
        assert clause.quote in text
        assert clause.stance <= stance_of(clause.quote)


@pytest.mark.parametrize(
    ("answer", "confidence", "asks"),
    [
        ("It covers breakage in the kiln.", HIGH, ""),
        ("I trim it when it looks too high.", MEDIUM, "draw the line"),
        ("Someone in accounts signs it off.", MEDIUM, "by name"),
        ("It depends.", MEDIUM, "decide"),
        ("It has always been like that.", LOW, "meant to cover"),
        ("Tax.", LOW, "meant to cover"),
    ],
)
def test_a_vague_answer_is_asked_for_what_it_lacks(answer, confidence, asks):
    found, follow_up = weigh(answer, "reason", "The 8% uplift")
    assert found == confidence
    assert asks in follow_up


def test_duties_are_found_with_their_dates():
    said = "Every Monday I send the stock report to Sales, on the 5th of each month I pay the rent"
    said += ", and I renew the licence every March."
    assert recurring(said) == [
        ("Send the stock report to Sales", "weekly", "every Monday"),
        ("Pay the rent", "monthly", "on the 5th of each month"),
        ("Renew the licence", "yearly", "every March"),
    ]
    assert [duty.name for duty in recurring("rota on thursday, payroll monthly", is_routine=True)] == [
        "Rota",
        "Payroll",
    ]


def test_people_and_systems_are_told_from_other_capitals():
    assert mentions("Ask Noor Haddad in March for the visitor portal.") == [
        ("Noor Haddad", "person"),
        ("visitor portal", "system"),
    ]
    assert mentions("Divide it by eight on Fridays.") == []
    assert referral("No idea, ask Noor in Sales") == "Noor"
    assert not referral("Ask Noor for a new quote before it ends.")


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        ("The stock report goes out on Monday.", "I send the stock report on Fridays.", "time"),
        ("Refunds over £200 need approval.", "Refunds need approval above £500.", "policy"),
        ("We never ship on credit.", "We ship on credit.", "policy"),
        ("The discount applies to all customers.", "The discount applies only to trade customers.", "scope"),
        ("Speed is more important than cost.", "Cost is more important than speed.", "priority"),
        ("The stock report goes out on Monday.", "The sales report goes out on Friday.", None),
        ("The minimum charge in Wales is £40.", "The minimum charge in Scotland is £60.", None),
        ("The booking fee was £5.", "The booking fee is £7.", None),
        ("The booking fee is 2.5%.", "The booking fee is 0.025.", None),
        ("The booking fee for 2025 is £5.", "The booking fee for 2026 is £7.", None),
    ],
)
def test_claims_clash_only_on_one_subject_and_scope(one, other, kind):
    assert clash(one, other) == kind


@pytest.mark.parametrize(
    ("answer", "side"),
    [
        ("The script is right, and I never updated the procedure.", 1),
        ("The script is out of date.", 0),
        ("Go with 5%.", 1),
        ("I think the script is right.", None),
        ("We raised it in March.", None),
    ],
)
def test_the_side_that_an_answer_takes(answer, side):
    sides = [
        Quote(file="rules.docx", locator="", quote="Add 3%."),
        Quote(file="plan.py", locator="", quote="EXTRA = 0.05"),
    ]
    assert side_taken(answer, sides) == side
