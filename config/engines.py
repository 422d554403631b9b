"""The one place that says how each step that needs judgement is done. Limits, checks and storage lie outside them."""

from collections.abc import Callable
from dataclasses import dataclass

from core.engines import calls_a_model
from core.models import Workspace
from debate.local.panel import LocalPanel
from debate.positions import OnDraft, Panel, Party
from debate.prompted.panel import PromptedPanel
from debate.provenance import Card
from offboarding.analysis.cross_file.interface import CrossAnalyst
from offboarding.analysis.cross_file.local import local_overview
from offboarding.analysis.cross_file.prompted import prompted_overview
from offboarding.analysis.deep_dive.interface import DeepDiver, Planner
from offboarding.analysis.deep_dive.local import local_pass, local_passes
from offboarding.analysis.deep_dive.prompted import prompted_pass, prompted_passes
from offboarding.analysis.map_draft import Drafter, as_sketched, drafted
from offboarding.analysis.reconcile.interface import Reconciler
from offboarding.analysis.reconcile.local import local_verdicts
from offboarding.analysis.reconcile.prompted import prompted_verdicts
from offboarding.analysis.survey import Surveyor, as_guessed, surveyed
from offboarding.interview import prompted as interviewer
from offboarding.interview.asking import local as local_asking
from offboarding.interview.asking.types import Planner as TurnPlanner
from offboarding.interview.extraction import local as local_extraction
from offboarding.interview.extraction.types import Extractor
from offboarding.interview.summary import local as local_summary
from offboarding.interview.summary import prompted as prompted_summary
from offboarding.interview.summary.types import Writer as Summariser
from offboarding.package.writing.interface import Writer
from offboarding.package.writing.local import LocalWriter
from offboarding.package.writing.prompted import PromptedWriter
from qa.ask.answering import local as local_answering
from qa.ask.answering import prompted as prompted_answering
from qa.ask.answering.types import Answerer


@dataclass(frozen=True)
class Steps:
    plan_passes: Planner
    study_file: DeepDiver
    survey_files: Surveyor
    draft_map: Drafter
    compare_files: CrossAnalyst
    reconcile: Reconciler
    plan_turn: TurnPlanner
    extract_facts: Extractor
    summarise: Summariser
    package_writer: Writer
    answer: Answerer
    seat_panel: Callable[[Workspace, list[Party], dict[int, Card], OnDraft], Panel]


LOCAL = Steps(
    plan_passes=local_passes,
    study_file=local_pass,
    survey_files=as_guessed,
    draft_map=as_sketched,
    compare_files=local_overview,
    reconcile=local_verdicts,
    plan_turn=local_asking.plan,
    extract_facts=local_extraction.extract,
    summarise=local_summary.write,
    package_writer=LocalWriter(),
    answer=local_answering.answer,
    seat_panel=lambda workspace, parties, cards, on_draft: LocalPanel(parties, cards),
)
PROMPTED = Steps(
    plan_passes=prompted_passes,
    study_file=prompted_pass,
    survey_files=surveyed,
    draft_map=drafted,
    compare_files=prompted_overview,
    reconcile=prompted_verdicts,
    plan_turn=interviewer.plan,
    extract_facts=interviewer.extract,
    summarise=prompted_summary.write,
    package_writer=PromptedWriter(),
    answer=prompted_answering.answer,
    seat_panel=PromptedPanel,
)


def steps_for(engine: str) -> Steps:
    return PROMPTED if calls_a_model(engine) else LOCAL
