"""One question's course: the first request, any tools that the model uses, and one repair."""

import inspect
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from core.access import Member
from core.llm import Material, Tool, complete_with_tools, repaired
from qa.ask.answering.prompted.opening import opening
from qa.ask.answering.prompted.reply import Seen
from qa.ask.answering.prompted.tools import TOOLS, LookUp
from qa.ask.answering.prompted.tools.shown import Arguments
from qa.ask.answering.types import Answer, Exchange, OnText


def answer(member: Member, question: str, history: Sequence[Exchange], on_text: OnText | None) -> Answer:
    prompt, passages = opening(member, question, history)
    seen, progress = Seen(passages), _Progress(on_text)
    tools = [
        Tool(name, inspect.getdoc(each.arguments) or "", each.arguments, partial(_use, member, seen, progress, each))
        for name, each in TOOLS.items()
    ]
    first = complete_with_tools(member.workspace, prompt, tools, progress.writing)
    if faults := seen.faults_in(first.reply):
        progress.step("Checking the answer against its sources")
    reply = repaired(member.workspace, first.prompt, first.reply, faults, progress.writing)
    result = seen.answer_from(reply)
    result.question = reply.question.strip() if history else question
    # It may repeat anything that it was shown, cited or not, and that includes its earlier answers.
    result.rests_on = sorted({each.pk for each in seen.passages}.union(*(past.rests_on for past in history)))
    return result


class _Progress:
    """The steps so far stand in the answer's place, until the answer begins."""

    def __init__(self, on_text: OnText | None) -> None:
        self.on_text = on_text
        self.steps: list[str] = []

    def step(self, doing: str) -> None:
        self.steps.append(f"{doing}…")
        self.writing("")

    def writing(self, text: str) -> None:
        if self.on_text:
            self.on_text(text or "\n".join(self.steps))


def _use(member: Member, seen: Seen, progress: _Progress, look_up: LookUp, arguments: Arguments) -> list[Material]:
    progress.step(arguments.doing(member))
    shown = look_up.run(member, arguments)
    seen.passages += shown.passages
    if not shown.calculation:
        return shown.materials
    name = f"c{len(seen.calculations) + 1}"
    seen.calculations[name] = shown.calculation
    result, *rest = shown.materials
    return [replace(result, items=[replace(item, id=name) for item in result.items]), *rest]
