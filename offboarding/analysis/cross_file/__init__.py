"""Cross-file analysis: a narrative of the whole job, and the questions that no single file raises."""

from core.engines import steps_of
from offboarding.analysis.cross_file.interface import Corpus, CrossAnalyst, Overview
from offboarding.analysis.types import Narrative


def analyse_across(corpus: Corpus) -> Overview:
    if not corpus.files:
        return Overview(Narrative(), [])
    analyst: CrossAnalyst = steps_of(corpus.workspace).compare_files
    narrative, drafts = analyst(corpus)
    # It only adds to the backlog: what the comparison found is kept whether or not a model mentions it.
    return Overview(narrative, list({draft.fingerprint: draft for draft in [*corpus.findings, *drafts]}.values()))
