from core.evidence import cite
from core.evidence.sight import Sight
from core.evidence.spoken import words_record
from core.models import Audience, Passage
from qa.ledger.transitions import question_add, question_settle
from qa.models import Origin, Question, Status
from qa.table.listing import Row


def found(cast, text, **fields):
    """A question as analysis raises it."""
    return question_add(member=cast.manager, text=text, origin=Origin.PER_FILE, **fields)


def fresh(question):
    return Question.objects.get(pk=question.pk)


def stamp(member, question):
    return Row(fresh(question), Sight(member)).stamp


def said(cast, text):
    """The leaver's words in the interview, not yet published."""
    where = {"origin": Passage.Origin.INTERVIEW, "source": "Interview", "locator": "round 1"}
    return words_record(member=cast.leaver, text=text, question="Why?", audience=Audience.TEAM, **where)


def answer_in_interview(cast, question, text):
    passage = said(cast, text)
    answer = {"answer": text, "evidence": [cite(passage)], "passage": passage}
    question_settle(member=cast.leaver, question=question, status=Status.ANSWERED_BY_INTERVIEW, **answer)
    return passage


def inbox(member):
    return list(member.user.notifications.order_by("id").values_list("text", flat=True))
