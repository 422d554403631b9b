"""The deep dive: a few passes over one file, each building on the last."""

from collections.abc import Iterator
from dataclasses import replace

from django.conf import settings

from core.engines import steps_of
from offboarding.analysis.deep_dive.interface import DeepDiver, File, Focus, Pass, Planner
from offboarding.analysis.types import Draft, Report

# A finding this weighty is asked about even if a model passes over it, where its last pass leaves room.
TOO_WEIGHTY_TO_DROP = 0.6


def passes_for(file: File) -> list[tuple[Focus, ...]]:
    planner: Planner = steps_of(file.document.workspace).plan_passes
    return planner(file)


def deep_dive(file: File, passes: list[tuple[Focus, ...]]) -> Iterator[Pass]:
    diver: DeepDiver = steps_of(file.document.workspace).study_file
    report = Report()
    asked: dict[str, Draft] = {}
    for focus in passes:
        made = diver(file, focus, report, list(asked.values()))
        weighty = [d for d in file.findings if d.stake >= TOO_WEIGHTY_TO_DROP] if focus == passes[-1] else []
        drafts: list[Draft] = []
        for draft in [*made.drafts, *weighty]:
            if draft.fingerprint not in asked and len(drafts) < settings.MAX_QUESTIONS_PER_FILE:
                asked[draft.fingerprint] = draft.model_copy(update={"document": file.document.pk})
                drafts.append(asked[draft.fingerprint])
        report = made.report
        yield replace(made, drafts=drafts)
