"""A prompt that may use tools before it replies. Each round is a call of its own, under the gateway's every check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic

from pydantic import BaseModel, ValidationError

from core.errors import Problem, StartAgain
from core.llm.exchange import ToolsUnusableError, ToolsWanted
from core.llm.gateway import complete
from core.llm.material import Material, within
from core.llm.prompt import Prompt, Reply, fits, prompt_allowance
from core.llm.shapes import faults_of
from core.llm.wire import OnText, Round, ToolCall, ToolResult, ToolSpec
from core.models import Workspace

MOST_ROUNDS = 6
MOST_CALLS_IN_A_ROUND = 5
MOST_RESULT_TOKENS = 12_000
LEAST_RESULT_TOKENS = 300
NO_MORE_TOOLS = "No tool can be used now. Reply from what you have, and say plainly what you could not see or check."


@dataclass(frozen=True)
class Tool:
    """`run` gets an instance of `arguments`, on the caller's thread. A `Problem` that it raises goes to the model."""

    name: str
    description: str
    arguments: type[BaseModel]
    run: Callable[[Any], Sequence[Material]]

    @property
    def spec(self) -> ToolSpec:
        return ToolSpec(self.name, self.description, self.arguments.model_json_schema())


@dataclass(frozen=True)
class Concluded(Generic[Reply]):
    """`prompt` holds all that the tools showed, and no tools. It is the one to give to `repaired`."""

    reply: Reply
    prompt: Prompt[Reply]


def complete_with_tools(
    workspace: Workspace, prompt: Prompt[Reply], tools: Sequence[Tool], on_text: OnText | None = None
) -> Concluded[Reply]:
    """When the rounds or the context run out, or the server has no tool calls, it is asked once more without tools.

    That is a fresh request, because Claude takes neither a forced choice of tool nor a change to earlier turns.
    """
    plain = replace(prompt, task=f"{prompt.task}\n{NO_MORE_TOOLS}")
    asking = replace(prompt, tools=[tool.spec for tool in tools])
    while len(asking.rounds) < MOST_ROUNDS and fits(asking):
        try:
            return Concluded(complete(workspace, asking, on_text), plain)
        except ToolsUnusableError:
            break
        except ToolsWanted as wanted:
            response = wanted.response
        results = []
        for number, call in enumerate(response.calls):
            left = prompt_allowance() - plain.tokens
            room = min(MOST_RESULT_TOKENS, left * 2 // 3)
            if number >= MOST_CALLS_IN_A_ROUND or room < LEAST_RESULT_TOKENS:
                shown, failed = _refusal("There is no room for this call. Use what you have."), True
            else:
                shown, failed = _use(tools, call)
                shown = within(shown, room)
                asked = Material.of_text(f"You used {call.name[:40]} with", call.arguments[:300])
                plain = replace(plain, own=[*plain.own, asked, *shown])
            results.append(ToolResult(call, "\n\n".join(each.render() for each in shown) or "(none)", failed))
        asking = replace(asking, rounds=[*asking.rounds, Round(response.text, response.blocks, results)])
    return Concluded(complete(workspace, plain, on_text), plain)


def _use(tools: Sequence[Tool], call: ToolCall) -> tuple[Sequence[Material], bool]:
    """What it showed, and whether it failed."""
    if not (tool := next((each for each in tools if each.name == call.name), None)):
        return _refusal(f"The only tools are {', '.join(each.name for each in tools)}."), True
    try:
        arguments = tool.arguments.model_validate_json(call.arguments or "{}")
    except ValidationError as error:
        return _refusal(faults_of(error)), True
    try:
        return tool.run(arguments), False
    except StartAgain:
        raise
    except Problem as problem:
        return _refusal(str(problem)), True


def _refusal(reason: str) -> Sequence[Material]:
    return [Material.of_text("The tool could not do that", reason)]
