"""Whether a finding is worth a leaver's time: one ranker, fitted to labelled findings from real folders.

`python -m tests.fitting worth` fits `worth.json` to the rows of features in `tests/fitting/worth.csv`.
"""

import json
import re
from collections import Counter
from functools import cache
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from core.readers.locators import parse_cells
from offboarding.findings import kinds
from offboarding.findings.across import Comparison
from offboarding.findings.file_names import extension
from offboarding.findings.types import FileAudit, Finding

WEIGHTS = Path(__file__).with_name("worth.json")
WORTH_THE_TIME = 0.5  # The cap is no quota: a finding with less chance is not asked about even where there is room.
RATE = re.compile(r"0?\.\d{1,3}|1\.\d{1,4}")
SETTINGS = (".yml", ".yaml", ".json", ".toml", ".ini", ".cfg")
Features = dict[str, float | str]
Family = tuple[str, ...]


class Worth(NamedTuple):
    chance: float  # That a successor would be glad of the answer.
    family: Family


def family_of(kind: str, file: str, locator: str) -> Family:
    """Findings of one kind in one file or sheet. Two sentences of a document, or two conflicts, are two matters."""
    if kinds.of(kind).is_inferred or kind in (kinds.CONFLICT, kinds.ACCOUNT):
        return ()
    cells = parse_cells(locator)
    return (kind, file, cells[0] if cells else "")


def worth_of_each(audits: list[FileAudit], comparison: Comparison) -> dict[str, Worth]:
    return {
        finding.fingerprint: Worth(chance_of(features), family_of(finding.kind, *_place(finding)))
        for finding, features in features_of_each(audits, comparison)
    }


def chance_of(features: Features) -> float:
    weights = _weights()
    return 1 / (1 + exp(-sum(weights.get(name, 0) * value for name, value in as_numbers(features).items())))


def as_numbers(features: Features) -> dict[str, float]:
    """Each word is a column of its own. What is read between the lines is alike in where it goes wrong."""
    kind, variant, file = (str(features[name]) for name in ("kind", "variant", "file"))
    numbers = {name: value for name, value in features.items() if not isinstance(value, str)}
    group = "prose" if kinds.of(kind).is_inferred or kind == kinds.BLANK_SECTION else kind
    # The more sentences there are, the more of them look like a gap or a conflict by chance.
    if (length := numbers.pop("sentences_in_file")) and group in ("prose", kinds.CONFLICT):
        numbers["sentences"] = length - 1
    return numbers | dict.fromkeys(["base", kind, group, f"{kind}: {variant}", f"{group} in {file}"], 1.0)


def features_of_each(audits: list[FileAudit], comparison: Comparison) -> list[tuple[Finding, Features]]:
    """`audits` are those of the current work. No feature holds a file's words."""
    own = (finding for audit in audits for finding in audit.findings)
    findings = [finding for finding in (*comparison.findings, *own) if finding.question]
    by_name, alike = {audit.name: audit for audit in audits}, Counter((f.kind, _place(f)[0]) for f in findings)
    rows: list[tuple[Finding, Features]] = []
    for finding in findings:
        file = _place(finding)[0]
        audit = by_name.get(file) or FileAudit(name=file, kind="reference")
        share = max((effect.share for effect in finding.effects), default=None)
        numbers = {
            "confidence": 0 if finding.confidence is None else 6 * (finding.confidence - 0.75),
            "stake": 4 * (finding.stake - 0.6),
            "cost": 0 if share is None else max(-1, min(1, 3 + log(share + 1e-9, 10))),  # -1 at 0.01%, 1 from 1%.
            "is_a_rate": float(bool(RATE.fullmatch(finding.value))),
            "alike_in_file": log(alike[finding.kind, file]),
            "sentences_in_file": log(1 + len(audit.sentences) / 30),
        }
        sort = "settings" if extension(file) in SETTINGS else audit.kind
        words: Features = {"kind": finding.kind, "variant": finding.variant, "file": sort}
        rows.append((finding, words | {name: round(number, 2) for name, number in numbers.items()}))
    return rows


def _place(finding: Finding) -> tuple[str, str]:
    return finding.evidence[0].file, finding.evidence[0].locator


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"])
