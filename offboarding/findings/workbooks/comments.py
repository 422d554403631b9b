"""Comments on cells. One that explains is recorded; one that warns or leaves something open becomes a question."""

import re
from collections import defaultdict
from collections.abc import Iterator

from core.formulas import Range
from core.language.composing import counted, quoted
from core.language.quotes import squeeze
from core.language.reasons import REASON
from core.readers.quoting import quote_comment
from core.readers.types import Cell
from offboarding.findings import kinds
from offboarding.findings.types import Finding
from offboarding.findings.workbooks.audit import MOST_EVIDENCE, MOST_OF_A_KIND, Audit, feeding, range_of, shown

_UNSETTLED = re.compile(
    r"(?i)\?|\b(do ?n[o'’]t|never|careful|ask|check|todo|tbc|tbd|fix\w*|temp(orar\w+)?|for now|until|manual\w*|by hand"
    r"|overrid\w+|adjust\w*|fudge\w*|plug|guess\w*|workaround|agreed|as discussed|ignore|leave|special|wrong|usual)\b"
)
_AUTHOR = re.compile(r"\A[^\n:]{1,40}:\n(?=\s*\S)")  # Excel starts a comment with its author's name.
_POINTS_ELSEWHERE = re.compile(r"(?i)\b(source|see)\b")


def find(audit: Audit) -> Iterator[Finding]:
    groups: dict[str, list[tuple[str, Cell]]] = defaultdict(list)
    for sheet in audit.reading.sheets:
        for cell in sheet.cells.values():
            if cell.comment.strip():
                groups[squeeze(_AUTHOR.sub("", cell.comment))].append((sheet.name, cell))
    for text in sorted(groups, key=lambda text: not _is_open(text))[:MOST_OF_A_KIND]:
        yield _finding(audit, text, groups[text])


def _is_open(text: str) -> bool:
    return bool(_UNSETTLED.search(text)) and not (REASON.search(text) or _POINTS_ELSEWHERE.search(text))


def _finding(audit: Audit, text: str, group: list[tuple[str, Cell]]) -> Finding:
    areas: list[Range] = [range_of(sheet, cell) for sheet, cell in group]
    first = group[0][1]
    holding = f", which is {shown(first)}," if first.kind in ("number", "date") else ""
    more = f" The same comment is on {counted(len(group) - 1, 'other cell')}." if group[1:] else ""
    statement = f"A comment on {audit.describe(areas[:1])} in {audit.file}{holding} says {quoted(text)}.{more}"
    is_open = _is_open(text)
    reaches = audit.reaches(areas) if is_open else []
    sheets = audit.workbook.sheets
    return Finding(
        kind=kinds.CELL_COMMENT,
        summary=statement + feeding(reaches),
        evidence=[quote_comment(audit.reading, sheets[sheet], cell) for sheet, cell in group[:MOST_EVIDENCE]],
        key=audit.key(text),
        subject=f"The comment on {audit.label(areas[0]) or areas[0].locator}",
        value=shown(first) if holding else "",
        question=f"{statement} What is the story behind it?" if is_open else "",
        other_wordings=[f"{statement} What should your successor do about that?"] if is_open else [],
        need="reason",
        stake=0.6 + 0.1 * bool(reaches) if is_open else 0.15,
        reaches=reaches,
    )
