from django.dispatch import Signal

# question, member: it was answered outside the interview. Sent inside the transaction; receivers queue jobs.
question_answered = Signal()
# erased, questions: `core.hooks.files_erased`, with the ids of the questions whose wording went with the files.
questions_erased = Signal()
owners_sought = Signal()  # workspace: receivers return the ids of the users who take over its duties.
question_left = Signal()  # question: it is no longer open, or was deleted.
notes_wanted = Signal()  # member: receivers return the job map, as far as they may read it, as Ask's `Note`s.
doubts_wanted = Signal()  # member, document: receivers return each cell that the audit doubts, with a sentence.
briefing_wanted = Signal()  # workspace: receivers return what a model should be told first, as a list of `Material`.
