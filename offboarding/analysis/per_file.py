"""Analysing one file: its audit, then its deep dive."""

from django.db import transaction

from core import evidence as proofs
from core.documents.anchors import Anchors
from core.documents.storage import reading_of
from core.live import announce
from core.models import Document, Workspace
from core.search import meaning
from offboarding.analysis.deep_dive import deep_dive, passes_for
from offboarding.analysis.deep_dive.interface import File, Pass
from offboarding.analysis.models import DeepDive, FileAnalysis, StoredFinding
from offboarding.analysis.roles import may_be_current
from offboarding.analysis.types import Draft
from offboarding.findings import kinds
from offboarding.findings.audit import audit_file
from offboarding.findings.types import Finding
from offboarding.job.drafting import sketch_file

Stage = FileAnalysis.Stage
FINDINGS_WEIGHED = 100  # The weightiest. A file can ask only a few questions.


def file_analyse(document: Document) -> None:
    engine, words_only = document.workspace.engine, meaning.is_absent()
    file_progress(document, Stage.AUDITING, error="", engine=engine, words_only=words_only)
    file = _audited(document)
    planned = passes_for(file)
    count = len(planned)
    file_progress(document, Stage.DIVING, pass_number=1, pass_count=count)
    passes: list[Pass] = []
    for made in deep_dive(file, planned):
        passes.append(made)
        if len(passes) < count:
            file_progress(document, Stage.DIVING, pass_number=len(passes) + 1)
    with transaction.atomic():
        document.deep_dives.all().delete()
        DeepDive.objects.bulk_create(_row(document, n, made, engine) for n, made in enumerate(passes, 1))
        file_progress(document, Stage.DONE)


def file_progress(document: Document, stage: Stage, **fields: object) -> None:
    FileAnalysis.objects.filter(document=document).update(stage=stage, **fields)
    announce(document.workspace_id, "files")


def finding_row(
    workspace: Workspace, finding: Finding, anchors: Anchors, document: Document | None = None
) -> StoredFinding:
    return StoredFinding(
        workspace=workspace,
        document=document,
        fingerprint=finding.fingerprint,
        evidence=proofs.dump(anchors.evidence(finding.evidence)),
        **finding.model_dump(include={"kind", "summary", "subject", "need", "stake", "reaches", "effects"}),
    )


def _audited(document: Document) -> File:
    reading, anchors = reading_of(document), Anchors(document.workspace)
    audit = audit_file(reading)
    # Whether a linked workbook is missing can only be told once all the files are in.
    audit.findings = [finding for finding in audit.findings if finding.kind != kinds.MISSING_LINK]
    rows = [finding_row(document.workspace, finding, anchors, document) for finding in audit.findings]
    sketches = [sketch.model_dump(mode="json") for sketch in sketch_file(reading, audit)]
    with transaction.atomic():
        document.findings.all().delete()
        StoredFinding.objects.bulk_create(rows)
        FileAnalysis.objects.filter(document=document).update(
            audit=audit.model_dump(mode="json"), sketches=sketches, finding_count=len(rows)
        )
    drafts = [Draft.of_finding(finding, anchors) for finding in audit.findings if finding.question][:FINDINGS_WEIGHED]
    return File(document, reading, audit, anchors, [d for d in drafts if d.evidence], may_be_current(document))


def _row(document: Document, number: int, made: Pass, engine: str) -> DeepDive:
    return DeepDive(
        document=document,
        number=number,
        engine=made.engine or engine,
        report=made.report.model_dump(mode="json"),
        drafts=[draft.model_dump(mode="json") for draft in made.drafts],
        sources=made.report.passage_ids(),
        note=made.note,
    )
