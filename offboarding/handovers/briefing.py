"""What every prompt about a handover is told first."""

from django.utils import timezone

from core.language.composing import long_date
from core.llm import Material
from offboarding.handovers.models import Handover


def briefing(handover: Handover) -> Material:
    today, last_day, starts = timezone.localdate(), handover.last_day, handover.successor_starts
    lines = [
        f"Today is {today:%A} {long_date(today)}.",
        f"{handover.leaver_name} is leaving the job of {handover.role_title}.",
        f"Their last day is {last_day:%A} {long_date(last_day)}.",
        *([f"Their successor starts on {long_date(starts)}."] if starts else []),
    ]
    return Material.of_text("The handover", " ".join(lines))
