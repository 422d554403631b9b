"""A leaver in a hurry, typing on a phone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from core.language.quotes import Quote
from offboarding.interview.language.clauses import clauses
from offboarding.interview.language.judges import Intent, intent_of
from offboarding.interview.language.sides import side_taken
from offboarding.interview.language.stance import Stance, stance_of
from offboarding.job.rows import row_add
from offboarding.package.revisions import revision_build
from tests.offboarding.interview.talk import Talk

pytestmark = pytest.mark.encoders


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("skip", Intent.SKIP),
        ("Next please", Intent.SKIP),
        ("will do later", Intent.LATER),
        ("not a clue", Intent.UNKNOWN),
        ("cant remember tbh", Intent.UNKNOWN),
        ("not my job", Intent.UNKNOWN),
        ("next Friday", Intent.ANSWER),
        ("skip the header row", Intent.ANSWER),
    ],
)
def test_words_that_stand_for_a_button(text, intent):
    assert intent_of(text) == intent


@pytest.mark.parametrize("text", ["prob 30 days", "think its for breakage", "not 100% but breakage"])
def test_a_clipped_hedge_is_still_a_hedge(text):
    assert stance_of(text) == Stance.BELIEVED


@pytest.mark.parametrize("text", ["Think twice before deleting it", "no prob", "The match is not 100% of the rows"])
def test_words_that_only_look_like_a_hedge(text):
    assert stance_of(text) == Stance.STATED


@pytest.mark.parametrize("text", ["already told you", "see above", "its in the file", "doesnt matter"])
def test_waving_a_question_away_leaves_it_unanswered(talk, text):
    question = talk.past_discovery().question("Why is the margin fixed?")
    talk.start()
    talk.say(text)
    question.refresh_from_db()
    assert not question.is_answered
    assert all(item.label == "UNKNOWN" for item in talk.items)


@pytest.mark.parametrize(
    ("text", "names"), [("ask noor", ["Noor"]), ("noor knows", ["Noor"]), ("ask around", []), ("nobody knows", [])]
)
def test_a_referral_needs_no_capital(talk, text, names):
    question = talk.past_discovery().question("Why is the margin fixed?")
    talk.start()
    talk.say(text)
    question.refresh_from_db()
    assert ([card.row.title for card in talk.job.of_kind("person")], question.status) == (names, "DEFERRED")


@pytest.mark.parametrize(
    ("text", "side"),
    [("30", 0), ("its 45 days", 1), ("the script", 0), ("scripts right", 0), ("second one", None), ("not 45", 0)],
)
def test_naming_one_side_takes_it(text, side):
    sides = [
        Quote(file="purge.py", locator="line 3", quote="KEEP_DAYS = 30"),
        Quote(file="Policy.docx", locator="paragraph 1", quote="Drafts are kept for 45 days."),
    ]
    assert side_taken(text, sides) == side


def test_a_routine_in_shorthand(talk):
    talk.start()
    talk.say("invoices 25th, stock count fri, forecast qtrly")
    assert [(card.row.title, card.recurs.words) for card in talk.job.duties] == [
        ("Invoices 25th", "The 25th of each month"),
        ("Stock count fri", "Every Friday"),
        ("Forecast qtrly", "Every quarter"),
    ]


def test_steps_counted_in_one_line_are_steps():
    parts = clauses("1. open the ledger 2. post the 3 journals 3) lock it")

    assert [part.text for part in parts] == ["Open the ledger.", "Post the 3 journals.", "Lock it."]


@pytest.mark.parametrize("reply", ["no", "same as above"])
def test_neither_a_bare_no_nor_the_date_before_it_becomes_the_story_of_what_went_wrong(cast, reply):
    talk = Talk(cast)
    talk.with_duties("Bank the takings")
    assert "went wrong" in talk.say("every friday").text

    talk.say(reply)

    assert "story" not in talk.job.duties[0].details


def test_a_date_in_unfinished_work_reaches_the_calendar(cast):
    due = timezone.localdate() + timedelta(days=20)
    title = f"Renew the insurance by {due.day} {due:%b}"
    row_add(member=cast.leaver, handover=cast.workspace.handover, kind="open_item", title=title)

    entries = revision_build(member=cast.manager).content.entries

    assert [(entry.text, entry.due) for entry in entries if entry.part == "calendar"] == [(title, due)]


def test_a_change_of_mind_about_when_is_one_statement_that_is_checked(cast):
    talk = Talk(cast)
    talk.with_duties("Bank the takings")

    check = talk.say("every march. sorry, april, once the audit is in")

    [duty] = talk.job.duties
    assert (check.mode, duty.recurs.words, len(duty.details["schedule"])) == ("choice", "Every April", 1)
    talk.say("definitely. every april")
    assert [each.text for each in talk.job.duties[0].details["schedule"]] == ["Every april."]


def test_naming_somebody_on_the_map_answers_who(cast):
    talk = Talk(cast)
    for kind, title in (("person", "Noor Castell"), ("access", "Bank portal")):
        row_add(member=cast.leaver, handover=cast.workspace.handover, kind=kind, title=title)
    prompt = talk.past_discovery().start()
    while "Bank portal" not in prompt.text:
        prompt = talk.skip()

    after = talk.say("noor has to take you there")

    assert not after or "You said" not in after.text


def test_a_short_instruction_after_a_reason_is_kept():
    assert clauses("that branch has no vans so the formula fails. leave it")[-1].text == "Leave it."
