"""Turn a formula as it is stored into the formula that its author saw."""

import re
from collections.abc import Sequence
from pathlib import PureWindowsPath

from core.readers.locators import column_letters, column_number

_MOVABLE = re.compile(
    r"""("[^"]*"|'[^']*'|\[[^\]]*\])
      | (?<![\w.$])(?:
            (\$?[A-Z]{1,3})(\$?\d{1,7})
          | (\$?[A-Z]{1,3}):(\$?[A-Z]{1,3})
          | (\$?\d{1,7}):(\$?\d{1,7})
        )(?![\w(!\[.])""",
    re.X,
)
_LINK = re.compile(r"""("[^"]*")|'\[(\d+)\]((?:[^']|'')*)'!|(?<![\w\]\[])\[(\d+)\]([\w.:]*)!""")
_NEWER_FUNCTION = re.compile(r"_xl(?:fn|ws|pm|udf)\.")


class SharedFormula:
    """A formula stored once for a range, which each cell sees moved by its distance from the first."""

    def __init__(self, formula: str, row: int, column: int) -> None:
        self._rows: list[int] = []
        self._columns: list[int] = []
        self._row, self._column = row, column
        self._template = _MOVABLE.sub(self._slots, formula.replace("{", "{{").replace("}", "}}"))

    def at(self, row: int, column: int) -> str:
        rows = [(number + row - self._row - 1) % 1_048_576 + 1 for number in self._rows]
        columns = [column_letters((number + column - self._column - 1) % 16_384 + 1) for number in self._columns]
        return self._template.format(rows, columns)

    def _slots(self, match: re.Match[str]) -> str:
        if match[1]:
            return match[1]
        return ("" if match[2] else ":").join(self._slot(part) for part in match.groups() if part)

    def _slot(self, part: str) -> str:
        if part.startswith("$"):
            return part
        if part.isdigit():
            self._rows.append(int(part))
            return f"{{0[{len(self._rows) - 1}]}}"
        self._columns.append(column_number(part))
        return f"{{1[{len(self._columns) - 1}]}}"


def as_written(formula: str, links: Sequence[str]) -> str:
    """Name linked workbooks, which are stored as `[1]`, and drop the prefixes that mark newer functions."""
    if "_xl" in formula:
        formula = _NEWER_FUNCTION.sub("", formula)
    if "[" not in formula:
        return formula

    def named(match: re.Match[str]) -> str:
        number = int(match[2] or match[4] or 0)
        if not 1 <= number <= len(links) or not links[number - 1]:
            return match[0]
        return linked_sheet(links[number - 1], (match[3] or match[5] or "").replace("''", "'")) + "!"

    return _LINK.sub(named, formula)


def linked_sheet(path: str, sheet: str) -> str:
    name = f"[{PureWindowsPath(path).name}]{sheet}"
    return name if re.fullmatch(r"\[[\w.]+\]\w*", name) else "'" + name.replace("'", "''") + "'"
