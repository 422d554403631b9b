"""The one gateway to language models, and what prompts are made of.

A step keeps its prompt and its reply shape beside it:

    class Purpose(BaseModel):
        summary: str = Field(description="Two sentences for a newcomer.")
        evidence: list[Cited]

    prompt = Prompt(
        step="deep_dive",
        instructions="Who reads the result and why; what a good and a poor result look like.",
        shared=[Material.of_passages("The file", passages)],  # repeats between calls, so it is cached
        own=[Material.of_text("The last report", report)],
        task="Say what this file is for.",
        reply=Purpose,
    )
    for reply in complete_all(workspace, in_parts(prompt)):  # one part, unless the material is too long
        for passage, quote in checked(reply.evidence, passages):  # invented ids and quotes are left out
            ...

Whatever comes from a file or a person goes in a `Material`, never in `instructions` or `task`. To stream, name a
text field in `Prompt.streams` and call `complete(workspace, prompt, on_text)`. Every failure is a `ModelError`.

What fails a step's own checks goes back once, through `repaired`. `complete_with_tools` lets the model look things up.
"""

from core.llm.citations import Cited, checked, quote_faults
from core.llm.errors import Cause, ModelError
from core.llm.gateway import Outcome, complete, complete_all, complete_each
from core.llm.material import Item, Material, count_tokens, passage_id, within
from core.llm.probe import check_context, check_engine
from core.llm.prompt import Prompt, Tier, fits, in_parts, replies_that_fit
from core.llm.repair import complete_quoting, repaired
from core.llm.tool_loop import Tool, complete_with_tools
from core.llm.usage import StepUsage, Usage, usage_of

__all__ = [
    "Cause",
    "Cited",
    "Item",
    "Material",
    "ModelError",
    "Outcome",
    "Prompt",
    "StepUsage",
    "Tier",
    "Tool",
    "Usage",
    "check_context",
    "check_engine",
    "checked",
    "complete",
    "complete_all",
    "complete_each",
    "complete_quoting",
    "complete_with_tools",
    "count_tokens",
    "fits",
    "in_parts",
    "passage_id",
    "quote_faults",
    "repaired",
    "replies_that_fit",
    "usage_of",
    "within",
]
