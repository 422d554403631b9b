"""Formulas that single out one customer, product or person by name."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise

from core.formulas import Range, Reference, Run
from core.formulas.syntax import Call, Literal, Node, Operation, walk
from offboarding.findings import kinds
from offboarding.findings.types import Finding
from offboarding.findings.workbooks.audit import MOST_OF_A_KIND, Audit, feeding

# A column with fewer different entries is a status or a category, and testing for one of those is ordinary.
FEWEST_ENTRIES = 7
FEWEST_CODES = 4  # A code, unlike a status, does not explain itself.
SAMPLE = 2000


def find(audit: Audit) -> Iterator[Finding]:
    cases: dict[str, list[Run]] = defaultdict(list)
    entries: dict[Range, Counter[str]] = {}
    for run in audit.workbook.runs:
        for name, column in _tests(audit, run):
            if column not in entries:
                cells = islice(audit.workbook.cells_in(column), SAMPLE)
                entries[column] = Counter(cell.text.casefold() for cell in cells if cell.kind == "text")
            fewest = FEWEST_CODES if any(map(str.isdigit, name)) else FEWEST_ENTRIES
            if len(entries[column]) >= fewest and run not in cases[name][-1:]:
                cases[name].append(run)
    for name, runs in islice(((name, runs) for name, runs in cases.items() if runs), MOST_OF_A_KIND):
        yield _finding(audit, name, [run.range for run in runs])


def _tests(audit: Audit, run: Run) -> Iterator[tuple[str, Range]]:
    """Each piece of text that the formula tests for, with the cells in which it looks."""
    pattern = run.pattern
    for node, _ in walk(pattern.tree) if pattern.tree and '"' in pattern.formula else ():
        for reference, text in _comparisons(node):
            if (sheet := audit.workbook.sheet_of(reference, pattern.sheet)) and any(map(str.isalnum, text)):
                first = reference.at(sheet, run.range.top - pattern.row, run.range.left - pattern.column)
                last = reference.at(sheet, run.range.bottom - pattern.row, run.range.right - pattern.column)
                yield text, first.joined(last)


def _comparisons(node: Node) -> Iterator[tuple[Reference, str]]:
    match node:
        case Operation(("=" | "<>",), (Reference() as cell, Literal(str(text)))):
            yield cell, text
        case Operation(("=" | "<>",), (Literal(str(text)), Reference() as cell)):
            yield cell, text
        case Call(name, operands) if name.endswith(("IF", "IFS")):
            for pair in pairwise(operands):
                match pair:
                    case Reference() as cells, Literal(str(criterion)) if criterion.startswith("<>"):
                        yield cells, criterion[2:]


def _finding(audit: Audit, name: str, areas: list[Range]) -> Finding:
    place = f"{audit.describe(areas)} in {audit.file}"
    statement = f"The formula for {place} makes an exception for “{name}”."
    reaches = audit.reaches(areas)
    return Finding(
        kind=kinds.FORMULA_SPECIAL_CASE,
        summary=statement + feeding(reaches),
        evidence=audit.evidence(areas),
        key=audit.key(name),
        subject=f"The exception for {name}",
        value=name,
        question=f"{statement} Why is it treated differently?",
        other_wordings=[f"What is special about “{name}”, which the formula for {place} singles out?"],
        need="reason",
        stake=0.75,
        reaches=reaches,
    )
