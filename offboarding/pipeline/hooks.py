from django.dispatch import Signal

analysis_finished = Signal()  # workspace: its backlog and narrative are new. Sent inside the transaction.
