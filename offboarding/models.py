"""Each part of a handover keeps its own models. Django finds them here."""

from offboarding.analysis import models as analysis
from offboarding.dry_run import models as dry_run
from offboarding.handovers.models import Handover
from offboarding.interview import models as interview
from offboarding.job import models as job
from offboarding.package import models as package
from offboarding.showing import models as showing
from offboarding.transfer import models as transfer

__all__ = ["Handover", "analysis", "dry_run", "interview", "job", "package", "showing", "transfer"]
