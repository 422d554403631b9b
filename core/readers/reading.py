"""Read one file: find its format, run that reader, and finish what every format shares."""

import logging
from pathlib import Path, PurePosixPath

from core.readers.archives import safe_path
from core.readers.formats import format_of, is_recording
from core.readers.masking import list_secrets, mask_reading
from core.readers.prose.outline import split_long_blocks
from core.readers.types import MEGABYTE, Attachment, Limits, Reading, UnreadableError
from core.readers.workbooks.secret_cells import mask_columns
from core.readers.workbooks.tables import find_tables

logger = logging.getLogger(__name__)

OPENING = 4096
_NOTHING_IN = {
    "workbook": "The workbook has nothing in its cells.",
    "database": "The database has no tables.",
    "archive": "The archive holds no files.",
}


def read(name: str, data: bytes, limits: Limits | None = None) -> Reading:
    """A file's structure, with its secrets masked. A file that cannot be read comes back refused, with the reason."""
    limits = limits or Limits()
    reading = Reading(name=name)
    try:
        check_size(len(data), limits)
        found = format_of(name, data)
        reading.kind, reading.format = found.kind, found.name
        found.reader(reading, data, limits)
        finish(reading)
        _check_content(reading)
    except UnreadableError as error:
        return refusal(reading, str(error))
    except MemoryError:
        reading = Reading(name=name, kind=reading.kind, format=reading.format)
        return refusal(reading, out_of_memory(limits))
    except Exception as error:
        # Parsers fail on damaged files in ways without number. Their messages may quote the file, so none is kept.
        logger.info("The %s reader raised %s", reading.format, type(error).__name__)
        return refusal(reading, "It is damaged or incomplete. If it opens for you, save a new copy and add that.")
    return reading


def check_size(size: int, limits: Limits) -> None:
    if not size:
        raise UnreadableError("The file is empty.")
    if size > limits.file_mb * MEGABYTE:
        raise UnreadableError(f"It is {size / MEGABYTE:,.1f} MB, and the limit for one file is {limits.file_mb:g} MB.")


def bytes_to_read(path: Path, limits: Limits) -> bytes:
    """A recording may be far larger than other files, and its opening is all that the first reading needs."""
    size, is_played = path.stat().st_size, is_recording(path)
    check_size(size, limits.model_copy(update={"file_mb": limits.recording_mb}) if is_played else limits)
    with path.open("rb") as file:
        return file.read(OPENING if is_played else -1)


def out_of_memory(limits: Limits) -> str:
    return f"Reading it needs more than the {limits.memory_mb:,} MB of memory allowed. Split it into smaller files."


def refusal(reading: Reading, *reasons: str) -> Reading:
    return Reading(name=reading.name, kind=reading.kind, format=reading.format, status="refused", notes=list(reasons))


def finish(reading: Reading) -> None:
    for sheet in reading.sheets:
        sheet.cells = dict(sorted(sheet.cells.items()))
    mask_reading(reading)
    for sheet in reading.sheets:
        sheet.tables = sheet.tables or find_tables(sheet, headed=reading.kind != "workbook")
        mask_columns(sheet)
    reading.blocks = split_long_blocks(reading.blocks)
    reading.secrets = list_secrets(reading)
    reading.attachments = _named_apart(reading.attachments)


def _check_content(reading: Reading) -> None:
    if reading.kind == "picture":
        return  # One with no text is no fault.
    in_sheets = any(sheet.cells or any(drawing.text for drawing in sheet.drawings) for sheet in reading.sheets)
    if not any((in_sheets, reading.blocks, reading.code, reading.attachments, reading.connections, reading.awaits)):
        raise UnreadableError(" ".join(reading.notes) or _NOTHING_IN.get(reading.kind, "It has no text in it."))
    _note_missing_values(reading)


def _note_missing_values(reading: Reading) -> None:
    formulas = [cell.kind for sheet in reading.sheets for cell in sheet.cells.values() if cell.formula]
    if formulas and set(formulas) == {"empty"}:
        reading.notes.append("Its formulas have no stored results. To have them, open it, save it and add it again.")


def _named_apart(attachments: list[Attachment]) -> list[Attachment]:
    named: dict[str, bytes] = {}
    for name, data in attachments:
        path = PurePosixPath(safe_path(name))
        name, copy = str(path), 1
        while name in named:
            copy += 1
            name = str(path.with_name(f"{path.stem} ({copy}){path.suffix}"))
        named[name] = data
    return [Attachment(*item) for item in named.items()]
