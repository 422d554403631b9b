"""Taking a removed file's words out of the analysis, which is then made again."""

from core.documents.erasure import Erased
from offboarding.analysis.models import Analysis, DeepDive, FileAnalysis


def erase_from_analysis(erased: Erased) -> bool:
    """Whether the analysis across the files had to be emptied."""
    workspace = erased.workspace
    was_studied, _ = FileAnalysis.objects.filter(document__in=erased.documents).delete()
    DeepDive.objects.filter(document__in=erased.documents).delete()
    workspace.findings.filter(document__in=erased.documents).delete()
    erased.quoted_by(workspace.findings.all(), "evidence").delete()
    erased.quoted_by(workspace.findings.all(), "explained_by").update(explained_by=[])
    analysis = Analysis.objects.filter(workspace=workspace)
    stale = analysis if was_studied else erased.quoted_by(analysis, "narrative")
    return bool(stale.update(corpus="", narrative={}, sources=[], flows=[]))
