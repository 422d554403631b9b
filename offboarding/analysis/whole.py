"""Analysing the files together: gather their reports, compare them, reconcile the questions and store it all."""

from collections import defaultdict

from django.db import transaction
from django.utils import timezone

from core import evidence as proofs
from core.documents.anchors import Anchors
from core.engines import steps_of
from core.evidence import Evidence
from core.live import announce
from core.models import FileRole, State, Workspace
from core.search import meaning
from offboarding.analysis.cross_file import analyse_across
from offboarding.analysis.cross_file.interface import Corpus, Studied
from offboarding.analysis.ledger import BacklogWriter, is_in_peoples_hands, questions_by_fingerprint
from offboarding.analysis.map_draft import Drafter
from offboarding.analysis.mapping import draft_of, questions_hang
from offboarding.analysis.models import CONSULTED, Analysis, DeepDive, FileAnalysis, StoredFinding
from offboarding.analysis.per_file import finding_row
from offboarding.analysis.progress import files_are_pending
from offboarding.analysis.reconcile import reconcile
from offboarding.analysis.reconcile.interface import Backlog
from offboarding.analysis.roles import roles_fixed, roles_store
from offboarding.analysis.survey import Surveyor
from offboarding.analysis.types import Draft, Report
from offboarding.findings.across import compare_files
from offboarding.findings.types import FileAudit
from offboarding.findings.worth import worth_of_each
from offboarding.handovers.locking import hold
from offboarding.hooks import analysis_finished
from offboarding.job.drafts import draft_store
from offboarding.job.holes import DRAFTS_ASKED_ABOUT, map_changed
from offboarding.job.models import Kind
from qa.models import Status

Stage = Analysis.Stage


def whole_analyse(workspace: Workspace) -> None:
    engine, words_only = workspace.engine, meaning.is_absent()
    whole_progress(workspace, Stage.GATHERING, error="")
    files = _studied(workspace)
    whole_progress(workspace, Stage.COMPARING)
    corpus = _corpus(workspace, files)
    narrative, across = analyse_across(corpus)
    whole_progress(workspace, Stage.RECONCILING)
    backlog = _backlog(corpus, across)
    roles_store(workspace, corpus.comparison.roles)
    drafter: Drafter = steps_of(workspace).draft_map
    sketches = drafter(corpus, narrative, draft_of(workspace, corpus.comparison.flows))
    verdicts = reconcile(backlog, holes=min(DRAFTS_ASKED_ABOUT, sum(each.kind == Kind.DUTY for each in sketches)))
    answers = {name: [item] for name, item in backlog.explained.items() if name not in verdicts}
    answers |= {name: verdict.answer_evidence for name, verdict in verdicts.items() if verdict.answer_evidence}
    _store_findings(corpus, answers)
    writer, gathered = BacklogWriter(workspace, engine), "\n\n".join(file.as_text() for file in corpus.files)
    writer.prepare(backlog.drafts, verdicts)
    draft_store(workspace.handover, sketches, corpus.anchors)
    with transaction.atomic():
        hold(workspace.handover)
        writer.write_the_open()
    writer.write_the_rest()
    with transaction.atomic():
        hold(workspace.handover)
        questions_hang(workspace.handover)
        map_changed(workspace.handover)
        whole_progress(
            workspace,
            Stage.FILES if files_are_pending(workspace) else Stage.DONE,
            engine=engine,
            words_only=words_only,
            corpus=gathered,
            narrative=narrative.model_dump(mode="json"),
            sources=narrative.passage_ids(),
            flows=[flow.model_dump() for flow in corpus.comparison.flows],
            superseded=corpus.comparison.superseded,
            finished_at=timezone.now(),
        )
        analysis_finished.send(Analysis, workspace=workspace)


def whole_progress(workspace: Workspace, stage: Stage, **fields: object) -> None:
    Analysis.objects.filter(workspace=workspace).update(stage=stage, **fields)
    announce(workspace, "analysis")


def _studied(workspace: Workspace) -> list[Studied]:
    """Each current file with its latest report. One whose analysis failed still counts as present."""
    dives: dict[int, list[DeepDive]] = defaultdict(list)
    for dive in DeepDive.objects.filter(document__workspace=workspace, document__state=State.CURRENT):
        dives[dive.document_id].append(dive)
    audited = FileAnalysis.objects.filter(
        document__workspace=workspace, document__state=State.CURRENT, audit__isnull=False
    )
    return [
        Studied(
            FileAudit.model_validate(audit),
            Report.model_validate(dives[document][-1].report) if dives[document] else Report(),
            [Draft.model_validate(draft) for dive in dives[document] for draft in dive.drafts],
        )
        for document, audit in audited.order_by("document__path").values_list("document", "audit").iterator(50)
    ]


def _corpus(workspace: Workspace, files: list[Studied]) -> Corpus:
    anchors = Anchors(workspace)
    paths = workspace.documents.filter(state=State.CURRENT).values_list("path", flat=True)
    audits, fixed = [file.audit for file in files], roles_fixed(workspace)
    comparison = compare_files(audits, paths, fixed)
    surveyor: Surveyor = steps_of(workspace).survey_files
    if judged := {
        path: role for path, role in surveyor(workspace, files, comparison.roles).items() if path not in fixed
    }:
        comparison = compare_files(audits, paths, fixed | {path: role.name for path, role in judged.items()})
        comparison.roles |= judged
    current = [file for file in files if comparison.is_current(file.audit.name)]
    findings = [Draft.of_finding(finding, anchors) for finding in comparison.findings]
    consulted = {path for path, role in comparison.roles.items() if role.name == FileRole.REFERENCE}
    references = [file for file in files if file.audit.name in consulted]
    return Corpus(workspace, current, comparison, [draft for draft in findings if draft.evidence], anchors, references)


def _backlog(corpus: Corpus, across: list[Draft]) -> Backlog:
    held = {name: q for name, q in questions_by_fingerprint(corpus.workspace).items() if is_in_peoples_hands(q)}
    drafts = {draft.fingerprint: draft for draft in [*across, *(d for file in corpus.files for d in file.drafts)]}
    explained = {name: corpus.anchors.evidence([quote]) for name, quote in corpus.comparison.explained.items()}
    settled = [
        (
            drafts.get(name) or Draft(fingerprint=name, text="", kind="", subject=q.subject, stake=q.stake, evidence=[])
        ).model_copy(update={"text": q.text})
        for name, q in held.items()
        if q.status != Status.MERGED and not q.deleted_at
    ]
    worth = worth_of_each([file.audit for file in corpus.files], corpus.comparison)
    return Backlog(
        corpus.workspace,
        sorted((draft for name, draft in drafts.items() if name not in held), key=lambda draft: -draft.stake),
        settled,
        {name: found[0] for name, found in explained.items() if found},
        [path for path, role in corpus.comparison.roles.items() if role.name not in CONSULTED],
        worth,
    )


def _store_findings(corpus: Corpus, answers: dict[str, list[Evidence]]) -> None:
    findings = corpus.workspace.findings
    across = [finding_row(corpus.workspace, finding, corpus.anchors) for finding in corpus.comparison.findings]
    with transaction.atomic():
        findings.filter(document=None).delete()
        StoredFinding.objects.bulk_create(across)
    rows = list(findings.only("fingerprint", "explained_by", "workspace"))
    changed = [row for row in rows if row.explained_by != proofs.dump(answers.get(row.fingerprint, []))]
    for row in changed:
        row.explained_by = proofs.dump(answers.get(row.fingerprint, []))
    StoredFinding.objects.bulk_update(changed, ["explained_by"], batch_size=200)
