import json

from pydantic import BaseModel

from core.llm import Prompt, complete
from core.llm.rambling import is_looping


class Notes(BaseModel):
    notes: list[str]


def test_a_reply_that_loops_is_asked_for_again_in_a_bounded_shape(cast, model):
    model.speak("openai")
    model.queue('{"notes": [' + '"The file is a file, and it is for filing.", ' * 200, {"notes": ["One."]})
    assert complete(cast.workspace, Prompt(step="note", instructions="Note.", task="Go.", reply=Notes)).notes == [
        "One."
    ]
    assert [call.schema["properties"]["notes"].get("maxItems") for call in model.calls] == [None, 3]


def test_a_long_quote_cited_many_times_is_no_loop():
    quote = " ".join(f"word{number}" for number in range(80))
    reply = json.dumps([{"text": f"Point {number}.", "quote": quote} for number in range(8)])
    assert not any(is_looping(reply[:end]) for end in range(0, len(reply), 7))
