"""What a reply is taken for, and how the leaver puts that right."""

import pytest

from core.access import visible_passages
from core.evidence.corrections import Corrections
from offboarding.analysis.overrule import question_overrule
from offboarding.interview import board, revisions
from offboarding.interview.contradictions import contradictions_of
from offboarding.interview.models import Response
from offboarding.interview.standing import Standing
from tests.fixtures import client_for

pytestmark = pytest.mark.encoders
FEES = {"a.txt": "The late payment fee is 3% of the invoice.", "b.txt": "The late payment fee is 5% of the invoice."}
RATES = "def cost(x):\n" + "".join(f"    x = x * 1.{n}75\n" for n in range(1, 5)) + "    return x\n"


def status_of(question):
    question.refresh_from_db()
    return question.status


@pytest.mark.parametrize(
    "text", ["I don't understand the question", "sorry which file is this from", "what do you mean by terms?"]
)
def test_confusion_gets_the_source_and_the_question_again(talk, cast, text):
    cast.add({"prices.py": "def price(cost):\n    return cost * 1.0725\n"})
    turn = talk.past_discovery().start()
    again = talk.say(text)
    assert (again, status_of(turn.question), talk.items) == (turn, "OPEN", [])
    assert "prices.py (line 2)" in again.lead
    assert not visible_passages(cast.manager).exclude(origin="file").exists()


def test_the_leaver_can_insist_on_words_that_were_taken_for_no_answer(talk, cast):
    question, client = talk.past_discovery().question("Why the uplift?"), client_for(cast.leaver, htmx=True)
    turn = talk.start()
    talk.say("no idea")
    client.post(cast.url("interview:undo", turn.pk), {"meant": "yes"})
    assert [item.value for item in talk.items] == ["No idea."]
    assert status_of(question) != "OPEN"


def test_a_promise_to_check_leaves_a_contradiction_blocking(talk, cast):
    cast.add(FEES)
    turn = talk.past_discovery().start()
    talk.say("need to check and get back to you")
    turn.refresh_from_db()
    assert (turn.response, contradictions_of(talk.handover)[0].blocks_publishing) == (Response.LATER, True)


def test_words_that_take_no_side_are_asked_which(talk, cast):
    cast.add(FEES)
    talk.past_discovery().start()
    again = talk.say("the later one, my mistake")
    assert (again.mode, contradictions_of(talk.handover)[0].state) == ("contradiction", "open")
    talk.choose("b.txt")
    assert [(each.state, each.upheld) for each in contradictions_of(talk.handover)] == [("resolved", 1)]


def test_a_figure_that_is_called_right_takes_its_side(talk, cast):
    cast.add(FEES)
    talk.past_discovery().start()
    assert talk.say("5% is right") is None
    [found] = contradictions_of(talk.handover)
    assert "5%" in found.sides[found.upheld]["quote"]
    loser = found.sides[1 - found.upheld]
    passage = cast.workspace.passages.get(pk=loser["passage"])
    assert Corrections(cast.manager).overruling(passage, loser["quote"]).text == "5% is right"


@pytest.mark.parametrize("text", ["Drivers may claim £20 a night.", "The renewal is in may.", "It may be £20 a night."])
def test_confirming_changes_no_word(talk, text):
    talk.past_discovery().question("What about the allowance?")
    talk.start()
    talk.say(text)
    if talk.prompt and talk.prompt.item:
        talk.choose("Certain")
    board.item_confirm(member=talk.member, item=talk.items[0])
    assert [(item.value, item.lock) for item in talk.items] == [(text, "locked")]


def test_another_day_for_a_duty_is_raised_and_the_winner_is_its_schedule(talk):
    talk.with_duties("Send the fuel recharge")
    talk.say("every Monday")
    assert talk.say("btw actually the recharge goes on thursdays").mode == "contradiction"
    talk.choose("later answer")
    assert [detail.recurs.words for detail in talk.job.duties[0].details["schedule"]] == ["Every Thursday"]


def test_a_schedule_is_shown_with_its_dates_or_asked_for(talk):
    talk.with_duties("Pay the growers")
    assert "which days" in talk.say("twice a month").text
    talk.say("the 1st and 15th")
    assert talk.receipt.lines[0].reading.startswith("The 1st and 15th of each month; next on 1")


def test_unfinished_work_is_an_open_item(talk):
    talk.start()
    talk.say("I am halfway through moving staff to monthly pay")
    assert [(card.row.kind, card.recurs) for card in talk.job.cards.values()] == [("open_item", None)]


@pytest.mark.parametrize("fee", ["£400", "£450"])
def test_a_correction_outlives_an_edit_of_the_rest(talk, fee):
    talk.past_discovery().question("How is the hall hired?")
    turn = talk.start()
    talk.say("The deposit is £400. The keys are at the lodge.")
    board.item_correct(member=talk.member, item=talk.items[0], text="The deposit is £450.")
    revisions.answer_edit(member=talk.member, turn=turn, text=f"The deposit is {fee}. The keys are in the office.")
    assert [item.value for item in talk.items] == ["The deposit is £450.", "The keys are in the office."]
    assert not any("£400" in words.text for words in visible_passages(talk.cast.manager))


def test_not_an_issue_settles_a_family_until_it_is_undone(talk, cast):
    cast.add({"rates.py": RATES})
    turn = talk.past_discovery().start()
    family = list(cast.workspace.questions.filter(origin="PER_FILE", status="OPEN"))
    assert len(family) > 2
    assert talk.say("thats just an example lol, not an issue") is None
    assert ({status_of(each) for each in family}, talk.items) == ({"DEPRIORITIZED"}, [])
    assert not Standing(talk.handover).has_more
    revisions.turn_undo(member=talk.member, turn=turn)
    assert (talk.prompt, {status_of(each) for each in family}) == (turn, {"OPEN"})


def test_same_as_the_last_one_settles_the_rest_of_a_family(talk, cast):
    cast.add({"rates.py": RATES})
    first = talk.past_discovery().start().question
    talk.say("Those are the regional markups that the board sets each spring.")
    assert Standing(talk.handover).is_like_the_last, talk.prompt.text
    assert talk.say("same as the last one") is None
    assert first.duplicates.count() == 3


def test_a_later_sitting_takes_up_nothing_slight(talk):
    talk.past_discovery().question("Why the uplift?")
    talk.question("Why the rota?", status="DEPRIORITIZED", stake=0.45)
    talk.start()
    talk.skip()
    assert not Standing(talk.handover).has_more


def test_an_answer_is_undone_or_moved_in_one_step(talk, cast):
    talk.with_duties("Pay the growers")
    turn, client = talk.skip(), client_for(cast.leaver, htmx=True)
    talk.say("The bank file bounced because a name had an ampersand.")
    assert talk.receipt.lines[0].place == "Pay the growers › The last time it went wrong"
    client.post(cast.url("interview:move", turn.pk), {"to": f"{turn.row_id}:traps"})
    assert list(talk.job.duties[0].details) == ["traps"]
    assert "an ampersand" in client.post(cast.url("interview:undo", turn.pk)).text
    assert (talk.prompt, talk.job.duties[0].details) == (turn, {})
    assert not any("ampersand" in words.text for words in visible_passages(cast.manager, superseded=True))


def test_a_question_that_is_set_aside_leaves_the_screen(talk, cast):
    question = talk.past_discovery().question("Why the uplift?", stake=0.9)
    talk.question("Why the postage?")
    talk.start()
    question_overrule(member=cast.manager, question=question, status="DEPRIORITIZED")
    assert talk.prompt.text == "Why the postage?"


def test_the_leaver_is_not_asked_about_themself_by_name(talk, cast):
    cast.add({"notes.txt": "Only Lee knows how to reset the boiler."})
    assert "Lee" not in talk.past_discovery().start().text.rpartition("”")[2]
