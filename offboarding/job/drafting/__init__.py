"""Drafting the map. Each file is sketched alone, with no database, and the sketches are then put together."""

from core.readers.types import Reading
from offboarding.findings.code.lines import lines_of
from offboarding.findings.types import FileAudit
from offboarding.job.drafting.lists import listed_rows
from offboarding.job.drafting.named import named_rows
from offboarding.job.drafting.programs import program_rows
from offboarding.job.drafting.sections import section_duties
from offboarding.job.drafting.sketches import Sketch
from offboarding.job.drafting.whole_files import file_duties


def sketch_file(reading: Reading, audit: FileAudit) -> list[Sketch]:
    lines = lines_of(reading)
    duties = section_duties(reading, audit)
    duties += program_rows(reading, audit, lines) + listed_rows(reading, duties)
    return [*duties, *file_duties(reading, audit, lines, duties), *named_rows(reading, audit, duties)]
