"""When a file is removed, each stage forgets it and then does its work again without it."""

from typing import Any

from core.access import Member
from core.documents.erasure import Erased
from core.jobs import enqueue
from offboarding.handovers.models import Handover
from offboarding.interview.conductor import advance
from offboarding.interview.erasure import erase_from_interview
from offboarding.package.erasure import erase_from_package
from offboarding.package.release import release_update
from offboarding.package.revisions import revision_request
from offboarding.pipeline.erasure import erase_from_analysis


def erase_from_handover(erased: Erased, questions: set[int], **_: Any) -> None:
    from offboarding.pipeline.jobs import whole_queue  # Which loads the analysers.

    workspace = erased.workspace
    if not (handover := Handover.objects.filter(pk=workspace.pk).first()):
        return
    if erase_from_analysis(erased):
        whole_queue(workspace)
    if erase_from_interview(handover, erased, questions):
        enqueue(advance, workspace, handover_id=workspace.pk)
    if erase_from_package(handover, erased, questions):
        revision_request(member=Member.system(workspace))
    release_update(workspace)
