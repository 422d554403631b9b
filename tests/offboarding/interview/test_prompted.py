from core.jobs import retry
from offboarding.interview.models import Summary
from offboarding.interview.standing import Standing
from tests.scripted_model import Failure

ANSWER = "It covers breakage in the kiln. Maybe Noor set it."


def notes(*facts, **more):
    blank = {
        "key": "Uplift",
        "stance": "stated",
        "alternatives": [],
        "category": "decision_rationale",
        "theme": "decisions",
        "rows": [],
    }
    rest = {
        "intent": "answer",
        "confidence": "high",
        "follow_up": "",
        "unexplained": [],
        "contradictions": [],
        "settles": [],
    }
    return {"facts": [blank | fact for fact in facts], **rest, **more}


def test_a_model_words_the_question_but_may_not_drop_its_value(talk, model):
    talk.past_discovery().question("Why the 1.08 uplift?", value="1.08", stake=0.9)
    talk.question("Why the £4 postage?", value="£4")
    model.on("interview.ask", {"question": "Where does the 1.08 come from?", "acknowledgement": "Hello."})
    first = talk.start()
    assert (first.lead, first.text, first.engine) == ("Hello.", "Where does the 1.08 come from?", "anthropic")
    assert talk.skip().text == "Why the £4 postage?"


def test_an_answer_takes_two_calls_and_no_fact_is_surer_or_other_than_its_words(talk, model):
    talk.past_discovery().question("Why the uplift?", stake=0.9)
    talk.question("Why the postage?")
    talk.start()
    model.on(
        "interview.extract",
        notes(
            {"text": "The uplift covers breakage in the kiln.", "quote": "It covers breakage in the kiln."},
            {"text": "Noor set the uplift.", "quote": "Noor set it"},
            {"text": "The board approved it.", "quote": "The board approved it."},
        ),
    )
    before = len(model.calls)
    talk.say(ANSWER)
    assert len(model.calls) - before <= 2
    assert [(item.value, item.label) for item in talk.items] == [
        ("The uplift covers breakage in the kiln.", "USER_SAID"),
        ("Maybe Noor set it.", "UNKNOWN"),
    ]


def test_a_restatement_with_a_figure_of_its_own_falls_back_on_the_words(talk, model):
    talk.past_discovery().question("Why the uplift?")
    talk.start()
    model.on(
        "interview.extract", notes({"text": "The uplift covers 12% breakage in the kiln.", "quote": "covers breakage"})
    )
    talk.say(ANSWER)
    assert talk.items[0].value == "It covers breakage in the kiln."


def test_a_failed_call_shows_its_cause_loses_nothing_and_can_be_retried(talk, model):
    talk.past_discovery().question("Why the uplift?")
    turn = talk.start()
    model.on("interview.extract", Failure.REFUSED)
    assert talk.say(ANSWER) is None
    [failure] = Standing(talk.handover).failures
    assert talk.handover.turns.get(pk=turn.pk).answer == ANSWER
    model.on("interview.extract", notes())
    retry(failure)
    assert [item.label for item in talk.items] == ["USER_SAID", "UNKNOWN"]


def test_the_summary_keeps_the_weakest_label_and_every_fact(talk, model):
    talk.past_discovery().question("Why the uplift?")
    talk.start()
    model.on("interview.extract", notes())
    talk.say("It covers breakage. I think Noor set it. It rises in winter.")
    point = {"theme": "history", "text": "Noor set it, and it covers breakage."}
    model.on("interview.summary", lambda call: {"points": [point | {"facts": list(call.items)[:2]}]})
    talk.end()
    themes = Summary.objects.get().themes
    assert [claim["label"] for claim in themes["history"]] == ["ASSUMED"]
    assert "winter" in themes["decisions"][0]["text"]


def test_a_duty_that_the_leaver_never_gave_stays_off_the_map(talk, model):
    talk.past_discovery().question("Why the uplift?")
    talk.start()
    said = "I check the uplift every March."
    rows = [{"kind": "duty", "title": "Check the uplift"}, {"kind": "duty", "title": "Audit 14 kilns"}]
    model.on("interview.extract", notes({"text": said, "quote": said, "rows": rows}))
    talk.say(said)
    assert [(card.row.title, card.recurs.words) for card in talk.job.duties] == [("Check the uplift", "Every March")]


def test_the_model_says_whether_a_reply_is_an_answer(talk, model):
    talk.past_discovery().question("Why the uplift?")
    turn = talk.start()
    model.on("interview.extract", notes(intent="confused"))
    assert (talk.say("It is the kiln that you mean.") == turn, talk.items) == (True, [])
