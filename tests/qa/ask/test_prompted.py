import pytest

from core.evidence.trust import Label
from core.llm import ModelError
from core.models import Audience
from qa.ask.answering import Exchange, Outcome, answer_question
from tests.scripted_model import Failure

FACT = "The hall deposit is £200."
QUESTION = "How much is the hall deposit?"


def reply(call, **changes):
    whole = {"answer": "£200.", "outcome": "answered", "evidence": [call.cite(FACT)], "missing": "", "question": ""}
    return whole | changes


@pytest.fixture
def member(shelf, model):
    return shelf.add({"terms v2.txt": FACT, "terms v1.txt": "The hall deposit is £150."}).successor


def test_the_answer_is_streamed_and_its_quote_checked(member, model):
    model.on("ask", reply)
    streamed = []
    answer = answer_question(member, QUESTION, on_text=streamed.append)
    assert (answer.text, answer.label, answer.engine) == ("£200.", Label.FILE_SAYS, "anthropic")
    assert streamed[-1] == "£200." and [item.quote for item in answer.evidence] == [FACT]
    assert 'superseded_by="terms v2.txt"' in model.calls_of("ask")[0].text


def test_an_invented_quote_leaves_the_answer_unsupported(member, model):
    model.on("ask", lambda call: reply(call, evidence=[call.cite(FACT) | {"quote": "It is free."}], answer="x " * 900))
    answer = answer_question(member, QUESTION)
    assert (answer.unsupported, answer.label, answer.evidence) == (True, Label.ASSUMED, [])
    assert len(answer.text) <= 500


def test_the_model_sees_the_conversation_but_nothing_hidden_from_the_asker(member, model, shelf):
    shelf.say("Lee", "Is the hall deposit enforced?", "Never for friends.", audience=Audience.TEAM)
    model.on("ask", lambda call: reply(call, outcome="not_recorded", question="Who set the hall deposit?"))
    answer = answer_question(member, "Who set it?", history=[Exchange(question=QUESTION, answer="£200.")])
    assert (answer.outcome, answer.question) == (Outcome.NOT_RECORDED, "Who set the hall deposit?")
    sent = model.calls_of("ask")[0].text
    assert QUESTION in sent and "friends" not in sent


def test_a_failing_model_is_an_error_and_never_a_change_of_engine(member, model):
    model.on("ask", Failure.TRUNCATED)
    with pytest.raises(ModelError):
        answer_question(member, QUESTION)
