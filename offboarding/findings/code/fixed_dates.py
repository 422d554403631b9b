"""A date written into a setting. Time passes, and it does not."""

import re
from collections.abc import Iterator
from itertools import groupby

from core.language.composing import in_words, listed, place
from core.language.reasons import accounts_for
from offboarding.findings import kinds
from offboarding.findings.code.lines import Line
from offboarding.findings.types import Finding

SETTING = re.compile(
    r"""\s*["']?(?P<name>[A-Za-z_]\w+)["']?\s*(?:=|<-|:)\s*(?:[\w.]+\()?["']?"""
    r"""(?P<year>(?:19|20)\d\d)(?:-|, ?)(?P<month>\d\d?)(?:-|, ?)(?P<day>\d\d?)["']?\)?[,;]?$"""
)


def fixed_dates(lines: list[Line]) -> Iterator[Finding]:
    """Dates on neighbouring lines, such as the start and end of a period, move together."""
    for is_dated, run in groupby((line for line in lines if line.code), lambda line: bool(SETTING.match(line.code))):
        unexplained = [line for line in run if is_dated and not accounts_for(line.remarks)]
        if settings := [setting for line in unexplained if (setting := SETTING.match(line.code))]:
            yield _finding(unexplained, settings)


def _finding(lines: list[Line], settings: list[re.Match[str]]) -> Finding:
    days = {each["name"]: f"{each['year']}-{each['month']:0>2}-{each['day']:0>2}" for each in settings}
    name, day = next(iter(days.items()))
    fixes = f"{place(lines[0].quote)} fixes {listed([f'{each} at {value}' for each, value in days.items()])}."
    asks = (
        "Why those dates, and when should they move?"
        if days.keys() - {name}
        else "Why that date, and when should it move?"
    )
    return Finding(
        kind=kinds.FIXED_DATE,
        key=f"{lines[0].quote.file}:{name}",
        summary=fixes,
        subject=f"The date in {in_words(name)}",
        value=day,
        evidence=[*lines[0].evidence, *(line.quote for line in lines[1:6])],
        question=f"{fixes} {asks}",
        stake=0.6,
    )
