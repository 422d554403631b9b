"""What `core` tells the apps above it. Each is sent inside the transaction that caused it; receivers queue jobs."""

from django.dispatch import Signal

document_settled = Signal()  # document: it was read, could not be read, or turned out to be a copy. Again, with
# is_second_look, after OCR or transcription.
document_retired = Signal()  # document: a new version replaced it, or it was removed.
files_erased = Signal()  # erased: whatever repeats these files' words must go now.
removal_overtaken = Signal()  # workspace: a job that began before a file was removed has ended.
words_changed = Signal()  # passage: a person's words were edited, withdrawn or restored.
terms_wanted = Signal()  # member: returns names that they may see, and are likely to say.
