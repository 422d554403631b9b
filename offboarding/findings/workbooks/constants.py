"""Unexplained constants inside formulas."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.formulas import Pattern, Range
from core.language.composing import capitalised, clipped, listed
from offboarding.findings import kinds
from offboarding.findings.types import Finding
from offboarding.findings.workbooks.audit import MOST_OF_A_KIND, Audit, feeding
from offboarding.findings.workbooks.notes import explanation
from offboarding.findings.workbooks.number_roles import Constant, Role, constants_in
from offboarding.findings.workbooks.odd_formulas import Oddity
from offboarding.findings.workbooks.overrides.override import significant_digits

MANY_CELLS = 10
FEWEST_VARIANTS = 3  # So many formulas that differ only in their numbers hold a column of data, not so many rules.
_NUMBERS = re.compile(r"(?<![\w\[.-])\d*\.?\d+%?|(?<=[^\[]-)\d*\.?\d+%?")
_PHRASES: dict[Role, str] = {
    "multiplies": "multiplies by {}",
    "divides": "divides by {}",
    "adds": "adds {}",
    "subtracts": "takes off {}",
    "compares": "has a cut-off at {}",
    "floor": "has a minimum of {}",
    "ceiling": "is capped at {}",
    "gives": "uses a fixed {}",
    "date": "depends on the date {}",
}


@dataclass
class Use:
    """Constants that go together, and the formulas that have them."""

    constants: list[Constant]
    patterns: list[Pattern]
    areas: list[Range] = field(default_factory=list)
    varies: bool = False

    @property
    def stake(self) -> float:
        size, constant = sum(pattern.size for pattern in self.patterns), self.constants[0]
        is_plug = size == 1 and constant.role in ("adds", "subtracts") and abs(constant.value) >= 100
        is_specific = constant.value % 1 != 0 or significant_digits(constant.value) > 2
        is_small_count = not is_specific and abs(constant.value) < 10
        stake = 0.5 + 0.2 * (size >= MANY_CELLS or is_plug) + 0.1 * is_specific - 0.15 * is_small_count
        return min(stake, 0.45) if self.varies else stake


def find(audit: Audit, oddities: list[Oddity]) -> Iterator[Finding]:
    areas: dict[Pattern, list[Range]] = defaultdict(list)
    odd = {oddity.run for oddity in oddities}
    for run in audit.workbook.runs:
        if run.pattern.references and run not in odd:
            areas[run.pattern].append(run.range)
    for use in sorted(_uses(list(areas)), key=lambda use: -use.stake)[:MOST_OF_A_KIND]:
        use.patterns.sort(key=lambda pattern: -pattern.size if not use.varies else 0)
        use.areas = [area for pattern in use.patterns for area in areas[pattern]]
        yield _finding(audit, use, areas[use.patterns[0]])


def _uses(patterns: list[Pattern]) -> Iterator[Use]:
    found = {pattern: list(constants_in(pattern.tree)) for pattern in patterns if pattern.tree}
    found = {pattern: constants for pattern, constants in found.items() if constants}
    variants: dict[tuple[str, str], list[Pattern]] = defaultdict(list)
    for pattern in found:
        variants[pattern.sheet, _NUMBERS.sub("#", pattern.form)].append(pattern)
    varied: dict[str, Use] = {}
    for (sheet, _), alike in variants.items():
        if len(alike) >= FEWEST_VARIANTS:
            counts = Counter(constant for pattern in alike for constant in set(found[pattern]))
            varying = [constant for pattern in alike for constant in found[pattern] if counts[constant] < len(alike)]
            for pattern in alike:
                found[pattern] = [constant for constant in found[pattern] if counts[constant] == len(alike)]
            if varying:
                varied.setdefault(sheet, Use(list(dict.fromkeys(varying)), [], varies=True)).patterns += alike
    yield from varied.values()
    holders: dict[float, dict[Pattern, Constant]] = defaultdict(dict)
    for pattern, constants in found.items():
        for constant in constants:
            holders[constant.value].setdefault(pattern, constant)
    # Numbers that always appear together, such as the bands and rates of one scale, are one rule.
    together: dict[tuple[Pattern, ...], list[Constant]] = defaultdict(list)
    for holding in holders.values():
        together[tuple(holding)].append(holding[max(holding, key=lambda pattern: pattern.size)])
    for holding_patterns, constants in together.items():
        yield Use(constants, list(holding_patterns))


def _finding(audit: Audit, use: Use, main_areas: list[Range]) -> Finding:
    notes = {constant: explanation(audit, main_areas[0], constant.value) for constant in use.constants[:10]}
    unexplained = [constant for constant, note in notes.items() if note is None]
    constants = unexplained or list(notes)
    value, numbers = constants[0].text, listed([constant.text for constant in constants], most=6)
    place = f"{audit.describe(use.areas if use.varies else main_areas)} in {audit.file}"
    formula = clipped(use.patterns[0].formula, around=value, most=80)
    if use.varies:
        statement = f"Each formula for {place} has its own number written into it, such as {value} in {formula}."
    else:
        doing = f"has {numbers} written into it" if constants[1:] else _PHRASES[constants[0].role].format(value)
        elsewhere = use.areas[len(main_areas) :]
        more = f" The same goes for {audit.describe(elsewhere)}." if elsewhere else ""
        statement = f"The formula for {place} {doing}.{more}"
    these, they = ("do these figures", "they") if use.varies or constants[1:] else (f"does {value}", "it")
    reaches = audit.reaches(use.areas)
    spread = "few" if sum(pattern.size for pattern in use.patterns) < MANY_CELLS else "many"
    label = audit.label(main_areas[0]) or main_areas[0].locator
    return Finding(
        kind=kinds.FORMULA_CONSTANT,
        summary=statement + feeding(reaches),
        evidence=audit.evidence(use.areas),
        key=audit.key(use.patterns[0].sheet if use.varies else use.constants[0].value),
        subject=capitalised(f"the {'figures' if use.varies else numbers} in {label}"),
        value=value,
        question=f"{statement} Where {these} come from, and when should {they} change?",
        other_wordings=[
            f"{statement} What {these} stand for?",
            f"{statement} How would your successor know when {they} should be updated, and to what?",
        ],
        need="reason",
        stake=use.stake + 0.05 * bool(reaches),
        variant=f"{'scales' if constants[0].role in ('multiplies', 'divides') else 'other'}, {spread}",
        reaches=reaches,
        explained_by=None if unexplained else notes[constants[0]],
    )
