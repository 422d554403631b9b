"""Drafting the job map from the analysed files, on every engine."""

from core.documents.anchors import Anchors
from core.documents.storage import reading_of
from core.jobs import job
from core.language.timing import schedule_in
from core.models import FileRole, State, Workspace
from offboarding.analysis.models import FileAnalysis
from offboarding.analysis.results import analysis_of
from offboarding.findings.types import FileAudit, Flow
from offboarding.handovers.models import Handover
from offboarding.job.drafting import sketch_file
from offboarding.job.drafting.choosing import choose
from offboarding.job.drafting.sketches import Sketch
from offboarding.job.drafts import draft_store
from offboarding.job.holes import map_changed
from offboarding.job.models import Detail, Kind, Placement


def draft_of(workspace: Workspace, flows: list[Flow]) -> list[Sketch]:
    current = FileAnalysis.objects.filter(document__workspace=workspace, document__state=State.CURRENT)
    audited = current.exclude(audit=None).filter(document__role=FileRole.CURRENT)
    for file in audited.filter(sketches=None).select_related("document"):  # Analysed before there was a map.
        found = sketch_file(reading_of(file.document), FileAudit.model_validate(file.audit))
        FileAnalysis.objects.filter(pk=file.pk).update(sketches=[each.model_dump(mode="json") for each in found])
    stored = dict(audited.order_by("document__path").values_list("document__path", "sketches"))
    sketches = [Sketch.model_validate(sketch) for found in stored.values() for sketch in found or []]
    return choose(sketches, flows, stored, workspace.handover.leaver_name)


def questions_hang(handover: Handover) -> None:
    """A question about an account is the one about that row's hole, so its answer goes there."""
    rows = {row.title: row for row in handover.rows.filter(kind=Kind.ACCESS)}
    for question in handover.workspace.questions.kept().filter(need="access", value__in=rows, placement=None):
        Placement.objects.create(question=question, row=rows[question.value], field="grantor")


@job("draft-map", "Drafting the job map", rank=-1)
def draft_map(workspace_id: str) -> None:
    """For a handover from before there was a map. Its schedules came with their cadence and their words alone."""
    if not (workspace := Workspace.objects.filter(pk=workspace_id).first()):
        return
    for detail in Detail.objects.filter(row__handover=workspace.handover).exclude(rule=None):
        if (
            list(detail.rule or {}) == ["cadence"]
            and detail.recurs
            and (full := schedule_in(detail.text, detail.recurs.cadence))
        ):
            Detail.objects.filter(pk=detail.pk).update(rule=full.model_dump(mode="json"))
    if analysis := analysis_of(workspace):
        workspace.documents.filter(path__in=analysis.superseded, role_by="").update(role=FileRole.OLDER)
    sketches = draft_of(workspace, analysis.file_flows) if analysis else []
    draft_store(workspace.handover, sketches, Anchors(workspace))
    map_changed(workspace.handover)
