"""Background work. Jobs take ids and tolerate repeats.

@job("read-file", "Reading a file", on_failure=mark_failed)
def read_document(document_id: int) -> None: ...

enqueue(read_document, workspace, document_id=document.pk)
"""

from core.jobs.places import standing_aside
from core.jobs.queue import BULK, LIVE, SLOW, enqueue, job, jobs_of, retry
from core.jobs.runner import drain

__all__ = ["BULK", "LIVE", "SLOW", "drain", "enqueue", "job", "jobs_of", "retry", "standing_aside"]
