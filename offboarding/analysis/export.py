"""A handover's analysis as plain data, for the command line."""

from typing import Any

from core import evidence as proofs
from core.models import State, Workspace
from offboarding.analysis.results import analysis_of, findings_of, narrative_of
from offboarding.job.export import map_as_data
from qa.models import Question


def analysis_as_data(workspace: Workspace) -> dict[str, Any]:
    analysis = analysis_of(workspace)
    questions = (
        workspace.questions.filter(deleted_at=None).select_related("merged_into").order_by("priority", "-stake", "pk")
    )
    return {
        "engine": workspace.engine,
        "job": map_as_data(workspace.handover),
        "files": [
            {"file": path, "role": role, "reason": reason}
            for path, role, reason in workspace.documents.filter(state=State.CURRENT).values_list(
                "path", "role", "role_reason"
            )
        ],
        "findings": [
            {
                "kind": row.kind,
                "summary": row.summary,
                "evidence": _public(row.evidence),
                "effects": row.effects,
                "explained_by": _public(row.explained_by),
            }
            for row in findings_of(workspace)
        ],
        "questions": [_question(question) for question in questions],
        "flows": [flow.model_dump() for flow in analysis.file_flows] if analysis else [],
        "narrative": [
            {"section": title, "text": each.text, "label": each.label, "evidence": proofs.public(each.evidence)}
            for title, statements in narrative_of(workspace).sections
            for each in statements
        ],
    }


def _question(question: Question) -> dict[str, Any]:
    return {
        "id": question.key,
        "text": question.text,
        "origin": question.origin,
        "priority": question.priority,
        "status": question.status,
        "status_in_words": question.get_status_display(),
        "reason": question.reason,
        "merged_into": question.merged_into.key if question.merged_into else None,
        "answer": question.answer,
        "answer_evidence": _public(question.answer_evidence),
        "evidence": _public(question.evidence),
    }


def _public(stored: list[Any]) -> list[dict[str, str]]:
    return proofs.public(proofs.load(stored))
