"""What one part of a handover tells the next. Each is sent inside a transaction; receivers queue jobs."""

from django.dispatch import Signal

analysis_finished = Signal()  # workspace: its backlog and narrative are new.
interview_summarised = Signal()  # handover: a sitting has ended, or answers changed after one.
map_changed = Signal()  # handover: its rows, or the questions about their holes, have changed.
answer_amended = Signal()  # member, detail, text: words from the interview were changed on the map, or removed.
