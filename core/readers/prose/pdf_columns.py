"""Put the runs of a PDF page in reading order: each column whole, from left to right."""

from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import mean, median

from core.readers.prose.pdf_glyphs import Run

Line = list[Run]

MAX_DEPTH = 12


def regions_of(runs: list[Run], depth: int = 0) -> list[list[Line]]:
    """The lines of each part of the page that reads straight down."""
    lines = _lines(runs)
    found = _best_gutter(lines) if depth < MAX_DEPTH else None
    if found is None:
        return [[_closed_up(line) for line in lines]] if lines else []
    gutter, first, end = found
    inside = [run for line in lines[first:end] for run in line]
    parts = [
        [run for line in lines[:first] for run in line],
        [run for run in inside if run.left < gutter],
        [run for run in inside if run.left >= gutter],
        [run for line in lines[end:] for run in line],
    ]
    return [region for part in parts for region in regions_of(part, depth + 1)]


def _lines(runs: list[Run]) -> list[Line]:
    lines: list[Line] = []
    for run in sorted(runs, key=lambda run: run.middle):
        if lines and run.middle - lines[-1][0].middle < 0.45 * max(run.size, lines[-1][0].size):
            lines[-1].append(run)
        else:
            lines.append([run])
    return [sorted(line, key=lambda run: run.left) for line in lines]


def _closed_up(line: Line) -> Line:
    """Join runs that touch, although they were drawn at different times."""
    joined = [line[0]]
    for run in line[1:]:
        last = joined[-1]
        gap = run.left - last.right
        if run.text == last.text and abs(run.left - last.left) < 1:
            continue
        if gap < 0.9 * last.size or last.text == "•":
            glue = "" if abs(gap) < 0.12 * last.size else " "
            joined[-1] = replace(last, text=last.text + glue + run.text, right=run.right, bold=last.bold and run.bold)
        else:
            joined.append(run)
    return joined


def _best_gutter(lines: list[Line]) -> tuple[float, int, int] | None:
    """The gap between columns that runs down the most lines, with the first of them and the end."""
    margin = min((line[0].left for line in lines), default=0)
    edges = Counter(round(run.left) for line in lines for run in line if run.left > margin + 40)
    found = []
    for gutter in sorted(edge - 2.0 for edge, count in edges.most_common(12) if count > 1):
        first = 0
        for crossed, stretch in groupby(lines, key=lambda line: any(run.left < gutter < run.right for run in line)):
            end = first + len(list(stretch))
            if not crossed:
                start, stop = _without_margins(lines, first, end)
                if _are_columns(lines[start:stop], gutter):
                    found.append((gutter, start, stop))
            first = end
    return max(found, key=lambda each: each[2] - each[1], default=None)


def _without_margins(lines: list[Line], first: int, end: int) -> tuple[int, int]:
    """Leave out a line that stands well above or below the columns, as a page's header and number do."""

    def apart(index: int) -> bool:
        return lines[index + 1][0].top - lines[index][0].bottom > 1.5 * lines[index][0].size

    if end - first > 3 and apart(first):
        first += 1
    if end - first > 3 and apart(end - 2):
        end -= 1
    return first, end


def _are_columns(lines: list[Line], gutter: float) -> bool:
    """Whether the two sides are columns of text, and not columns of a table."""
    left = [runs[-1] for line in lines if (runs := [run for run in line if run.left < gutter])]
    right = [runs[0] for line in lines if (runs := [run for run in line if run.left >= gutter])]
    if len(left) < 2 or len(right) < 2:
        return False
    if median(below.top - above.top for above, below in pairwise(right)) > 5 * right[0].size:
        return False
    words = min(median(_word_count(run.text) for run in side) for side in (left, right))
    drawn_in_turn = mean(run.order > left[-1].order for run in right) > 0.8
    if drawn_in_turn:
        return words >= 2
    flowing = min(mean(run.text[0].islower() for run in side) for side in (left, right)) >= 0.4
    widths = sorted(max(run.right for run in side) - min(run.left for run in side) for side in (left, right))
    headed = left[0].bold and right[0].bold and not (left[1].bold or right[1].bold)
    return (words >= 4 and flowing) or (words >= 4 and widths[0] > 0.7 * widths[1] and not headed)


def _word_count(text: str) -> float:
    # Scripts that put no spaces between words have about two characters to a word.
    return sum(len(word) / 2 if word[0] >= "\u2e80" else word[0].isalpha() for word in text.split())
