"""Adding a question to the Q&A table, as its form does."""

from pydantic import BaseModel, Field

from config.api.shapes import Given, link
from core.access import Member
from core.evidence.sight import Sight
from core.throttle import throttle
from qa.ledger import suggestions
from qa.ledger.typed import typed_question, typed_text
from qa.ledger.visibility import answer_to


class NewQuestion(Given):
    """Add a question to the Q&A table, for a colleague to answer. Every member sees it, and the team is told."""

    text: str = Field(description="One question, clear to someone who has not seen the conversation.")
    context: str = Field("", description="What is known so far, and why it matters.")
    anyway: bool = Field(False, description="Add it even if the table has a like question.")


class RaisedQuestion(BaseModel):
    added: bool = Field(description="False where the table has a like question, which is given instead.")
    id: int
    text: str
    answer: str
    url: str


def question_raise(*, member: Member, new: NewQuestion, source: str) -> RaisedQuestion:
    text, known = typed_question(new.text), typed_text(new.context, "context")
    throttle(member)
    suggestion = suggestions.suggestion_suggest(member=member, text=text, source=source, known=known, private=True)
    like = None if new.anyway else suggestion.like
    question = like or suggestions.suggestion_add(member=member, suggestion=suggestion, anyway=True)
    suggestions.suggestion_remove(member=member, suggestion=suggestion)  # No page will show its card.
    assert question
    return RaisedQuestion(
        added=like is None,
        id=question.pk,
        text=question.text,
        answer=answer_to(question, Sight(member)).text,
        url=link(question.get_absolute_url()),
    )
