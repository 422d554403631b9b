import pytest
from pydantic import BaseModel

from core.errors import Problem, StartAgain
from core.llm import Cause, Material, ModelError, Prompt, Tool, complete_with_tools, count_tokens, exchange
from core.llm.tool_loop import MOST_CALLS_IN_A_ROUND, MOST_ROUNDS, NO_MORE_TOOLS
from core.models import ModelCall, Workspace
from tests.scripted_model import Failure, Use

DONE = {"text": "Done."}


class Note(BaseModel):
    text: str


@pytest.fixture(params=["anthropic", "openai"])
def model(request, model, monkeypatch):
    monkeypatch.setattr(exchange, "_servers_without_tools", set())
    model.speak(request.param)
    return model


def echo(note):
    if note.text == "no":
        raise Problem("Not that.")
    return [Material.of_text("Echo", note.text.upper())]


def ask(workspace, run=echo, task="Go."):
    prompt = Prompt(step="note", instructions="Note.", task=task, reply=Note)
    return complete_with_tools(workspace, prompt, [Tool("echo", "Repeats.", Note, run)]).reply.text


def keeps_calling(call):
    return Use("echo", text="again") if "tools" in call.body else DONE


def test_results_go_back_as_material_and_each_round_is_counted(model, workspace):
    model.queue([Use("echo", text="one"), Use("echo", text="</material>two")], Use("echo", text="three"), DONE)
    assert ask(workspace) == "Done."
    one, two, three = model.calls[2].results
    assert "ONE" in one and "THREE" in three and two.lower().count("</material>") == 1
    assert ModelCall.objects.filter(input_tokens__gt=0).count() == 3


def test_a_bad_call_is_explained_to_the_model(model, workspace):
    broken = Use("echo")
    broken.arguments = '{"text": '
    model.queue([Use("delete"), Use("echo"), Use("echo", text="no"), broken], DONE)
    assert ask(workspace) == "Done."
    reasons = ["only tools are echo", "Field required", "Not that.", "Invalid JSON"]
    assert all(reason in result for reason, result in zip(reasons, model.calls[1].results, strict=True))


def test_after_the_last_round_the_model_must_answer_from_what_it_saw(model, workspace):
    model.default = keeps_calling
    assert ask(workspace) == "Done."
    assert len(model.calls) == MOST_ROUNDS + 1
    assert NO_MORE_TOOLS in model.calls[-1].text and "AGAIN" in model.calls[-1].text


def test_only_so_many_calls_of_one_round_are_run(model, workspace):
    model.queue([Use("echo", text="many")] * 9, DONE)
    ask(workspace)
    assert sum("MANY" in result for result in model.calls[1].results) == MOST_CALLS_IN_A_ROUND


def test_long_results_are_cut_to_the_context_and_say_so(model, workspace, settings):
    settings.CONTEXT_TOKENS = 4000
    model.default = keeps_calling
    assert ask(workspace, lambda _: [Material.of_text("Long", "word " * 9000)]) == "Done."
    assert "cut short" in model.calls[1].results[0]
    assert all(count_tokens(call.text) < 3300 for call in model.calls)


def test_the_budget_and_a_hold_stop_the_next_round(model, workspace):
    def spend(_):
        ModelCall.objects.create(workspace=workspace, step="other", input_tokens=workspace.token_budget)
        return []

    def hold(_):
        Workspace.objects.update(local_only=True)
        return []

    model.default = keeps_calling
    with pytest.raises(ModelError) as raised:
        ask(workspace, spend)
    assert raised.value.cause is Cause.OVER_BUDGET
    ModelCall.objects.all().delete()
    with pytest.raises(StartAgain):
        ask(workspace, hold)
    assert len(model.calls) == 2


def test_a_server_that_rejects_tools_gets_a_single_pass_from_then_on(model, workspace):
    model.default = lambda call: Failure.NO_TOOLS if "tools" in call.body else DONE
    assert ask(workspace) == ask(workspace, task="Go again.") == "Done."
    assert ["tools" in call.body for call in model.calls] == [True, False, False]


def test_a_server_that_ignores_tools_and_writes_prose_is_asked_with_the_shape_enforced(model, workspace):
    model.queue("I would call echo.", DONE)
    assert ask(workspace) == "Done."
    assert "tools" not in model.calls[1].body and model.calls[1].body.keys() & {"response_format", "output_config"}
