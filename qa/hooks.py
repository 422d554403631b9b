from django.dispatch import Signal

# question, member: it was answered outside the interview. Sent inside the transaction; receivers queue jobs.
question_answered = Signal()
# erased, questions: `core.hooks.files_erased`, with the ids of the questions whose wording went with the files.
questions_erased = Signal()
owners_sought = Signal()  # workspace: receivers return the ids of the users who take over its duties.
question_left = Signal()  # question: it is no longer open, or was deleted.
# member: Ask wants what the job map says, as `Note`s. document: and what the audit doubts in a workbook, as `Doubt`s.
notes_wanted = Signal()
doubts_wanted = Signal()
