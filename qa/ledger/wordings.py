"""A merged question's wording leads a search to the answer of the question that stayed."""

from collections import defaultdict
from uuid import UUID

from django.db.models import Q

from core.evidence.spoken import words_also_answer
from core.models import Audience, Passage
from qa.models import Question, QuestionChange

# Not `TEAM`, even while the interview is shared early: the manager can stop sharing it.
OPEN_TO_ALL = (Audience.EVERYONE, Audience.RELEASED)


def wordings_renew(workspace_id: UUID, *survivors: int | None) -> None:
    """Work them out afresh, for the answers to these questions or, with none named, to every one."""
    answers = QuestionChange.objects.filter(question__workspace=workspace_id).exclude(passage=None)
    said = (answers.filter(question__in=survivors) if survivors else answers).values("passage")
    found = Passage.objects.filter(Q(pk__in=said) | Q(excerpt_of__in=said))
    if not (passages := list(found.exclude(text="").defer("embedding"))):  # One without text has been erased.
        return
    merged = Question.objects.kept().filter(merged_into__history__passage__in=said, audience__in=OPEN_TO_ALL)
    wordings = defaultdict(list)
    for passage_id, text in merged.order_by("pk").values_list("merged_into__history__passage", "text"):
        wordings[passage_id].append(text)
    for passage in passages:
        words_also_answer(passage, wordings[passage.excerpt_of_id or passage.pk])
