"""An answer's text in stretches of prose, code and tables. No markup is made from it: templates escape every part."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

_FENCE = re.compile(r"(?:^|\n) *```\w*(?:\n|$)")
_RULE = re.compile(r"[\s|:]*-[\s|:-]*")
OPENS_A_BLOCK = re.compile(r"```|\||1[.)] ")


class Stretch(NamedTuple):
    kind: Literal["prose", "code", "table"]
    text: str = ""
    rows: Sequence[list[str]] = ()  # The headings first.


def stretches(answer: str) -> Iterator[Stretch]:
    for place, part in enumerate(_FENCE.split(answer)):
        found = [Stretch("code", part)] if place % 2 else _prose_and_tables(part)
        yield from (each for each in found if each.rows or each.text.strip())


def _prose_and_tables(text: str) -> Iterator[Stretch]:
    for is_piped, run in groupby(text.split("\n"), lambda line: line.lstrip().startswith("|")):
        lines = list(run)
        if is_piped and len(lines) > 1:
            rows = [line for place, line in enumerate(lines) if place != 1 or not _RULE.fullmatch(line)]
            yield Stretch("table", rows=list(map(_cells, rows)))
        else:
            yield Stretch("prose", "\n".join(lines).strip("\n"))


def _cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
    return [cell.strip().replace("\\|", "|") for cell in cells]
