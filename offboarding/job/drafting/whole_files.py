"""A file that is a duty by itself: a script that is run, a workbook that is kept up, a procedure with no heading."""

import re
from pathlib import PurePosixPath

from core.language.composing import file_name
from core.language.quotes import Quote
from core.language.sentences import sentences
from core.readers.quoting import quote_block, quote_cell
from core.readers.types import Reading
from offboarding.findings.code.lines import Line
from offboarding.findings.types import FileAudit
from offboarding.job.drafting.sections import MOST_STEPS, written_steps
from offboarding.job.drafting.sketches import Note, Sketch, title_from
from offboarding.job.judges import LINES
from offboarding.job.models import Kind

FORMULAS_IN_A_MODEL = 3
NO_PROCEDURES = ("mail", "picture", "recording", "transcript")
# A year, a date, a version or a place in a series: what tells one edition of a file from the next.
EDITION = re.compile(r"\b(?:[A-Z]?\d+[a-z]?|v\d\S*|FY\d+)\b|\([^)]*\d[^)]*\)")


def file_duties(reading: Reading, audit: FileAudit, lines: list[Line], found: list[Sketch]) -> list[Sketch]:
    if audit.is_run:
        return _script(reading, audit, lines)
    if reading.kind == "workbook":
        return _workbook(reading)
    if reading.blocks and reading.kind not in NO_PROCEDURES and not any(each.worth >= 0.4 for each in found):
        return _document(reading, audit)
    return []


def _name(reading: Reading) -> str:
    return title_from(EDITION.sub("", re.sub(r"[_-]+", " ", PurePosixPath(reading.name).stem)))


def _odds(title: str) -> float:
    return LINES.likelihoods([title])[0]["duty"] if title else 0


def _duty(reading: Reading, title: str, worth: float, quote: Quote, *notes: Note) -> list[Sketch]:
    itself = Note(field="files", text=reading.name, quote=quote)
    return [Sketch(kind=Kind.DUTY, title=title, worth=worth, evidence=[quote], notes=[itself, *notes])] if title else []


def _script(reading: Reading, audit: FileAudit, lines: list[Line]) -> list[Sketch]:
    """By the first sentence of its opening comment, where that says more than its name."""
    opening = [line for line in lines[:4] if line.comment and not line.code][:2]
    described = title_from(sentences("\n".join(line.comment for line in opening))[0]) if opening else ""
    title = max([described, _name(reading)], key=_odds)
    does = sum(any(mention.role == role for mention in audit.mentions) for role in ("reads", "writes"))
    worth = 0.3 + 0.3 * _odds(title) + 0.05 * does
    title = title if _odds(title) >= 0.3 else f"Run {file_name(reading.name)}"
    return _duty(reading, title, worth, (opening or lines)[0].quote)


def _workbook(reading: Reading) -> list[Sketch]:
    cells = [(sheet, cell) for sheet in reading.sheets for cell in sheet.cells.values()]
    worked = [(sheet, cell) for sheet, cell in cells if cell.formula]
    name = _name(reading)
    if not cells or not name:
        return []
    quote = quote_cell(reading, *next((each for each in cells if each[1].kind == "text"), cells[0]))
    worth = 0.12 + 0.18 * (len(worked) >= FORMULAS_IN_A_MODEL) + 0.3 * _odds(name)
    return _duty(reading, f"Update “{name}”", worth, quote)


def _document(reading: Reading, audit: FileAudit) -> list[Sketch]:
    stands_for_its_folder = PurePosixPath(reading.name).stem.lower() in ("readme", "index")
    name = title_from(audit.title) if stands_for_its_folder else _name(reading)
    steps = list(written_steps(reading, reading.blocks))[:MOST_STEPS]
    is_worked = len(steps) > 1 and reading.kind not in ("slides", "pdf")
    worth = 0.1 + 0.4 * _odds(name) + 0.2 * is_worked
    return _duty(reading, name, worth, quote_block(reading, reading.blocks[0]), *steps * is_worked)
