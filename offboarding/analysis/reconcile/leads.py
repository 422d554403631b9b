"""The passages that a model is shown when it decides whether the files answer a question."""

from core.access import Member
from core.models import Passage, State
from core.search.retrieval import retrieve
from offboarding.analysis.reconcile.interface import Backlog
from offboarding.analysis.types import Draft

SEARCHED, KEPT = 10, 2


def passages_that_may_answer(backlog: Backlog, drafts: list[Draft]) -> list[Passage]:
    """What the analysers took for an answer, and the best matches apart from each question's own evidence."""
    member = Member.system(backlog.workspace)
    ids = {item.passage for draft in drafts if (item := backlog.explained.get(draft.fingerprint))}
    for draft in drafts:
        own = {item.passage for item in draft.evidence}
        for sought in filter(None, (f"{draft.subject} {draft.value}".strip(), draft.text)):
            found = (p for p in retrieve(member, sought, limit=SEARCHED).passages if p.kind != "heading")
            ids.update([p.pk for p in found if p.pk not in own and not (p.bulk or p.is_spoken)][:KEPT])
    current = backlog.workspace.passages.filter(pk__in=ids, state=State.CURRENT).exclude(file__in=backlog.superseded)
    return list(current.defer("embedding").order_by("pk"))
