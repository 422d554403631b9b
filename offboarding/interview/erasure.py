"""Taking a removed file's words out of the interview. The leaver's answers are kept."""

from django.db.models import Q

from core.documents.erasure import Erased
from core.evidence.spoken import words_retitle
from core.models import Passage
from core.search.hints import hints_replace
from offboarding.handovers.locking import hold
from offboarding.handovers.models import Handover
from offboarding.interview import record
from offboarding.interview.models import Summary, Turn
from qa.erasure import ERASED_QUESTION, ERASED_SUBJECT


def erase_from_interview(handover: Handover, erased: Erased, questions: set[int]) -> bool:
    """Whether anything was asked about those files."""
    hold(handover)
    erased.quoted_by(handover.contradictions.all(), "sides").delete()
    about = Q(question__in=questions) | Q(item__question__in=questions)
    turns = list(handover.turns.filter(about).exclude(text=ERASED_QUESTION))
    for turn in erased.quoted_by(handover.turns.all(), "evidence"):
        Turn.objects.filter(pk=turn.pk).update(evidence=erased.without(turn.evidence))
    items = handover.items.filter(question__in=questions).exclude(topic=ERASED_SUBJECT, key=ERASED_SUBJECT)
    if not turns and not items.exists():
        return False
    items.filter(evidence=[]).update(value="", withdrawn=True)
    items.update(topic=ERASED_SUBJECT, key=ERASED_SUBJECT)
    answers = handover.workspace.passages.filter(origin=Passage.Origin.INTERVIEW, excerpt_of=None)
    words_retitle(answers.filter(locator__in=[turn.locator for turn in turns]), ERASED_QUESTION)
    handover.turns.filter(number__in=[turn.number + 1 for turn in turns]).update(lead="")
    rows = handover.turns.filter(pk__in=[turn.pk for turn in turns])
    rows.filter(state=Turn.State.ASKED).delete()
    rows.update(text=ERASED_QUESTION, subject=ERASED_SUBJECT, lead="", why="", options=[], evidence=[])
    Summary.objects.filter(handover=handover).delete()
    hints_replace(handover.workspace, "summary", [])
    record.tell_pages(handover)
    return True
