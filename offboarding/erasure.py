"""When a file is removed, each stage forgets it and then does its work again without it."""

from typing import Any

from core.access import Member
from core.documents.erasure import Erased
from core.jobs import enqueue
from offboarding.analysis.erasure import erase_from_analysis
from offboarding.dry_run.models import Probe
from offboarding.handovers.models import Handover
from offboarding.interview.conductor import advance
from offboarding.interview.erasure import erase_from_interview
from offboarding.job.erasure import erase_from_map
from offboarding.package.erasure import erase_from_package
from offboarding.package.revisions import revision_request
from offboarding.review.release import release_update


def erase_from_handover(erased: Erased, questions: set[int], **_: Any) -> None:
    from offboarding.analysis.jobs import whole_queue  # Which loads the analysers.

    workspace = erased.workspace
    if not (handover := Handover.objects.filter(pk=workspace.pk).first()):
        return
    if erase_from_analysis(erased):
        whole_queue(workspace)
    erase_from_map(handover, erased.passages)
    if erase_from_interview(handover, erased, questions):
        enqueue(advance, workspace, handover_id=workspace.pk)
    if erase_from_package(handover, erased, questions):
        revision_request(member=Member.system(workspace))
    erased.quoted_by(Probe.objects.filter(run__handover=handover), "about", "evidence").delete()
    release_update(workspace)
