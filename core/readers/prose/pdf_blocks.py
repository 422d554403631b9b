"""Make headings, paragraphs and tables of the lines of a PDF, which stores none of them."""

import re
from collections import Counter
from itertools import pairwise

from core.readers.inline import parted, unmarked
from core.readers.prose.outline import Outline, TableCell
from core.readers.prose.pdf_columns import Line
from core.readers.prose.pdf_glyphs import Run
from core.readers.prose.text import LIST_MARK
from core.readers.types import Block

_CLAUSE_NUMBER = re.compile(r"\d{1,2}(\.\d{1,2})+\.? (?=[A-Z])")


class Typesetting:
    """What is usual in one document, against which a heading or a broken word is recognised."""

    def __init__(self, runs: list[Run]) -> None:
        sizes: Counter[int] = Counter()
        for run in runs:
            sizes[round(run.size)] += len(run.text)
        self._body_size = sizes.most_common(1)[0][0] if sizes else 10
        self._larger = sorted((size for size in sizes if size > 1.12 * self._body_size), reverse=True)
        self._mostly_bold = sum(run.bold for run in runs) > 0.6 * len(runs)
        self._words = {word for run in runs for word in re.findall(r"\w+(?:-\w+)*", run.text.lower())}

    def heading_level(self, lines: list[Line], text: str) -> int:
        if len(lines) > 3 or len(text) > 150 or text[-1] in ",;" or sum(map(str.isalpha, text)) < 3:
            return 0
        if (size := round(lines[0][0].size)) in self._larger and (text[-1] != "." or len(text) < 50):
            return self._larger.index(size) + 1
        bold = all(run.bold for line in lines for run in line) and not self._mostly_bold
        return len(self._larger) + 1 if bold and len(text) < 80 and text[-1] != "." else 0

    def joined(self, before: str, after: str) -> str:
        """Two lines as one. A hyphen between them stays if the document has the word with one elsewhere."""
        broken, rest = re.search(r"([^\W\d]+)-$", before[-40:]), re.match(r"\w+", after)
        if not broken or not rest:
            return before + after if before[-1] >= "\u2e80" and after[0] >= "\u2e80" else f"{before} {after}"
        start, end = broken[1].lower(), rest[0].lower()
        keeps = f"{start}-{end}" in self._words or not after[0].islower()
        return before + after if keeps and start + end not in self._words else before[:-1] + after


def add_region(outline: Outline, lines: list[Line], locator: str, typesetting: Typesetting) -> None:
    prose: list[Line] = []
    index = 0
    while index < len(lines):
        end = _table_end(lines, index)
        if end == index and not prose and len(lines[index]) == outline.open_columns > 1:
            end += 1  # A table's last row, alone on its page.
        if end == index:
            prose.append(lines[index])
            index += 1
            continue
        _add_prose(outline, prose, locator, typesetting)
        rows = _table_cells(lines[index:end])
        outline.add_table(rows, [locator] * len(rows))
        prose, index = [], end
    _add_prose(outline, prose, locator, typesetting)


def line_text(line: Line) -> str:
    return " ".join(run.text for run in line)


def _gap(above: Line, below: Line) -> float:
    """The distance between two lines, in sizes of their type."""
    return (below[0].middle - above[0].middle) / max(above[0].size, below[0].size)


def _add_prose(outline: Outline, lines: list[Line], locator: str, typesetting: Typesetting) -> None:
    if not lines:
        return
    gaps = sorted(_gap(above, below) for above, below in pairwise(lines))
    usual = min(gaps[len(gaps) // 4], 2.4) if len(gaps) > 2 else 1.4
    paragraphs = [[lines[0]]]
    for index, line in enumerate(lines[1:], 1):
        margin = max(near[-1].right for near in lines[max(0, index - 4) : index + 3])
        if _gap(lines[index - 1], line) <= max(usual, 1.1) * 1.22 and _runs_on(lines[index - 1], line, margin):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    for paragraph in paragraphs:
        text = line_text(paragraph[0])
        for line in paragraph[1:]:
            text = typesetting.joined(text, line_text(line))
        if paragraph is paragraphs[0] and text[0].islower() and (last := _unfinished(outline, locator)):
            kept, struck = parted(text)
            last.text = typesetting.joined(last.text, kept)
            outline.set_apart(struck, locator)
            continue
        level = typesetting.heading_level(paragraph, text)
        outline.add("heading" if level else "list item" if LIST_MARK.match(text) else "paragraph", text, locator, level)


def _unfinished(outline: Outline, locator: str) -> Block | None:
    """The paragraph that broke off at the foot of this page's previous column."""
    last = outline.blocks[-1] if outline.blocks else None
    broken = last and last.locator == locator and last.kind in ("paragraph", "list item") and len(last.text) > 60
    return last if last and broken and last.text[-1] not in ".!?:" else None


def _runs_on(above: Line, line: Line, margin: float) -> bool:
    before, text = unmarked(line_text(above)), unmarked(line_text(line))
    if LIST_MARK.match(text) or _CLAUSE_NUMBER.match(text):
        return False
    if text[0].islower() and before[-1] not in ".!?:":
        return True
    if abs(above[0].size - line[0].size) > 0.7 or (above[-1].bold and not line[0].bold):
        return False
    first_word = (line[0].right - line[0].left) * (len(text.split()[0]) + 2) / len(line[0].text)
    full = above[-1].right + first_word > margin - line[0].size
    indented = line[0].left > above[0].left + 0.8 * line[0].size and before[-1] in ".!?"
    return full and not indented and len(before) > 25 and not re.match(r"[A-Z][\w ]{0,20}: ", text)


def _table_end(lines: list[Line], start: int) -> int:
    """The end of the table that starts at a line, or that line itself where none does."""
    end = start
    for index in range(start, len(lines)):
        line = lines[index]
        if index > start and _gap(lines[index - 1], line) > 3.5:
            break
        if len(line) > 1:
            end = index + 1
        elif index == start or line[0].size > lines[start][0].size + 0.7 or not _fits_a_cell(line[0], lines[end - 1]):
            break
        elif _gap(lines[index - 1], line) < 1.5 and index == end:
            end = index + 1
    rows = [line for line in lines[start:end] if len(line) > 1]
    aligned = sum(_aligned(above, below) for above, below in pairwise(rows))
    return end if len(rows) > 1 and aligned >= len(rows) / 2 - 0.5 else start


def _aligned(above: Line, below: Line) -> bool:
    """Whether two lines have a gap in the same place, which the wide spaces of justified text seldom do."""
    return any(
        min(b.left, d.left) - max(a.right, c.right) > 0.5 * a.size
        for a, b in pairwise(above)
        for c, d in pairwise(below)
    )


def _fits_a_cell(run: Run, row: Line) -> bool:
    overlapped = sum(other.left < run.right and run.left < other.right for other in row)
    return overlapped <= 1 and not (run.bold and run.left <= row[0].left + 1)


def _table_cells(lines: list[Line]) -> list[list[TableCell]]:
    edges = _column_edges(lines)
    gaps = [_gap(above, below) for above, below in pairwise(lines)]
    row_gap = sorted(gaps)[-2 if len(gaps) > 2 else -1] if gaps else 0
    rows: list[list[TableCell]] = []
    for index, line in enumerate(lines):
        row = [TableCell("")] * (len(edges) + 1)
        for run in line:
            column = sum(edge < (run.left + min(run.right, run.left + 4 * run.size)) / 2 for edge in edges)
            row[column] = TableCell(f"{row[column].text} {run.text}".strip(), run.bold)
        if index and _is_wrapped(line, row, gaps[index - 1], row_gap):
            rows[-1] = [old._replace(text=f"{old.text} {new.text}") for old, new in zip(rows[-1], row, strict=True)]
        else:
            rows.append(row)
    return rows


def _is_wrapped(line: Line, row: list[TableCell], gap: float, row_gap: float) -> bool:
    """Whether a line only carries on the words of the row above. Figures start a new row."""
    if gap > 1.4 or not all(any(map(str.isalpha, run.text)) for run in line):
        return False
    return gap < 0.85 * row_gap or (not row[0].text and len(line) <= 2)


def _column_edges(lines: list[Line]) -> list[float]:
    """The middles of the gaps that run down all of a table's fuller lines."""
    fullest = max(map(len, lines))
    spans = sorted((run.left, run.right) for line in lines if len(line) >= 0.7 * fullest for run in line)
    edges, reach = [], spans[0][1]
    for left, right in spans:
        if left > reach:
            edges.append((left + reach) / 2)
        reach = max(reach, right)
    return edges
