"""A leaver in a hurry, typing on a phone."""

import pytest

from core.language.quotes import Quote
from offboarding.interview.language.mentions import referral
from offboarding.interview.language.passing import passed_with
from offboarding.interview.language.recurrence import recurring
from offboarding.interview.language.sides import side_taken
from offboarding.interview.language.stance import Stance, stance_of
from offboarding.interview.models import Response
from tests.offboarding.interview.talk import Talk


@pytest.mark.parametrize(
    ("text", "response"),
    [
        ("skip", Response.SKIP),
        ("Next please", Response.SKIP),
        ("will do later", Response.LATER),
        ("not a clue", Response.DONT_KNOW),
        ("cant remember tbh", Response.DONT_KNOW),
        ("not my job", Response.DONT_KNOW),
        ("next Friday", None),
        ("skip the header row", None),
    ],
)
def test_words_that_stand_for_a_button(text, response):
    assert passed_with(text) == response


@pytest.mark.parametrize("text", ["prob 30 days", "think its for breakage", "not 100% but breakage"])
def test_a_clipped_hedge_is_still_a_hedge(text):
    assert stance_of(text) == Stance.BELIEVED


@pytest.mark.parametrize("text", ["Think twice before deleting it", "no prob", "The match is not 100% of the rows"])
def test_words_that_only_look_like_a_hedge(text):
    assert stance_of(text) == Stance.STATED


@pytest.mark.parametrize("text", ["already told you", "see above", "its in the file", "doesnt matter"])
def test_waving_a_question_away_leaves_it_unanswered(cast, text):
    talk = Talk(cast).past_discovery()
    question = talk.question("Why is the margin fixed?")
    talk.start()
    talk.say(text)
    question.refresh_from_db()
    assert question.status == "DEFERRED"
    assert text in question.reason
    assert [item.label for item in talk.items] == ["UNKNOWN"]


@pytest.mark.parametrize(
    ("text", "name"), [("ask noor", "Noor"), ("noor knows", "Noor"), ("ask around", ""), ("nobody knows", "")]
)
def test_a_referral_needs_no_capital(text, name):
    assert referral(text) == name


@pytest.mark.parametrize(
    ("text", "side"),
    [("30", 0), ("its 45 days", 1), ("the script", 0), ("scripts right", 0), ("second one", 1), ("not 45", None)],
)
def test_naming_one_side_takes_it(text, side):
    sides = [
        Quote(file="purge.py", locator="line 3", quote="KEEP_DAYS = 30"),
        Quote(file="Policy.docx", locator="paragraph 1", quote="Drafts are kept for 45 days."),
    ]
    assert side_taken(text, sides) == side


def test_a_routine_in_shorthand():
    duties = recurring("invoices 25th, stock count fri, forecast qtrly", is_routine=True)
    assert [duty[:2] for duty in duties] == [
        ("Invoices", "monthly"),
        ("Stock count", "weekly"),
        ("Forecast", "quarterly"),
    ]
