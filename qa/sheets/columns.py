"""The columns of the exported table, and the guard that keeps its text from becoming a formula."""

import re
import unicodedata
from typing import NamedTuple


class Column(NamedTuple):
    field: str
    heading: str
    width: int
    other_headings: tuple[str, ...] = ()


COLUMNS = (
    Column("text", "Question", 55, ("questions", "question text")),
    Column("answer", "Answer", 60, ("answers", "your answer", "reply", "response")),
    Column("author", "Answered by", 18, ("author", "your name")),
    Column("context", "Context", 45),
    Column("source", "Source", 26),
    Column("priority", "Priority", 9),
    Column("assignee", "Assignee", 18, ("assigned to",)),
    Column("status", "Status", 22),
    Column("created", "Created", 12),
    Column("reference", "Reference (do not change)", 26, ("ref",)),
)

# A spreadsheet set to another delimiter starts a new cell after a semicolon, tab or line break, even inside quotes.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA = r"(?=['\" ]*[=+\-@＝＋－＠])"


def wording(text: str) -> str:
    """The words alone, whatever autocorrect or a keyboard has done to their capitals, width and punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def guard(text: str) -> str:
    """For CSV, which has no way to say that a cell is text."""
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def unguard(text: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", text)
