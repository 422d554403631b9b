"""Cut source code into the runs of lines that become its passages: a function, a statement, a block of settings."""

import ast
import re
import textwrap
import warnings
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

MAX_LINES = 40
MAX_CHARACTERS = 1600
_DEFINITION = re.compile(
    r"^[ \t]*(?:(?:export|public|private|async|static|create(?: or replace)?) +)*"
    r"(?:def|class|function|func|fn|sub|procedure|view|table) +([\w.]+)",
    re.I | re.M,
)


class Span(NamedTuple):
    first: int
    last: int
    # The function, class or view that the lines belong to.
    name: str


@lru_cache(maxsize=8)
def code_spans(language: str, text: str) -> list[Span]:
    lines = text.split("\n")
    starts = (_python_starts(text, lines) if language == "python" else None) or _block_starts(language, lines)
    spans = []
    for start, end in pairwise([*sorted({0, *starts}), len(lines)]):
        defined = _DEFINITION.search("\n".join(lines[start:end]))
        for first, stop in _pieces(lines, start, end):
            filled = [index + 1 for index in range(first, stop) if lines[index].strip()]
            if filled:
                spans.append(Span(filled[0], filled[-1], defined[1] if defined else ""))
    return spans


def line_pieces(line: str) -> list[str]:
    """A line too long for one passage, cut at spaces where it has any."""
    if len(line) <= MAX_CHARACTERS:
        return [line]
    runs = (line[start : start + 20 * MAX_CHARACTERS] for start in range(0, len(line), 20 * MAX_CHARACTERS))
    return [piece for run in runs for piece in textwrap.wrap(run, MAX_CHARACTERS, break_on_hyphens=False)] or [""]


def _python_starts(text: str, lines: list[str]) -> list[int] | None:
    """Where top-level statements that follow a blank line or a definition start, with the comments above them."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    starts = []
    definitions = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    for before, statement in pairwise(body):
        end = before.end_lineno or before.lineno
        apart = any(not line.strip() for line in lines[end : statement.lineno - 1])
        if apart or isinstance(before, definitions) or isinstance(statement, definitions):
            starts.append(end)
    return starts


def _block_starts(language: str, lines: list[str]) -> list[int]:
    if language == "sql":
        return [index + 1 for index, line in enumerate(lines[:-1]) if re.match(r"(?i)[^-]*;\s*(--.*)?$|go\s*$", line)]
    return [index for index in range(1, len(lines)) if not lines[index - 1].strip() and lines[index][:1].strip(" \t})")]


def _pieces(lines: list[str], start: int, end: int) -> list[tuple[int, int]]:
    """Cut a long block at its blank lines, or failing that where it is least indented."""
    pieces = []
    while start < end:
        stop, size = start + 1, len(lines[start])
        while stop < min(end, start + MAX_LINES) and size + len(lines[stop]) <= MAX_CHARACTERS:
            stop, size = stop + 1, size + len(lines[stop]) + 1
        if stop < end:
            stop = min(range(stop, (start + stop) // 2, -1), key=lambda index: _cost_of_cut(lines, index))
        pieces.append((start, stop))
        start = stop
    return pieces


def _cost_of_cut(lines: list[str], index: int) -> tuple[bool, bool, int]:
    before, line = lines[index - 1].strip(), lines[index]
    awkward = before.startswith(("#", "--", "//", "'")) or line.strip()[:1] in ("", "}", ")", "]")
    return bool(before), awkward, len(line) - len(line.lstrip())
