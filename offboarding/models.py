"""Each part of a handover keeps its own models. Django finds them here."""

from offboarding.handovers.models import Handover
from offboarding.interview import models as interview
from offboarding.package import models as package
from offboarding.pipeline import models as pipeline

__all__ = ["Handover", "interview", "package", "pipeline"]
