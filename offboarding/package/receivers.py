from typing import Any

from django.dispatch import receiver

from core import hooks as core_hooks
from core.access import Member
from core.live import announce
from core.models import Passage, State
from offboarding import hooks
from offboarding.handovers.models import Handover
from offboarding.package.amendments import amendments_withdraw
from offboarding.package.models import Revision
from offboarding.package.revisions import revision_request


@receiver(hooks.interview_summarised)
def draft_the_package(handover: Handover, **_: Any) -> None:
    revision_request(member=Member.system(handover.workspace))


@receiver(core_hooks.words_retired)
def leave_out_withdrawn_words(passage: Passage, **_: Any) -> None:
    if passage.state == State.WITHDRAWN and Revision.objects.filter(handover_id=passage.workspace_id).exists():
        amendments_withdraw(passage)
        revision_request(member=Member.system(passage.workspace))
        announce(passage.workspace_id, "package")
