"""A dry run's questions, worded by a language model."""

from pydantic import BaseModel, Field

from core.language.quotes import squeeze
from core.llm import Material, Prompt, complete_all
from core.models import Workspace
from offboarding.dry_run.duties import Aspect, Duty, local_questions

INSTRUCTIONS = """\
A handover is being tested before its successor arrives. You are that successor, about to carry out one duty for the \
first time, and you know only its name. Write the five questions that you would have to ask. Each is put to a search \
of the leaver's files and answers, and any that it cannot answer goes to the leaver.

A good question names the duty, stands alone and asks one thing: "Who do I send the weekly stock report to?" A poor \
one says "it" or "this task", asks two things, or supposes a fact that you were not given."""
LONGEST = 300


class Questions(BaseModel):
    when: str = Field(description="When it is due.")
    input: str = Field(description="What it starts from, and where that comes from.")
    steps: str = Field(description="How it is done.")
    recipient: str = Field(description="Who receives the result.")
    failure: str = Field(description="What to do if it goes wrong.")


def prompted_questions(workspace: Workspace, duties: list[Duty]) -> list[dict[Aspect, str]]:
    """The model sees only the name, so it cannot fit a question to an answer, and each run asks the same ones."""
    prompts = [
        Prompt(
            step="dry_run_questions",
            tier="quick",
            instructions=INSTRUCTIONS,
            own=[Material.of_text("The duty", duty.name)],
            task="Write the five questions.",
            reply=Questions,
        )
        for duty in duties
    ]
    pairs = zip(complete_all(workspace, prompts), local_questions(workspace, duties), strict=True)
    return [{aspect: _usable(getattr(reply, aspect)) or plain[aspect] for aspect in Aspect} for reply, plain in pairs]


def _usable(question: str) -> str:
    """An aspect that the model left out is still counted, in the plain wording."""
    return squeeze(question) if question.strip().endswith("?") and len(question) <= LONGEST else ""
