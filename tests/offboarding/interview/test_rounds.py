import pytest

from core.access import visible_passages
from offboarding.interview import responses
from offboarding.interview.models import Response, Summary
from offboarding.interview.standing import Standing
from qa.ledger.answers import question_answer
from tests.fixtures import client_for

pytestmark = pytest.mark.encoders
FULL = "It covers breakage in the kiln, measured last spring."


def status_of(question):
    question.refresh_from_db()
    return question.status


def test_an_interview_works_with_no_files_and_records_duties_and_contacts(talk):
    assert talk.start().area == "duties"
    talk.say("Every Monday I send the stock report. Ask Noor Haddad if the count is late.")
    [duty], [person] = talk.job.duties, talk.job.of_kind("person")
    assert (duty.row.title, duty.recurs.words) == ("Every Monday I send the stock report", "Every Monday")
    assert person.row.title == "Noor Haddad"


def test_priority_beats_stake(talk):
    talk.past_discovery().question("Why the rota?", priority="P1", stake=1)
    talk.question("Why the uplift?", stake=0.9)
    talk.question("Why the postage?", stake=0.6)
    assert [talk.start().text, talk.say(FULL).text, talk.skip().text] == [
        "Why the uplift?",
        "Why the postage?",
        "Why the rota?",
    ]


def test_an_answer_is_cited_and_answers_its_question(talk):
    question = talk.past_discovery().question("Why the uplift?")
    talk.start()
    assert talk.say(FULL) is None
    [item] = talk.items
    assert (item.label, item.lock, item.confidence, item.evidence[0]["quote"]) == ("USER_SAID", "candidate", 0.9, FULL)
    assert (status_of(question), question.answer) == ("ANSWERED_BY_INTERVIEW", FULL)


def test_a_vague_answer_gets_one_follow_up_next_and_that_gets_none(talk):
    talk.past_discovery().question("Why the uplift?", stake=0.9)
    talk.question("Why the postage?", stake=0.8)
    talk.start()
    follow_up = talk.say("Someone in accounts signs it off.").question
    assert (follow_up.key[:9], follow_up.priority, follow_up.origin) == ("followup-", "P0", "FOLLOW_UP")
    assert talk.say("Somebody upstairs.").text == "Why the postage?"


def test_not_knowing_is_no_fact_and_gets_no_follow_up(talk, cast):
    question = talk.past_discovery().question("Why the uplift?")
    talk.start()
    assert talk.say("Sorry, I don't know.") is None
    assert [(item.label, item.lock) for item in talk.items] == [("UNKNOWN", "deferred")]
    assert status_of(question) == "DEFERRED"
    assert not visible_passages(cast.manager).exists()


def test_only_a_name_that_the_files_lack_becomes_a_question(talk, cast):
    cast.add({"team.txt": "Noor Haddad runs the front desk."})
    talk.past_discovery().question("Why the uplift?")
    talk.start()
    found = talk.say("Noor Haddad asked for it to cover breakage, and it was approved by Ivo Brandt.").question
    assert (found.key[:11], found.value) == ("discovered-", "Ivo Brandt")


def test_one_answer_can_settle_another_question(talk):
    talk.past_discovery().question("Why the uplift?", stake=0.9)
    other = talk.question("Why is account K771 left out?", value="K771")
    talk.start()
    assert talk.say(f"{FULL} K771 is left out because it is our own shop.") is None
    assert status_of(other) == "ANSWERED_BY_INTERVIEW"


def test_a_sitting_ends_at_its_rounds_and_the_next_refills_best_first(talk, settings):
    settings.MAX_INTERVIEW_ROUNDS = settings.MAX_OPEN_QUESTIONS = 1
    talk.past_discovery().question("Why the uplift?")
    worse = talk.question("Why the rota?", status="DEPRIORITIZED", stake=0.65)
    talk.question("Why the postage?", status="DEPRIORITIZED", stake=0.7)
    talk.start()
    assert talk.say(FULL) is None
    assert Standing(talk.handover).has_more
    assert talk.start().text == "Why the postage?"
    assert status_of(worse) == "DEPRIORITIZED"


def test_a_double_send_counts_once_and_a_late_different_one_is_kept(talk, cast):
    talk.past_discovery().question("Why the uplift?")
    url, client = cast.url("interview:respond", talk.start().pk), client_for(cast.leaver, htmx=True)
    client.post(url, {"text": FULL})
    client.post(url, {"text": FULL})
    assert [item.value for item in talk.items] == [FULL]
    client.post(url, {"text": "It also pays for spare shelves."})
    assert [item.value for item in talk.items] == [FULL, "It also pays for spare shelves."]


def test_an_answer_is_stored_before_any_worker_runs_and_survives_end(talk):
    talk.past_discovery().question("Why the uplift?")
    turn = talk.start()
    responses.turn_answer(member=talk.member, handover=talk.handover, turn_id=turn.pk, text=FULL)
    assert talk.handover.turns.get(pk=turn.pk).answer == FULL
    talk.end()
    assert FULL in Summary.objects.get().themes["decisions"][0]["text"]


def test_later_comes_back_in_the_next_sitting_and_a_skip_does_not(talk):
    talk.past_discovery().question("Why the uplift?", stake=0.9)
    talk.question("Why the postage?")
    talk.start()
    talk.skip()
    assert talk.skip(Response.LATER) is None
    assert talk.start().text == "Why the postage?"
    assert talk.say(FULL) is None


def test_naming_a_member_hands_them_the_question(talk, cast):
    question = talk.past_discovery().question("Why the uplift?")
    responses.turn_refer(member=talk.member, turn=talk.start(), name="Ravi")
    assert (status_of(question), question.assignee) == ("DEFERRED", cast.reviewer.user)
    assert cast.reviewer.user.notifications.exists()


def test_a_question_answered_in_the_table_leaves_the_screen(talk, cast):
    question = talk.past_discovery().question("Why the uplift?", stake=0.9)
    talk.question("Why the postage?")
    talk.start()
    question_answer(member=cast.reviewer, question=question, text=FULL)
    assert talk.prompt.text == "Why the postage?"


def test_three_demanding_prompts_bring_a_checkpoint(talk):
    for thing in ("rent", "rota", "levy", "float"):
        talk.question(f"What goes wrong with the {thing}?", need="risk")
    talk.past_discovery().start()
    talk.say("The landlord's bank rejects it without a reference.")
    talk.say("The card reader fails in cold weather.")
    checkpoint = talk.say("The form is refused if it has two signatures.")
    assert (checkpoint.mode, len(Standing(talk.handover).just_captured)) == ("checkpoint", 3)
    assert talk.choose("Go on").round == 4


def test_a_run_of_skips_brings_an_offer_to_defer(talk):
    questions = [talk.question(f"Why the {thing}?") for thing in ("uplift", "postage", "rota", "levy")]
    talk.past_discovery().start()
    talk.skip(), talk.skip(), talk.skip()
    assert talk.choose("Defer the rest") is None
    assert (status_of(questions[-1]), questions[-1].reason) == ("DEFERRED", "Deferred by the leaver.")
