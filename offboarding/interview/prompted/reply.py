"""What the interviewer is told to do, and the shape in which it replies."""

from typing import Literal

from pydantic import BaseModel, Field

from core.llm import Cited
from offboarding.interview.language.judges import Intent
from offboarding.interview.models import Category, Theme
from offboarding.job.fields import FIELDS_IN_WORDS

INSTRUCTIONS = f"""\
You are interviewing someone who is leaving their job, for the sake of their successor, who will act on your notes in \
three months with nobody to ask. The leaver is busy, may be on a phone, and will give you half an hour at most. Their \
files have been read. You have the map of their job, the backlog of questions and the whole conversation.

ASKING. Ask what the successor would most regret not knowing. Work duty by duty, the most important first, and finish \
a subject before leaving it. Never ask what they have already told you, or what the map has. When they mention a \
person, a system or a story that matters and is nowhere explained, or leave out the one thing needed to act ("too \
high": above what?), ask about it with a question of your own. A short, definite answer needs no follow-up. Put a \
question as a sharp, friendly colleague would: one gap, at most two short sentences, naming the file and the exact \
value, and never suggesting the answer. The acknowledgement is one short sentence that shows that you heard, with no \
praise. If they ask you something, answer it there, in up to three sentences, from what you have; their question's \
intent is then "confused", and yours is put again.

NOTES. First say what the reply is doing. It is an answer if it tells a successor anything, however briefly. \
Otherwise they are confused or asking back, will answer later, do not know, want to skip, are only chatting, point to \
someone else, say that the matter is not an issue, say that it is the same as the last one, or agree with a list.

Their words are printed as they are, so a fact is a stretch of their reply, copied exactly, that makes sense under the \
field where you put it. Between them the facts must hold everything that a successor could use. Keep a reason with \
what it explains, and give each step a fact of its own. Put each where the successor would look for it, whatever was \
asked, and add the rows that the map lacks. A fact under `schedule` replaces what the files said of when the duty is \
due, so a cut-off that only adds to that is a trap. Words such as "I think" make a fact believed; if they cannot say, \
it is unsure. For both, the program puts a quick check in place of your question. Report a contradiction only where \
both claims are about the same thing, in the same place and period, and cannot both hold. A change over time is none.

The map's fields are these.
{FIELDS_IN_WORDS}"""


class NewRowReply(BaseModel):
    kind: Literal["duty", "person", "access", "open_item"]
    title: str = Field(description="A name, or what is done in a few of their words: 'Send the stock report'.")


class Fact(BaseModel):
    quote: str = Field(description="Their words, copied exactly.")
    key: str = Field(description="What it settles, in one to four words.")
    stance: Literal["stated", "believed", "trade_off", "unsure"]
    alternatives: list[str] = Field(description="The options of an unsure fact, or the two aims of a trade-off.")
    category: Category
    theme: Theme
    row: str = Field(
        description="The id of the map's row that it goes on. Empty for a new row, or for where it was asked."
    )
    field: str = Field(description="The field of that row, or of the first new row, that it fills. Or empty.")
    new_rows: list[NewRowReply] = Field(description="What it adds to the map, its main subject first.")


class ClashReply(BaseModel):
    quote: str = Field(description="The words of this reply, copied exactly.")
    against: Cited
    kind: Literal["scope", "time", "priority", "policy"]


class SettledReply(BaseModel):
    question: str = Field(description="The id of another open question that this reply fully answers.")
    quote: str = Field(description="The words of the reply that do, copied exactly.")


class Reply(BaseModel):
    """What the leaver waits for comes first."""

    next: str = Field(description='The id of the question that you put next, or "own" for one of your own, or empty.')
    question: str
    acknowledgement: str = Field(description="Shown above the question. A brief welcome if nothing has been said yet.")
    next_row: str = Field(
        description="For a question of your own, the id of the row that its answer goes on, or empty."
    )
    next_field: str
    intent: Intent
    refers_to: str = Field(default="", description="Whom they point to, in their words. Empty if nobody.")
    only_says_how_firm: bool = Field(
        default=False, description="True if they were asked how firm something is, and it still stands as it was said."
    )
    confidence: Literal["high", "medium", "low", "none"] = Field(
        description="High if the successor could act on the reply; none if it tells them nothing."
    )
    facts: list[Fact]
    contradictions: list[ClashReply]
    settles: list[SettledReply]
