"""What every export says before the package begins."""

from django.utils import timezone

from offboarding.package.layout import Layout, Statement
from offboarding.package.writing.entry_text import long_date

HOW_TO_READ = (
    "Each statement says how far it can be trusted: said by a person, in the files, assumed, or unknown. "
    "Its numbers lead to the sources at the end."
)


def particulars(layout: Layout) -> str:
    revision = layout.revision
    day = long_date(timezone.localdate(revision.published_at or revision.created_at))
    state = f"published on {day}" if revision.is_published else f"of {day}: {revision.get_state_display().lower()}"
    return f"Last day {long_date(layout.particulars.last_day)}. Revision {revision.number}, {state}."


def remarks(statement: Statement) -> list[str]:
    """What stands beside a statement's label."""
    confirmed = [f"Confirmed by {' and '.join(statement.confirmed_by)}"] if statement.confirmed_by else []
    return [*confirmed, *statement.flags]
