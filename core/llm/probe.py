"""Whether a server reads all of a prompt of full size. Some drop the start of one, and say nothing."""

import secrets

from django.conf import settings
from pydantic import BaseModel

from core.llm.exchange import Exchange, request_for
from core.llm.material import Material
from core.llm.prompt import Prompt, Tier, prompt_allowance

# Each is one token to any tokenizer, so the prompt's real size is known.
FILLER = ("one", "day", "the", "old", "man", "went", "down", "to", "see", "his", "new", "house")
OVERHEAD = 400


class _Recalled(BaseModel):
    code: str


def check_context() -> str:
    """What is wrong, or nothing. Claude refuses a prompt that is too long, so no tokens are spent on asking it."""
    if settings.ENGINE != "openai":
        return ""
    tiers: dict[str, Tier] = {settings.ANALYSIS_MODEL: "analysis", settings.QUICK_MODEL: "quick"}
    return next(filter(None, map(_probe, tiers.values())), "")


def _probe(tier: Tier) -> str:
    code, size = str(100_000 + secrets.randbelow(900_000)), prompt_allowance() - OVERHEAD
    filler = " ".join(FILLER[place % len(FILLER)] for place in range(size))
    prompt = Prompt(
        step="check_context",
        tier=tier,
        instructions="This is a test of how much you can read.",
        own=[Material.of_text("A long text", f"The code is {code}.\n{filler}")],
        task="Give the code that stands at the start of the long text.",
        reply=_Recalled,
    )
    exchange = Exchange(prompt, request_for(settings.ENGINE, prompt))
    reply = exchange.run()
    model, read = exchange.request.model, exchange.responses[-1].input_tokens
    if read < 0.9 * size:
        return f"{model} read only {read:,} tokens of a prompt of over {size:,}, so the server cuts long prompts."
    if code not in reply.code:
        return f"{model} could not repeat the start of a prompt of {size:,} tokens, so the server may have cut it."
    return ""
