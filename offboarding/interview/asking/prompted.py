"""A model words the next question. Its question must still name the value at issue."""

from pydantic import BaseModel, Field

from core.live import TextStream
from core.llm import Item, Material, Prompt, complete, in_parts
from offboarding.interview.agenda import Candidate
from offboarding.interview.asking.types import Wording
from offboarding.interview.models import Sitting, Turn

INSTRUCTIONS = """\
You are interviewing someone who is leaving their job, for the sake of their successor. They are busy, may be on a
phone, and will give you half an hour at most. Their files have already been read, and the next question is something
that those cannot explain.

Put it as a sharp, friendly
colleague would: one gap, at most two short sentences, naming the file and the exact value, and never suggesting an
answer. Good: "Every price in Rates.xlsx is multiplied by 1.08. Where does that come from?" Poor: "Could you tell me
more about the pricing assumptions and any related processes?"

The acknowledgement is one short sentence that shows you heard the substance of their last answer. No praise, no
summary, and nothing that they did not say. If they did not know or skipped, make that easy."""


class NextQuestion(BaseModel):
    question: str
    acknowledgement: str = Field(description="A brief welcome if nothing has been said yet.")


def word(sitting: Sitting, candidate: Candidate, last: Turn | None) -> Wording:
    handover = sitting.handover
    said = (
        [Item(last.text, about={"by": "you"}), Item(last.answer or last.get_response_display(), about={"by": "them"})]
        if last
        else []
    )
    prompt = Prompt(
        step="interview.ask",
        tier="quick",
        instructions=INSTRUCTIONS,
        shared=[Material.of_text("Who is leaving", f"{handover.leaver_name}, {handover.role_title}")],
        own=[
            Material("The last exchange", said),
            Material.of_text("The next question", candidate.text),
        ],
        task="Word the next question.",
        reply=NextQuestion,
        streams="question",
    )
    # Of an answer too long for one prompt, the end is enough to acknowledge; all of it has been noted already.
    reply = complete(
        handover.workspace, in_parts(prompt)[-1], TextStream(handover.workspace, "interview", team_only=True)
    )
    text = reply.question.strip() if _is_fit(reply.question, candidate) else candidate.text
    return Wording(reply.acknowledgement.strip()[:300], text)


def _is_fit(question: str, candidate: Candidate) -> bool:
    value = candidate.question.value if candidate.question and candidate.question.value in candidate.text else ""
    return "?" in question and value in question and len(question) <= len(candidate.text) + 200
