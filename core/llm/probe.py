"""Whether a model answers, and reads all of a prompt of full size: some servers drop the start, and say nothing."""

import secrets

from pydantic import BaseModel

from core.credentials.connection import Connection, site_connection
from core.llm.exchange import PROTOCOLS, Exchange, request_for
from core.llm.material import Material
from core.llm.prompt import Prompt, Tier, prompt_allowance

# Each is one token to any tokenizer, so the prompt's real size is known.
FILLER = ("one", "day", "the", "old", "man", "went", "down", "to", "see", "his", "new", "house")
OVERHEAD = 400


class _Recalled(BaseModel):
    code: str


class _Readiness(BaseModel):
    ready: bool


def check_engine(connection: Connection | None = None) -> str:
    """Make one small call to each configured model and say what answered. Raises ModelError if one does not."""
    connection = connection or site_connection()
    if connection.engine not in PROTOCOLS:
        return "The local engine is in use, and it calls no language model."
    answered = []
    for tier in _tiers(connection):
        prompt = Prompt(
            step="check", tier=tier, instructions="This is a connection test.", task="Say ready.", reply=_Readiness
        )
        exchange = Exchange(prompt, request_for(connection, prompt))
        exchange.run()
        answered.append(f"{exchange.request.model} answered in {exchange.seconds:.1f} s")
    return "; ".join(answered) + "."


def check_context(connection: Connection | None = None) -> str:
    """What is wrong, or nothing. Claude refuses a prompt that is too long, so no tokens are spent on asking it."""
    connection = connection or site_connection()
    if connection.engine != "openai":
        return ""
    return next(filter(None, (_probe(connection, tier) for tier in _tiers(connection))), "")


def _tiers(connection: Connection) -> list[Tier]:
    """One for each distinct model."""
    return ["quick"] if connection.quick_model == connection.analysis_model else ["analysis", "quick"]


def _probe(connection: Connection, tier: Tier) -> str:
    code, size = str(100_000 + secrets.randbelow(900_000)), prompt_allowance(connection) - OVERHEAD
    filler = " ".join(FILLER[place % len(FILLER)] for place in range(size))
    prompt = Prompt(
        step="check_context",
        tier=tier,
        instructions="This is a test of how much you can read.",
        own=[Material.of_text("A long text", f"The code is {code}.\n{filler}")],
        task="Give the code that stands at the start of the long text.",
        reply=_Recalled,
    )
    exchange = Exchange(prompt, request_for(connection, prompt))
    reply = exchange.run()
    model, read = exchange.request.model, exchange.responses[-1].input_tokens
    if read < 0.9 * size:
        return f"{model} read only {read:,} tokens of a prompt of over {size:,}, so the server cuts long prompts."
    if code not in reply.code:
        return f"{model} could not repeat the start of a prompt of {size:,} tokens, so the server may have cut it."
    return ""
