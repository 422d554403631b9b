"""What one part of a handover tells the next. Each is sent inside a transaction; receivers queue jobs."""

from django.dispatch import Signal

interview_summarised = Signal()  # handover: a sitting has ended, or answers changed after one.
details_changed = Signal()  # handover: its leaver, role or last day.
