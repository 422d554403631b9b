"""What every export says before the package begins."""

from django.utils import timezone

from core.language.composing import long_date
from offboarding.package.layout import Layout


def how_to_read(layout: Layout) -> str:
    return (
        f"Words in double quotation marks are {layout.particulars.leaver_name}’s own, unless another name follows. "
        "The rest is from the files, unless it is marked as assumed or unknown. Numbers lead to the sources."
    )


def particulars(layout: Layout) -> str:
    revision = layout.revision
    day = long_date(timezone.localdate(revision.published_at or revision.created_at))
    state = f"published on {day}" if revision.is_published else f"of {day}: {revision.get_state_display().lower()}"
    return f"Last day {long_date(layout.particulars.last_day)}. Revision {revision.number}, {state}."
