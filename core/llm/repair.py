"""The one repair that a reply gets when it fails a step's own checks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pydantic import BaseModel

from core.llm.citations import Cited, quote_faults
from core.llm.errors import ModelError
from core.llm.gateway import complete, complete_all
from core.llm.material import Citable, Item, Material
from core.llm.prompt import Prompt, Reply
from core.llm.wire import OnText
from core.models import Workspace

MOST_FAULTS = 20
MEND = (
    "Your last reply to this task failed the checks listed. Give the whole reply again with those faults mended, and "
    "keep what was right. Where nothing that you were given bears a claim out, say so."
)


def repaired(
    workspace: Workspace, prompt: Prompt[Reply], reply: Reply, faults: Sequence[str], on_text: OnText | None = None
) -> Reply:
    """The reply itself if it has no faults, or if the repair fails. Otherwise the model's second try.

    Check the result again, and show what still fails as unsupported.
    """
    if not faults:
        return reply
    report = [
        Material.of_text("Your last reply", reply.model_dump_json()),
        Material("The checks that it failed", [Item(fault) for fault in faults[:MOST_FAULTS]]),
    ]
    try:
        return complete(workspace, replace(prompt, own=[*prompt.own, *report], task=f"{prompt.task}\n{MEND}"), on_text)
    except ModelError:
        return reply


def complete_quoting(
    workspace: Workspace, prompts: Sequence[Prompt[Reply]], passages: Sequence[Citable]
) -> list[Reply]:
    """As `complete_all`, but a reply that misquotes the passages goes back once."""
    return [
        repaired(workspace, prompt, reply, quote_faults(_citations(reply), passages))
        for prompt, reply in zip(prompts, complete_all(workspace, prompts), strict=True)
    ]


def _citations(part: object) -> Iterator[Cited]:
    if isinstance(part, Cited):
        yield part
    elif isinstance(part, BaseModel | list):
        for each in dict(part).values() if isinstance(part, BaseModel) else part:
            yield from _citations(each)
