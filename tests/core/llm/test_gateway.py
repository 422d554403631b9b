import socket
import subprocess
import sys
import threading

import pytest
from django.db import transaction
from pydantic import BaseModel

from core.llm import Cause, Material, ModelError, Prompt, check_engine, complete, complete_all, complete_each, usage_of
from core.models import ModelCall, Workspace
from tests.scripted_model import Call, Failure
from tests.scripted_model.conformance import faults_in

GOOD = {"text": "The uplift is there to cover fuel.", "count": 2}


class Note(BaseModel):
    text: str
    count: int


def prompt(file="Rates rise by 8%.", **more):
    shared = [Material.of_text("File", file)]
    return Prompt(step="note", instructions="Take a note.", task="Do it.", reply=Note, shared=shared, **more)


def failure_of(workspace, asked=None):
    with pytest.raises(ModelError) as raised:
        complete(workspace, asked or prompt())
    return raised.value


def test_a_reply_is_parsed_and_its_cost_recorded(either, workspace):
    either.queue(GOOD)
    assert complete(workspace, prompt(tier="quick")) == Note(**GOOD)
    call = ModelCall.objects.get()
    assert (call.step, call.model, call.engine) == ("note", "quick-model", workspace.engine)
    assert call.input_tokens == len(either.calls[0].text) // 4
    assert call.output_tokens > 0 and call.seconds > 0


def test_the_streamed_field_grows_on_the_callers_own_thread(either, workspace):
    either.queue(GOOD)
    shown = []
    complete(workspace, prompt(streams="text"), lambda text: shown.append((text, threading.current_thread())))
    texts, threads = zip(*shown, strict=True)
    assert len(texts) > 2 and texts[-1] == GOOD["text"]
    assert all(GOOD["text"].startswith(text) for text in texts)
    assert set(threads) == {threading.current_thread()}


def test_what_repeats_is_marked_for_caching_and_comes_first(model, workspace):
    complete(workspace, prompt(own=[Material.of_text("Answer", "Because of fuel.")]))
    body = model.calls[0].body
    shared, own = body["messages"][0]["content"]
    assert "cache_control" in body["system"][0] and "cache_control" in shared and "cache_control" not in own
    assert "Rates rise" in shared["text"] and "Because of fuel" in own["text"]


def test_a_finished_call_is_not_paid_for_twice_nor_shared_between_workspaces(model, workspace):
    model.default = GOOD
    shown = []
    assert complete(workspace, prompt()) == complete(workspace, prompt(streams="text"), shown.append)
    assert (len(model.calls), shown) == (1, [GOOD["text"]])
    complete(Workspace.objects.create(name="Other"), prompt())
    assert len(model.calls) == 2


@pytest.mark.parametrize("bad", ["Sure! Here it is.", {"text": "No count."}, Failure.SCHEMA_NOT_ENFORCED])
def test_a_malformed_reply_gets_one_repair(either, workspace, bad):
    either.queue(bad, GOOD)
    assert complete(workspace, prompt()) == Note(**GOOD)
    assert "could not be used" in either.calls[1].text
    either.queue(bad, bad, GOOD)
    assert failure_of(workspace, prompt("Another file.")).cause is Cause.MALFORMED
    assert len(either.calls) == 4


@pytest.mark.parametrize(
    ("failure", "words", "attempts"),
    [
        (Failure.TRUNCATED, "cut off", 1),
        (Failure.REFUSED, "refused", 1),
        (Failure.TOO_LONG, "too long for the model’s context", 1),
        (Failure.WRONG_KEY, "did not accept the API key", 1),
        (Failure.WRONG_MODEL, "does not know the model “strong-model”", 1),
        (Failure.NO_CREDIT, "out of credit", 1),
        (Failure.ENDS_EARLY, "ended before the reply was complete", 4),
        (Failure.CONNECTION_LOST, "ended before the reply was complete", 4),
        (Failure.OVERLOADED, "overloaded", 4),
        (Failure.OVERLOADED_IN_MID_STREAM, "overloaded", 4),
        (Failure.RATE_LIMITED, "rate limit", 4),
    ],
)
def test_each_failure_names_its_cause_and_can_be_retried(either, workspace, failure, words, attempts):
    either.default = failure
    assert words in str(failure_of(workspace))
    assert len(either.calls) == attempts
    either.default = GOOD
    assert complete(workspace, prompt()) == Note(**GOOD)


def test_a_context_that_fills_during_the_reply_is_too_long(model, workspace):
    model.queue(Failure.CONTEXT_FILLED)
    assert failure_of(workspace).cause is Cause.TOO_LONG


def test_a_passing_failure_is_retried_unseen_and_both_attempts_are_counted(model, workspace):
    model.queue(Failure.OVERLOADED_IN_MID_STREAM, GOOD)
    assert complete(workspace, prompt()) == Note(**GOOD)
    assert ModelCall.objects.get().input_tokens == 2 * (len(model.calls[0].text) // 4)


def test_retry_after_is_honoured_unless_it_is_too_long_to_wait(either, workspace):
    either.retry_after = 0.3
    either.queue(Failure.RATE_LIMITED, GOOD)
    complete(workspace, prompt())
    assert either.calls[1].received - either.calls[0].received >= 0.3
    either.retry_after = 3600
    either.queue(Failure.RATE_LIMITED)
    assert failure_of(workspace, prompt("Another file.")).cause is Cause.RATE_LIMITED


def test_a_service_that_is_not_listening_is_said_to_be_unreachable(either, workspace, settings):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        settings.MODEL_BASE_URL = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert failure_of(workspace).cause is Cause.UNREACHABLE


def test_a_model_that_takes_no_effort_setting_is_asked_again_without(model, workspace, settings):
    settings.ANALYSIS_MODEL = "plain-model"
    model.queue(Failure.NO_EFFORT, GOOD)
    assert complete(workspace, prompt()) == Note(**GOOD)
    assert ["effort" in call.body["output_config"] for call in model.calls] == [True, False]


def test_nothing_is_sent_when_held_local_over_budget_or_too_long(model, workspace, settings):
    settings.CONTEXT_TOKENS = 2048
    assert failure_of(workspace, prompt("word " * 3000)).cause is Cause.TOO_LONG
    workspace.token_limit = 1000
    ModelCall.objects.create(workspace=workspace, step="earlier", input_tokens=900, output_tokens=50)
    assert "budget of 1,000 tokens" in str(failure_of(workspace))
    workspace.local_only = True
    assert failure_of(workspace).cause is Cause.HELD_LOCAL
    assert model.calls == []


def test_a_call_inside_a_transaction_is_a_programming_error(model, workspace):
    with transaction.atomic(), pytest.raises(RuntimeError, match="inside a transaction"):
        complete(workspace, prompt())


def test_calls_run_together_up_to_the_limit_and_come_back_in_order(model, workspace, settings):
    settings.MODEL_CONCURRENCY = 3
    three_have_arrived = threading.Barrier(3, timeout=30)

    def echo(call):
        three_have_arrived.wait()
        return {"text": "", "count": call.text.count("§")}

    model.default = echo
    assert [note.count for note in complete_all(workspace, [prompt("§" * n) for n in range(9)])] == list(range(9))
    assert model.most_at_once == 3


def test_one_failure_in_a_batch_spares_the_rest_and_a_retry_pays_only_for_it(model, workspace):
    prompts = [prompt("first"), prompt("second"), prompt("third")]
    model.default = lambda call: Failure.REFUSED if "second" in call.text else GOOD
    assert [outcome.index for outcome in complete_each(workspace, prompts) if outcome.error] == [1]
    model.default = GOOD
    assert len(complete_all(workspace, prompts)) == 3
    assert len(model.calls) == 4


def test_usage_is_totalled_by_step(workspace):
    for step, tokens in (("deep_dive", 100), ("deep_dive", 300), ("reconcile", 50)):
        ModelCall.objects.create(workspace=workspace, step=step, input_tokens=tokens, output_tokens=10)
    usage = usage_of(workspace)
    assert [(step.label, step.calls, step.tokens) for step in usage.steps] == [
        ("Deep dive", 2, 420),
        ("Reconcile", 1, 60),
    ]
    assert usage.total.tokens == 480


def test_the_engine_check_tries_both_models(either):
    assert "quick-model answered" in check_engine()
    assert [call.body["model"] for call in either.calls] == ["strong-model", "quick-model"]
    either.queue(Failure.WRONG_KEY)
    with pytest.raises(ModelError, match="API key"):
        check_engine()


def test_the_scripted_server_notices_a_request_that_the_service_would_refuse(model, workspace):
    complete(workspace, prompt())
    body = {**model.calls[0].body, "temperature": 0, "max_tokens": "many", "system": [{"type": "text"}, 7]}
    body["system"][0]["text"] = " "
    faults = " ".join(faults_in(Call("anthropic", "note", body)))
    assert all(fault in faults for fault in ("temperature", "max_tokens", "request.system", "block is empty"))


def test_neither_sdk_is_loaded_until_it_is_needed():
    script = "import sys, django; django.setup(); import core.llm; print({'anthropic', 'openai'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
