import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.language.quotes import Quote
from offboarding.findings.names import kinds_of, names_in
from offboarding.interview.language.clashes import clash
from offboarding.interview.language.clauses import clauses, closing_doubt
from offboarding.interview.language.judges import Intent, intent_of
from offboarding.interview.language.sides import side_taken
from offboarding.interview.language.stance import Stance, stance_of
from offboarding.interview.language.vagueness import HIGH, LOW, MEDIUM, weigh

pytestmark = pytest.mark.encoders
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
        "I honestly do not know",
    ],
)
def test_ways_of_not_knowing(text):
    assert intent_of(text) == Intent.UNKNOWN


@pytest.mark.parametrize("text", ["No.", "Nobody.", "5%", "I don't know who set it, but it covers breakage."])
def test_a_short_answer_is_still_an_answer(text):
    assert intent_of(text) == Intent.ANSWER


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


def test_a_closing_doubt_is_told_from_the_claim():
    assert closing_doubt("I think it covers breakage.") == ("I think it covers breakage.", "")
    assert closing_doubt("We may need a new van, not sure which one") == ("We may need a new van", "not sure which one")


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
    found, follow_up = weigh(answer, "reason")
    assert found == confidence
    assert asks in follow_up


def test_people_and_systems_are_told_from_other_capitals():
    found = kinds_of(names_in("Ask Noor Haddad in March for a Salesforce login."))
    assert {name: kind for name, (kind, _) in found.items()} == {"Noor Haddad": "person", "Salesforce": "system"}
    assert kinds_of(names_in("Divide it by eight on Fridays.")) == {}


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
