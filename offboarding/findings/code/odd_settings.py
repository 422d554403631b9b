"""A list of settings that all choose one way but for one. That one has a reason."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from core.language.composing import place
from core.language.reasons import accounts_for
from offboarding.findings import kinds
from offboarding.findings.code.lines import Line
from offboarding.findings.types import Finding

CHOICE = re.compile(r"""(?P<indent>\s+)["']?(?P<name>\w+)["']?\s*[:=]\s*["']?(?P<value>[A-Za-z]\w+)["']?,?$""")
NO_METHOD = {"true", "false", "yes", "no", "none", "null", "str", "string", "int", "integer", "float", "bool"}
SHORTEST_LIST = 5


def odd_settings(lines: list[Line]) -> Iterator[Finding]:
    matched = ((line, CHOICE.match(line.code)) for line in lines if line.code)
    for _, run in groupby(matched, key=lambda pair: pair[1] and pair[1]["indent"]):
        choices = [(line, found) for line, found in run if found and found["value"].lower() not in NO_METHOD]
        counts = Counter(found["value"] for _, found in choices).most_common()
        if len(choices) < SHORTEST_LIST or len(counts) != 2 or counts[1][1] != 1:
            continue
        (usual, others), (odd, _) = counts
        line, name = next((line, found["name"]) for line, found in choices if found["value"] == odd)
        if not accounts_for(line.remarks):
            statement = f"{place(line.quote)} has “{odd}” for {name}, where the other {others} have “{usual}”."
            yield Finding(
                kind=kinds.ODD_SETTING,
                key=f"{line.quote.file}:{name}",
                summary=statement,
                subject=f"The choice of {odd} for {name}",
                value=odd,
                evidence=[line.quote, next(each.quote for each, _ in choices if each is not line)],
                question=f"{statement} Why is {name} done differently?",
                stake=0.75,
            )
