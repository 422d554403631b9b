"""Fitting how sure Ask is. `sureness.npz` has a row of signs for each possible answer to a labelled question.

The questions about working folders are model-written and model-labelled. Those about articles are from XQuAD (Artetxe,
Ruder and Yogatama, 2020; CC BY-SA 4.0), which SQuAD's crowdworkers wrote. None of their words are kept here.
"""

import json
import re
from hashlib import sha256
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from qa.ask.answering import reading
from qa.ask.answering.finding import find
from qa.ask.answering.steps import STEPS_SHOWN, is_for_steps, section_around
from qa.ask.answering.sureness import WEIGHTS
from qa.ask.answering.tables import readings
from qa.ask.answering.tables.shelf import tables_for

ROWS = Path(__file__).with_name("sureness.npz")
MODELS = ("prose", "tables", "prose by words", "tables by words")
FOLDS = 5
PENALTY = 1.0


def fingerprint():
    return sha256(ROWS.read_bytes()).hexdigest()


def observe(member, case, kind):
    """Each possible answer's signs, and whether what would be shown matches the label."""
    found = find(member, case["question"])
    if kind == "tables":
        shown = [(each.signs, each.answer) for each in readings.observed(found.asked, tables_for(member, found))]
    else:
        current = [each for each in found.ranked if each.chunk.first.file not in found.replaced]
        shown = [(each.signs, _shown(member, found.asked, each)) for each in reading.observed(found.asked, current)]
    return [(signs, bool(case["answer"] and re.search(case["answer"], text, re.I | re.S))) for signs, text in shown]


def _shown(member, asked, statement):
    if is_for_steps(asked, statement):
        return "\n".join(each.text for each in section_around(member, statement.chunk, STEPS_SHOWN)[0])
    return statement.chunk.words(*statement.extent)


def store(observed):
    """`observed` has, for each model, a list of (folder, rows) with one entry for each question."""
    stored = {}
    for model, questions in observed.items():
        names = sorted({name for _, rows in questions for signs, _ in rows for name in signs})
        folders = sorted({folder for folder, _ in questions})
        flat = [
            (number, folders.index(folder), *row) for number, (folder, rows) in enumerate(questions) for row in rows
        ]
        table = np.array([[signs.get(name, 0) for name in names] for _, _, signs, _ in flat], dtype=float)
        stored[f"{model}: names"], stored[f"{model}: signs"] = names, np.round(table.T * 32).astype(np.int16)
        stored[f"{model}: rows"] = np.array([(n, folder, right) for n, folder, _, right in flat], dtype=np.int16).T
    np.savez_compressed(ROWS, **stored)


def _fitted(table, right, question, as_rivals):
    """Rivals share one chance with "none of these". Otherwise each is judged by itself."""
    count = question.max() + 1
    has_an_answer = np.bincount(question, right, count) > 0

    def loss(weights):
        scores = np.clip(table @ weights, -30, 30)
        odds, penalised = np.exp(scores), np.r_[weights[:-1], 0]
        if as_rivals:
            total = 1 + np.bincount(question, odds, count)
            good = np.where(has_an_answer, np.bincount(question, odds * right, count), 1)
            value, slope = np.log(total / good).sum(), odds / total[question] - odds * right / good[question]
        else:
            value, slope = (np.log1p(odds) - right * scores).sum(), odds / (1 + odds) - right
        return value + PENALTY * penalised @ penalised / 2, table.T @ slope + PENALTY * penalised

    return minimize(loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B").x


def fit():
    """Stores the weights, and prints how often the first answer is right on folders that are left out."""
    models = {"fingerprint": fingerprint()}
    with np.load(ROWS) as stored:
        for model in MODELS:
            question, folder, right = stored[f"{model}: rows"].astype(int)
            table, as_rivals = np.c_[stored[f"{model}: signs"].T / 32, np.ones(len(right))], model.startswith("tables")
            scores = np.zeros(len(right))
            for own in (folder % FOLDS == fold for fold in range(FOLDS)):
                scores[own] = table[own] @ _fitted(table[~own], right[~own], question[~own], as_rivals)
            answerable = np.unique(question[right > 0])
            first = sum(right[question == each][scores[question == each].argmax()] for each in answerable)
            print(f"{model}: right first for {first} of the {len(answerable)} questions with a right answer on offer")
            weights = _fitted(table, right, question, as_rivals).round(3).tolist()
            models[model] = dict(zip([*stored[f"{model}: names"].tolist(), "always"], weights, strict=True))
    WEIGHTS.write_text(json.dumps(models, indent=1) + "\n")
