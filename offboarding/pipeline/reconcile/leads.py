"""The passages that a model is shown when it decides whether the files answer a question."""

from core.models import Passage, State
from offboarding.pipeline.reconcile.interface import Backlog
from offboarding.pipeline.types import Draft


def passages_that_may_answer(backlog: Backlog, drafts: list[Draft]) -> list[Passage]:
    ids = {item.passage for draft in drafts if (item := backlog.explained.get(draft.fingerprint))}
    return list(backlog.workspace.passages.filter(pk__in=ids, state=State.CURRENT).defer("embedding").order_by("pk"))
