"""Cross-file analysis: a narrative of the whole job, and the questions that no single file raises."""

from offboarding.pipeline.cross_file.interface import Corpus, CrossAnalyst, Overview
from offboarding.pipeline.cross_file.local import local_overview
from offboarding.pipeline.cross_file.prompted import prompted_overview
from offboarding.pipeline.types import Narrative


def analyse_across(corpus: Corpus, engine: str) -> Overview:
    if not corpus.files:
        return Overview(Narrative(), [])
    analyst: CrossAnalyst = local_overview if engine == "local" else prompted_overview
    narrative, drafts = analyst(corpus)
    # It only adds to the backlog: what the comparison found is kept whether or not a model mentions it.
    return Overview(narrative, list({draft.fingerprint: draft for draft in [*corpus.findings, *drafts]}.values()))
