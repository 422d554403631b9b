"""The services' own rules and habits."""

import re
import threading
import time
from enum import StrEnum

import pytest
from pydantic import BaseModel, Field

from config.operations import doctor
from core.jobs import drain, enqueue, job
from core.llm import Cause, Cited, ModelError, Prompt, complete, repaired
from core.models import Job, ModelCall, Workspace
from tests.scripted_model import Call, Failure, Thinks


class Note(BaseModel):
    text: str


NOTE = Prompt(step="note", instructions="Note.", task="Go.", reply=Note, streams="text")


def failure_of(workspace):
    with pytest.raises(ModelError) as raised:
        complete(workspace, NOTE)
    return raised.value


def test_the_doctor_notices_a_server_that_cuts_a_full_prompt(db, model, settings, monkeypatch):
    model.speak("openai")
    settings.CONTEXT_TOKENS = 8192
    model.on("check_context", lambda call: {"code": "".join(re.findall(r"code is (\d+)", call.text))})
    assert doctor.check_the_engine().level == doctor.OK
    whole = Call.text.fget
    monkeypatch.setattr(Call, "text", property(lambda call: whole(call)[-4 * 4096 :]))
    verdict = doctor.check_the_engine()
    assert verdict.level == doctor.FAULT and "read only 4,096" in verdict.finding
    assert "OLLAMA_CONTEXT_LENGTH" in verdict.remedy


def test_thinking_is_turned_down_where_room_is_short_and_the_setting_dropped_where_rejected(model, workspace, settings):
    model.speak("openai")
    settings.CONTEXT_TOKENS, settings.ANALYSIS_MODEL = 8192, "effortless-model"
    model.queue(Failure.NO_EFFORT, Failure.NO_EFFORT, {"text": "Done."})
    assert complete(workspace, NOTE).text == "Done."
    assert [call.body.get("reasoning_effort") for call in model.calls] == ["none", "low", None]


def test_a_reply_spent_on_thinking_is_named_as_that(model, workspace):
    model.speak("openai")
    model.queue(Failure.ONLY_THINKS)
    assert failure_of(workspace).cause is Cause.ONLY_THOUGHT


def test_a_described_field_that_has_a_shape_of_its_own_is_no_bare_reference(either, workspace):
    class Described(BaseModel):
        source: Cited = Field(description="Where it stands.")
        side: StrEnum("Side", ["left", "right"]) = Field(description="Which.")

    complete(workspace, Prompt(step="note", instructions="Note.", task="Go.", reply=Described))
    source = either.calls[0].schema["properties"]["source"]
    assert (source["description"], source["required"]) == ("Where it stands.", ["passage", "quote"])


def test_a_call_can_be_cancelled_while_the_model_thinks_and_the_thinking_is_counted(model, workspace):
    thinks = Thinks(seconds=20)
    model.queue(thinks)

    def cancel(_):
        if model.calls and time.monotonic() - model.calls[0].received > 1.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        complete(workspace, NOTE, cancel)
    assert ModelCall.objects.get().output_tokens > 10
    deadline = time.monotonic() + 10
    while not thinks.hung_up and time.monotonic() < deadline:
        time.sleep(0.05)
    assert thinks.hung_up


def test_a_refusal_of_access_is_not_a_wrong_key_and_the_services_words_are_kept(either, workspace):
    either.queue(Failure.FORBIDDEN)
    error = failure_of(workspace)
    assert error.cause is Cause.FORBIDDEN and "Not available in your region." in str(error)
    either.default = Failure.RATE_LIMITED
    assert "Slow down." in str(failure_of(workspace))


def test_claudes_address_may_end_in_v1_and_a_wrong_address_is_not_a_wrong_model(model, workspace, settings):
    settings.MODEL_BASE_URL = f"{model.url}/elsewhere"
    assert failure_of(workspace).cause is Cause.WRONG_ADDRESS
    settings.MODEL_BASE_URL = f"{model.url}/v1/"
    model.queue({"text": "Done."})
    assert complete(workspace, NOTE).text == "Done."


def test_a_repair_is_asked_for_only_with_faults_and_its_failure_leaves_the_first_reply(model, workspace):
    first = Note(text="First.")
    assert repaired(workspace, NOTE, first, []) is first and not model.calls
    model.queue(Failure.REFUSED, {"text": "Second."})
    assert repaired(workspace, NOTE, first, ["It is wrong."]) is first
    assert repaired(workspace, NOTE, first, ["It is wrong."]).text == "Second."
    assert "First." in model.calls[1].text and "It is wrong." in model.calls[1].text


at_work, most_at_work = set(), []


@job("work-and-wait", "Working and waiting")
def work_and_wait(number):
    def work():
        at_work.add(number)
        time.sleep(0.03)
        most_at_work.append(len(at_work))
        at_work.remove(number)

    work()
    complete(Workspace.objects.get(), Prompt(step="note", instructions="Note.", task=f"Go {number}.", reply=Note))
    work()


def test_many_jobs_wait_on_a_model_while_only_a_few_work(transactional_db, model, settings):
    settings.JOBS_AT_WORK, settings.MODEL_CONCURRENCY = 2, 16
    workspace, all_waiting = Workspace.objects.create(name="Rates"), threading.Barrier(12, timeout=30)
    model.default = lambda call: (all_waiting.wait(), {"text": "Done."})[1]
    for number in range(12):
        enqueue(work_and_wait, workspace, number=number)
    drain(threads=16)
    assert not Job.objects.exists()
    assert len(most_at_work) == 24 and max(most_at_work) <= 2
