"""What the package's prompts have in common."""

from core.language.quantities import mentions, quantities
from core.llm import Material
from offboarding.package.content import Severity
from offboarding.package.sources import Sources

READER = """\
You are helping to write a handover package. Somebody is leaving their job, and its reader is their successor: \
capable, new to this team, and expected to do the work on Monday with nobody to ask. Colleagues will check the package \
first, and every statement is shown with its source, so one that is plain and true is worth more than one that is \
polished."""

SEVERITY = "If this were overlooked: high costs money, trust or a deadline; medium costs a day; low is a nuisance."
STAKES: dict[Severity, float] = {"high": 0.85, "medium": 0.65, "low": 0.4}


def the_job(sources: Sources) -> Material:
    handover = sources.handover
    return Material.of_text("The job", f"{handover.leaver_name} is leaving the job of {handover.role_title}.")


def invents_a_figure(text: str, source: str) -> bool:
    """Whether the text has an amount or a date that its source does not."""
    return any(not mentions(source, quantity) for quantity in quantities(text))
