"""Fit Ask's `weights.toml`: python -m tests.folders.fit_ask DIR

DIR holds folders/NAME/files and folders/NAME/truth.json, whose "ask" lists {question, answer}. An answer is a regular
expression, or null where the files hold none. Each folder is first scored by weights fitted to the others.
"""

import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import numpy as np
from scipy.optimize import minimize

from config.commands.scratch import add_paths, finish_jobs, scratch_site

POINTS_IN_A_LOGIT = 2.5
DECAY = 0.4
# Signals overlap, so left free, some would be given a sign that makes no sense and holds only on this data.
EITHER_WAY = re.compile(r"always|is_checkable|wants_")
AGAINST = re.compile(r"lacks|wrong|nothing|another|echoes|unmet|unsure|many|bare")
HEADER = """\
# What each signal of `signals.py` adds to a statement's score, with the models and on word matching alone.
# Written by tests/folders/fit_ask.py, from model-written, model-labelled questions about invented office folders.
"""


@dataclass
class Option:
    """One way to answer. Its score is `fixed`, plus its weighted signals."""

    signals: dict
    fixed: float
    is_right: bool


def options_for(member, case):
    from qa.ask.answering import answer_question, local, scoring

    options = []

    def observe(matcher, candidate):
        is_right = bool(case["answer"] and re.search(case["answer"], candidate.statement.text, re.I | re.S))
        seen = {}
        with mock.patch.object(scoring, "weigh", lambda table, signals: seen.update({table: signals}) or -1e6):
            unweighed = scoring.score(matcher, candidate)
        options.append(Option({}, unweighed, is_right))
        for table, signals in seen.items():
            low, high = (_score_if(table, points, matcher, candidate) for points in (1000, 1001))
            share = high - low
            shared = {(table, name): share * value for name, value in signals.items()}
            options.append(Option(shared, low - 1000 * share, is_right))
        return scoring.RULED_OUT

    with mock.patch.object(local, "score", observe):
        answer_question(member, case["question"])
    return [option for option in options if option.signals or option.fixed > scoring.RULED_OUT]


def _score_if(table, points, *arguments):
    from qa.ask.answering import scoring

    with mock.patch.object(scoring, "weigh", lambda asked, _: points if asked == table else -1e6):
        return scoring.score(*arguments)


def fit(questions):
    """A softmax over each question's options and over declining, which scores zero.

    scikit-learn has no model for a choice among options, nor bounds on weights, so SciPy minimises the loss.
    """
    names = sorted({name for _, options in questions for option in options for name in option.signals})
    rows = [
        (number, option)
        for number, (_, options) in enumerate(questions)
        for option in [*options, Option({}, 0, not any(each.is_right for each in options))]
    ]
    group = np.array([number for number, _ in rows])
    signals = np.array([[option.signals.get(name, 0) for name in names] for _, option in rows], dtype=float)
    fixed = np.array([option.fixed for _, option in rows]) / POINTS_IN_A_LOGIT
    right = np.array([option.is_right for _, option in rows])
    free = np.array([name == "always" for _, name in names])
    signs = np.array([0 if EITHER_WAY.match(name) else -1 if AGAINST.search(name) else 1 for _, name in names])

    def loss_and_slope(weights):
        odds = np.exp(np.clip(signals @ weights + fixed, -30, 30))
        of_all, of_right, held = np.bincount(group, odds), np.bincount(group, right * odds), weights * ~free
        shares = odds / of_all[group] - right * odds / of_right[group]
        return np.log(of_all / of_right).sum() + DECAY * held @ held / 2, signals.T @ shares + DECAY * held

    bounds = [(0 if sign > 0 else None, 0 if sign < 0 else None) for sign in signs]
    weights = minimize(loss_and_slope, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return dict(zip(names, POINTS_IN_A_LOGIT * weights, strict=True))


def is_handled(case, options, weights):
    def score(option):
        return option.fixed + sum(weights.get(name, 0) * value for name, value in option.signals.items())

    best = max(options, key=score, default=None)
    return best.is_right if best and score(best) > 0 else not case["answer"]


def report(folders):
    marks = {True: [], False: []}
    for name, questions in folders.items():
        weights = fit([question for other in folders if other != name for question in folders[other]])
        for case, options in questions:
            marks[bool(case["answer"])].append(is_handled(case, options, weights))
    print(f"Unseen: {np.mean(marks[True]):.0%} right, {np.mean(marks[False]):.0%} declined.")


def observed(corpus):
    """Each folder's questions with their options: with the models, and then without."""
    from django.test import override_settings

    from core.models import Workspace
    from core.workspaces.services import workspace_create

    both = ({}, {})
    for truth in sorted(corpus.glob("folders/*/truth.json")):
        member = workspace_create(user=None, name=truth.parent.name, kind=Workspace.Kind.COLLECTION)
        add_paths(member, [truth.parent / "files"])
        finish_jobs(member)
        for folders, encoders in zip(both, (True, False), strict=True):
            with override_settings(ENCODERS=encoders):
                folders[truth] = [(case, options_for(member, case)) for case in json.loads(truth.read_text())["ask"]]
    return both


def main(corpus):
    from qa.ask import answering

    tables = {}
    for folders in observed(corpus):
        report(folders)
        for (table, name), weight in fit([question for each in folders.values() for question in each]).items():
            tables[table] = tables.get(table, "") + f"{name} = {weight:.2f}\n" * bool(round(weight, 2))
    written = "".join(f"\n[{table}]\n{lines}" for table, lines in tables.items())
    Path(answering.__file__).with_name("weights.toml").write_text(HEADER + written)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    with scratch_site():
        main(Path(sys.argv[1]))
