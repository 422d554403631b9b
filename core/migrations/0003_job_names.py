"""Job rows name their work, in place of the path of its function."""

from hashlib import sha256
from typing import Any

from django.db import migrations

NAMES = {
    "core.documents.reading.read_document": "read-file",
    "core.notifications.mail_notification": "send-mail",
    "core.search.indexing.embed_waiting": "embed-passages",
    "core.workspaces.services.delete_stored_files": "delete-workspace-files",
    "debate.running.run_debate": "run-debate",
    "offboarding.interview.conductor.advance": "advance-interview",
    "offboarding.interview.summary.summarise": "summarise-interview",
    "offboarding.package.dry_run.running.carry_out": "dry-run",
    "offboarding.package.revisions.build_revision": "write-package",
    "offboarding.pipeline.jobs.analyse_file": "analyse-file",
    "offboarding.pipeline.jobs.analyse_workbook": "analyse-workbook",
    "offboarding.pipeline.jobs.analyse_whole": "compare-files",
    "qa.ask.services.answer_turn": "answer-question",
}


def rename(apps: Any, editor: Any) -> None:
    for row in apps.get_model("core", "Job").objects.filter(handler__in=NAMES):
        row.handler = NAMES[row.handler]
        # PostgreSQL reorders a JSON object's keys, and the key was made from them sorted.
        row.key = sha256(f"{row.handler} {dict(sorted(row.arguments.items()))}".encode()).hexdigest()
        row.save(update_fields=["handler", "key"])


class Migration(migrations.Migration):
    dependencies = [("core", "0002_model_call_overruns")]
    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
