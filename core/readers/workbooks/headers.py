"""Tell a table's header rows from its data, and name its columns from them."""

import re
from collections.abc import Mapping
from itertools import pairwise

from core.readers.grid import Cell, Position
from core.readers.locators import Area
from core.secrets import MARK

Row = list[Cell]
Merges = Mapping[Position, Area]

MAX_HEADER_ROWS = 5
MAX_HEADING = 100
_OPENS_WITH_A_SUM = re.compile(r"[£$€](?!0)\d|\d[\d.]*% (?:of|a|per)\b")
_NO_VALUE = re.compile(
    r"(?i)n/?a|n\.a\.|null|nil|none|true|false|tb[acd]|x|(?![£$€%]$)[\W_]*|(?!%$)[-+(<>£$€]*[\d.,% ]+[)*]*"
)


def is_caption(row: Row) -> bool:
    return len(row) == 1 and row[0].kind == "text"


def has_figures(row: Row) -> bool:
    return any(cell.kind != "text" for cell in row) and not _could_head(row)


def count_title_rows(rows: list[Row], merges: Merges) -> int:
    """Lone words above a table are its title. So are pairs, such as "Prepared by" and a name, above wider headings."""
    captions = next((index for index, row in enumerate(rows) if not is_caption(row)), len(rows))
    for index, row in enumerate(rows[: captions + 8]):
        if len(row) > 2:
            flush = all(above[0].column <= row[0].column for above in rows[captions:index])
            spanning = any((above[-1].row, above[-1].column) in merges for above in rows[captions:index])
            headed = flush and not spanning and _could_head(row) and _heads(rows[index:][:12], follows_table=True)
            return index if headed else captions
    return captions


def count_header_rows(rows: list[Row], merges: Merges, expected: bool, follows_table: bool) -> int:
    if not _could_head(rows[0], expected) or not (expected or _heads(rows, follows_table)):
        return 0
    count = 1
    while count < min(MAX_HEADER_ROWS, len(rows)) and _carries_on(rows[count - 1], rows[count:][:12], merges):
        count += 1
    return count


def starts_new_table(before: Row, row: Row, after: Row) -> bool:
    """Whether a row of words stands where the rows around it have figures."""
    if len(row) < 2 or row[-1].kind != "text" or row[1].kind != "text" or not _could_head(row):
        return False
    figures = {c.column for c in before if c.kind == "number"} & {c.column for c in after if c.kind == "number"}
    words = sum(cell.column in figures and _is_word(cell) for cell in row)
    return words >= 2 and words >= 0.8 * len(figures) and len({cell.text for cell in row[1:]}) > 1


def headings_of(rows: list[Row], merges: Merges) -> dict[int, str]:
    """Each column's words from the top down. A heading over several columns goes to all of them."""
    parts: dict[int, list[str]] = {}
    for index, row in enumerate(rows):
        below = rows[index + 1] if index + 1 < len(rows) else []
        repeats = len({cell.text for cell in below}) < 0.85 * len(below) and len(row) < len(below) - 1
        ends = [cell.column - 1 for cell in row[1:]] + [below[-1].column if below else 0]
        for cell, end in zip(row, ends, strict=True):
            merge = merges.get((cell.row, cell.column))
            last = merge.right if merge else end if repeats else cell.column
            for column in range(cell.column, max(cell.column, min(last, cell.column + 200)) + 1):
                if any(map(str.isalnum, cell.text)) or cell.text in ("%", "#", "£", "$", "€"):
                    parts.setdefault(column, []).append(" ".join(cell.text.split()))
    return {column: _shortened(" ".join(dict.fromkeys(words))) for column, words in sorted(parts.items())}


def _shortened(heading: str) -> str:
    return heading if len(heading) <= MAX_HEADING else heading[:MAX_HEADING].rpartition(" ")[0] + "…"


def _is_word(cell: Cell) -> bool:
    return cell.kind == "text" and not _NO_VALUE.fullmatch(cell.text)


def _stands_out(row: Row) -> bool:
    return sum(cell.style.bold or bool(cell.style.fill) for cell in row) > 0.7 * len(row)


def _could_head(row: Row, expected: bool = False) -> bool:
    """Headings are words, or periods in sequence: years, dates, or 1, 2, 3."""
    if any(MARK.fullmatch(cell.text) for cell in row):
        return False
    others = [cell for cell in row if cell.kind != "text"]
    if not others:
        return expected or any(_is_word(cell) or re.search(r"(19|20)\d\d", cell.text) for cell in row[1:] or row)
    values = [cell.value for cell in others if isinstance(cell.value, int)]
    if len(values) < len(others):
        return False
    if all(1900 <= value <= 2100 for value in values) and all(cell.text.isdigit() for cell in others):
        steps = [abs(b - a) for a, b in pairwise(values)]
        return (any(steps) and max(steps) <= 10) or (_stands_out(row) and len(row) > 2)
    if all(cell.kind == "date" for cell in others):
        return len(set(values)) > 1 and 2 * len(others) > len(row) and others[0].column > 1
    rising = len(values) >= 3 and all(b - a == 1 for a, b in pairwise(values))
    return rising and (_stands_out(row) or len(values) >= 5)


def _heads(rows: list[Row], follows_table: bool) -> bool:
    first, below = rows[0], rows[1:12]
    if not below:
        return len(first) > 1 and (_stands_out(first) or (len(first) > 2 and not follows_table))
    if len(first) == 2 and first[0].text.endswith(":") and not first[1].text.endswith(":"):
        return False
    if _stands_out(first) and not all(map(_stands_out, below)) and not (follows_table and len(first) == 1):
        return True
    if _over_figures(first, below) >= (0.5 if follows_table or len(first) == 2 else 0.01):
        return True
    short = all(len(cell.text) <= 40 for cell in first) and len({cell.text for cell in first}) == len(first)
    return short and len(first) > 2 and not follows_table and not first[0].text.endswith(":")


def _over_figures(row: Row, below: list[Row]) -> float:
    """The share of a row's cells, the first apart, that stand over columns of figures."""
    kinds: dict[int, list[bool]] = {}
    for cell in (cell for other in [row for row in below if has_figures(row)] or below for cell in other):
        kinds.setdefault(cell.column, []).append(not _is_word(cell))
    figures = {column for column, found in kinds.items() if sum(found) >= 0.6 * len(found)}
    cells = row[1:] if len(row) > 1 and row[0].column not in figures else row
    return sum(cell.column in figures for cell in cells) / len(cells)


def _carries_on(previous: Row, rows: list[Row], merges: Merges) -> bool:
    row, below = rows[0], rows[1:]
    if len(row) == 1 and row[0].column <= previous[0].column:
        # It opens a section, unless more headings follow it, as where each word of a heading has its own row.
        return bool(below) and len(below[0]) > 2 and _could_head(below[0]) and _over_figures(below[0], below[1:]) > 0.8
    if (
        not _could_head(row)
        or sum(bool(_NO_VALUE.fullmatch(cell.text)) for cell in row if cell.kind == "text") > len(row) / 2
    ):
        return False
    if all(cell.text.isdigit() and len(cell.text) < 4 for cell in row) and not _stands_out(row):
        return False
    spans = [merge for cell in previous if (merge := merges.get((cell.row, cell.column)))]
    if any(m.bottom > m.top or sum(m.left <= cell.column <= m.right for cell in row) > 1 for m in spans):
        return True
    if not _stands_out(row) and any(_OPENS_WITH_A_SUM.match(cell.text) for cell in row):
        return False
    if (
        _stands_out(previous)
        and not _stands_out(row)
        and len(row) <= len(previous)
        and row[0].column == previous[0].column
    ):
        return False
    if not below or (_stands_out(row) and not _stands_out(below[0])):
        return _stands_out(row) or len(row) > len(previous)
    return _over_figures(row, below) > 0.5
