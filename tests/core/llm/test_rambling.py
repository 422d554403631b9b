import json

import pytest
from pydantic import BaseModel

from core.llm import ModelError, Prompt, complete
from core.llm.rambling import BE_BRIEF, is_looping
from tests.scripted_model import Failure


class Notes(BaseModel):
    notes: list[str]


NOTE = Prompt(step="note", instructions="Note.", task="Go.", reply=Notes)


def test_a_reply_that_loops_is_asked_for_again_in_a_bounded_shape(cast, model):
    model.speak("openai")
    model.queue('{"notes": [' + '"The file is a file, and it is for filing.", ' * 200, {"notes": ["One."]})
    assert complete(cast.workspace, NOTE).notes == ["One."]
    assert [call.schema["properties"]["notes"].get("maxItems") for call in model.calls] == [None, 1]


def test_a_long_quote_cited_many_times_is_no_loop():
    quote = " ".join(f"word{number}" for number in range(80))
    reply = json.dumps([{"text": f"Point {number}.", "quote": quote} for number in range(8)])
    assert not any(is_looping(reply[:end]) for end in range(0, len(reply), 7))


def test_retry_after_a_cut_off_asks_for_less_each_time_and_remembers_the_reply(cast, model):
    model.speak("openai")
    model.queue(Failure.TRUNCATED, Failure.TRUNCATED, {"notes": ["One."]})
    for _ in range(2):
        with pytest.raises(ModelError, match="Retry asks for a shorter one"):
            complete(cast.workspace, NOTE)
    assert complete(cast.workspace, NOTE) == complete(cast.workspace, NOTE) == Notes(notes=["One."])
    assert [call.schema["properties"]["notes"].get("maxItems") for call in model.calls] == [None, 3, 1]


def test_claude_is_told_to_be_brief_because_its_schemas_take_no_caps(cast, model):
    model.queue(Failure.TRUNCATED, {"notes": ["One."]})
    with pytest.raises(ModelError):
        complete(cast.workspace, NOTE)
    complete(cast.workspace, NOTE)
    first, second = model.calls
    assert first.schema == second.schema
    assert BE_BRIEF in str(second.body) and BE_BRIEF not in str(first.body)
