"""A short run against a real model, for whoever has one. It costs a few thousand tokens. See docs/engines.md."""

import os

import pytest
from pydantic import BaseModel, Field

from core.llm import Cited, Material, Prompt, check_engine, checked, complete, usage_of
from core.models import Passage, Workspace

ENGINE = os.environ.get("TEST_REAL_ENGINE")

pytestmark = pytest.mark.skipif(not ENGINE, reason="Set TEST_REAL_ENGINE to anthropic or openai to call a real model.")


class Answer(BaseModel):
    answer: str = Field(description="One sentence.")
    evidence: list[Cited]


def test_a_real_model_streams_an_answer_whose_quote_holds(db, settings):
    settings.ENGINE = ENGINE
    if ENGINE == "anthropic":
        settings.ANTHROPIC_API_KEY = os.environ["TEST_ANTHROPIC_API_KEY"]
        settings.ANALYSIS_MODEL, settings.QUICK_MODEL = "claude-opus-5-6", "claude-sonnet-5-6"
    else:
        settings.MODEL_BASE_URL, settings.CONTEXT_TOKENS = os.environ["TEST_MODEL_BASE_URL"], 8192
        settings.ANALYSIS_MODEL = settings.QUICK_MODEL = os.environ["TEST_MODEL"]
    assert "answered" in check_engine()

    workspace = Workspace.objects.create(name="Trial")
    passage = Passage.objects.create(workspace=workspace, file="notes.txt", text="Receipts are kept for six years.")
    prompt = Prompt(
        step="trial",
        tier="quick",
        instructions="Answer from the material, and cite it.",
        shared=[Material.of_passages("Notes", [passage])],
        task="How long are receipts kept?",
        reply=Answer,
        streams="answer",
    )
    shown = []
    reply = complete(workspace, prompt, shown.append)
    assert "six" in reply.answer.lower() or "6" in reply.answer
    assert shown[-1] == reply.answer
    assert checked(reply.evidence, [passage])
    assert usage_of(workspace).total.tokens > 0
