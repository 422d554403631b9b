"""Findings in scripts, SQL, notebooks and macros. To add one, write a function of the lines and list it here."""

from collections.abc import Callable, Iterator

from offboarding.findings.code.constants import unexplained_constants
from offboarding.findings.code.fixed_dates import fixed_dates
from offboarding.findings.code.lines import Line
from offboarding.findings.code.notes import author_notes
from offboarding.findings.code.odd_settings import odd_settings
from offboarding.findings.code.running import personal_places, private_hosts, schedules, swallowed_errors
from offboarding.findings.code.special_cases import special_cases
from offboarding.findings.types import Finding

CHECKS: list[Callable[[list[Line]], Iterator[Finding]]] = [
    unexplained_constants,
    special_cases,
    fixed_dates,
    odd_settings,
    personal_places,
    private_hosts,
    schedules,
    swallowed_errors,
    author_notes,
]


def audit_code(lines: list[Line]) -> list[Finding]:
    return [finding for check in CHECKS for finding in check(lines)]
