"""A date written into a setting. Time passes, and it does not."""

import re
from collections.abc import Iterator

from core.language.composing import in_words, place
from core.language.reasons import accounts_for
from offboarding.findings import kinds
from offboarding.findings.code.lines import Line
from offboarding.findings.types import Finding

SETTING = re.compile(
    r"""\s*["']?(?P<name>[A-Za-z_]\w+)["']?\s*(?:=|<-|:)\s*(?:[\w.]+\()?["']?"""
    r"""(?P<year>(?:19|20)\d\d)(?:-|, ?)(?P<month>\d\d?)(?:-|, ?)(?P<day>\d\d?)["']?\)?[,;]?$"""
)


def fixed_dates(lines: list[Line]) -> Iterator[Finding]:
    for line in lines:
        if (setting := SETTING.match(line.code)) and not accounts_for(line.remarks):
            name, day = setting["name"], f"{setting['year']}-{setting['month']:0>2}-{setting['day']:0>2}"
            yield Finding(
                kind=kinds.FIXED_DATE,
                key=f"{line.quote.file}:{name}",
                summary=f"{place(line.quote)} fixes {name} at {day}.",
                subject=f"The date in {in_words(name)}",
                value=day,
                evidence=line.evidence,
                question=f"{place(line.quote)} fixes {name} at {day}. Why that date, and when should it move?",
                stake=0.6,
            )
