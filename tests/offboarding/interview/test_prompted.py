from core.jobs import retry
from offboarding.interview.models import Summary
from offboarding.interview.standing import Standing
from tests.scripted_model import Failure

ANSWER = "It covers breakage in the kiln. Maybe Noor set it."


def notes(*facts, **more):
    blank = {"key": "Uplift", "stance": "stated", "alternatives": [], "category": "decision_rationale"}
    blank |= {"theme": "decisions", "row": "", "field": "", "new_rows": []}
    rest = {"next": "", "question": "", "acknowledgement": "", "next_row": "", "next_field": ""}
    rest |= {"intent": "answer", "confidence": "high", "contradictions": [], "settles": []}
    return {"facts": [blank | fact for fact in facts], **rest, **more}


def id_of(call, words):
    return next(name for name, text in call.items.items() if name[0] in "qr" and words in text)


def test_the_model_chooses_and_words_the_question_in_the_call_that_takes_its_notes(talk, model):
    talk.past_discovery().question("Why the 1.08 uplift?", stake=0.9)
    talk.question("Why the £4 postage?", stake=0.8)
    last = talk.question("Why the blue glaze?", stake=0.7)
    model.on(
        "interview", lambda call: notes(next=id_of(call, "postage"), question="And the £4?", acknowledgement="Hello.")
    )
    first = talk.start()
    assert (first.lead, first.text, first.engine) == ("Hello.", "And the £4?", "anthropic")
    model.on(
        "interview", lambda call: notes({"quote": "It is the stamp."}, next=id_of(call, "glaze"), question="Blue?")
    )
    before = len(model.calls)
    second = talk.say("It is the stamp.")
    assert (second.text, second.question, len(model.calls) - before) == ("Blue?", last, 1)
    model.on("interview", notes())
    assert talk.skip().text == "Why the 1.08 uplift?"
    assert all(words in model.calls[-1].text for words in ("And the £4?", "It is the stamp.", "Blue?", "Today is"))


def test_facts_are_the_leavers_own_words_as_sure_as_the_model_heard_them(talk, model):
    talk.past_discovery().question("Why the uplift?", stake=0.9)
    talk.start()
    facts = [{"quote": "It covers breakage in the kiln."}, {"quote": "Maybe Noor set it", "stance": "believed"}]
    model.on("interview", notes(*facts, {"quote": "The board approved it."}))
    talk.say(ANSWER)
    assert [(item.value, item.label) for item in talk.items] == [
        ("It covers breakage in the kiln.", "USER_SAID"),
        ("Maybe Noor set it.", "ASSUMED"),
    ]


def test_it_follows_a_story_with_questions_of_its_own_but_not_for_ever(talk, model):
    talk.past_discovery().question("Why the uplift?", stake=0.9)
    talk.question("Why the postage?")
    model.on("interview", notes())
    talk.start()
    asked = []
    for words in ("Noor set it.", "She runs the kiln.", "She is in on Mondays."):
        model.on("interview", notes({"quote": words}, next="own", question=f"More on {words}"))
        asked.append(talk.say(words).text)
    assert asked == ["More on Noor set it.", "More on She runs the kiln.", "Why the postage?"]


def test_a_failed_call_shows_its_cause_loses_nothing_and_can_be_retried(talk, model):
    talk.past_discovery().question("Why the uplift?")
    turn = talk.start()
    model.on("interview", Failure.REFUSED)
    assert talk.say(ANSWER) is None
    [failure] = Standing(talk.handover).failures
    assert talk.handover.turns.get(pk=turn.pk).answer == ANSWER
    model.on("interview", notes())
    retry(failure)
    assert [item.label for item in talk.items] == ["USER_SAID", "UNKNOWN"]


def test_the_summary_keeps_the_weakest_label_and_every_fact(talk, model):
    talk.past_discovery().question("Why the uplift?")
    talk.start()
    model.on("interview", notes())
    talk.say("It covers breakage. I think Noor set it. It rises in winter.")
    point = {"theme": "history", "text": "Noor set it, and it covers breakage."}
    model.on("interview.summary", lambda call: {"points": [point | {"facts": list(call.items)[:2]}]})
    talk.end()
    themes = Summary.objects.get().themes
    assert [claim["label"] for claim in themes["history"]] == ["ASSUMED"]
    assert "winter" in themes["decisions"][0]["text"]


def test_the_model_puts_a_fact_on_a_new_row_and_then_on_that_row(talk, model):
    talk.past_discovery().question("Why the uplift?", stake=0.9)
    talk.question("Why the postage?")
    model.on("interview", notes())
    talk.start()
    said = "I check the uplift every March."
    model.on(
        "interview",
        notes({"quote": said, "field": "schedule", "new_rows": [{"kind": "duty", "title": "Check the uplift"}]}),
    )
    talk.say(said)
    model.on(
        "interview",
        lambda call: notes({"quote": "Mind the VAT.", "row": id_of(call, "Check the uplift"), "field": "traps"}),
    )
    talk.say("Mind the VAT.")
    [card] = talk.job.duties
    assert (card.row.title, card.recurs.words, card.details["traps"][0].text) == (
        "Check the uplift",
        "Every March",
        "Mind the VAT.",
    )


def test_a_question_back_is_answered_and_the_question_stays(talk, model):
    talk.past_discovery().question("Why the uplift?")
    model.on("interview", notes())
    turn = talk.start()
    model.on("interview", notes(intent="confused", acknowledgement="The one in prices.py."))
    again = talk.say("Which uplift do you mean?")
    assert (again, again.lead, talk.items) == (turn, "The one in prices.py.", [])


def test_a_small_context_gets_less_background_and_still_one_call(talk, model, settings):
    settings.CONTEXT_TOKENS = 4096
    for n in range(80):
        talk.past_discovery().question(
            f"Why is shelf {n} of the kiln room kept at {n + 10} degrees through the winter?"
        )
    model.on("interview", notes())
    talk.start()
    talk.say("It stops the glaze from cracking.")
    assert len(model.calls_of("interview")) == 2 and talk.items


def test_saying_how_firm_a_guess_is_does_not_take_its_place(talk, model):
    talk.past_discovery().question("Who takes over the kiln?", stake=0.9)
    model.on("interview", notes())
    talk.start()
    model.on("interview", notes({"quote": "Probably Noor.", "stance": "believed"}))
    talk.say("Probably Noor.")
    model.on("interview", notes({"quote": "Likely, the board votes on Monday."}, only_says_how_firm=True))
    talk.say("Likely, the board votes on Monday.")
    assert [(item.value, item.label) for item in talk.items] == [
        ("Probably Noor.", "ASSUMED"),
        ("Likely, the board votes on Monday.", "USER_SAID"),
    ]


def test_a_referral_to_somebody_unnamed_keeps_what_was_said_of_them(talk, model):
    talk.past_discovery().question("Why the uplift?", stake=0.9)
    model.on("interview", notes())
    talk.start()
    model.on("interview", notes(intent="referral", refers_to="the treasurer"))
    talk.say("no idea. ask the treasurer, she has the old price list")
    assert any("she has the old price list" in item.value for item in talk.items)
