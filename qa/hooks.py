from django.dispatch import Signal

# question, member: it was answered outside the interview. Sent inside the transaction; receivers queue jobs.
question_answered = Signal()
