"""Spreadsheet formulas: their syntax, their copies, what depends on what, and how to say them in words."""

from core.formulas.cycles import find_cycles
from core.formulas.evaluate import Evaluator
from core.formulas.explain import Explanation, explain
from core.formulas.graph import Graph
from core.formulas.labels import name_cell, name_range
from core.formulas.references import Range, Reference
from core.formulas.relative import relative_form, shift
from core.formulas.syntax import parse
from core.formulas.workbook import Pattern, Run, Workbook

__all__ = [
    "Evaluator",
    "Explanation",
    "Graph",
    "Pattern",
    "Range",
    "Reference",
    "Run",
    "Workbook",
    "explain",
    "find_cycles",
    "name_cell",
    "name_range",
    "parse",
    "relative_form",
    "shift",
]
