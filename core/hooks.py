"""What `core` tells the apps above it. Each is sent inside the transaction that caused it; receivers queue jobs."""

from django.dispatch import Signal

document_settled = Signal()  # document: it was read, could not be read, or turned out to be a copy.
document_retired = Signal()  # document: a new version replaced it, or it was removed.
files_erased = Signal()  # erased: whatever repeats these files' words must go now.
removal_overtaken = Signal()  # workspace: a job that began before a file was removed has ended.
words_recorded = Signal()  # passage: a person's words became citable.
words_retired = Signal()  # passage: they were edited or withdrawn.
encoders_arrived = Signal()  # The local models have been downloaded.
