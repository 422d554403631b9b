"""Formulas as they are when copied. Both functions run once for each cell, so they work on text, without parsing."""

import re

from core.formulas.references import LAST_COLUMN, LAST_ROW
from core.readers.locators import column_letters, column_number

_PARTS = re.compile(
    r"""
      "[^"]*" | '[^']*' | \[[^\]]*\]
    | (?<![\w.$])
      (?: (\$?)([A-Z]{1,3})(\$?)(\d{1,7})
        | (\$?)([A-Z]{1,3}):(\$?)([A-Z]{1,3})
        | (\$?)(\d{1,7}):(\$?)(\d{1,7}) )
      (?![\w(!\[.])
    """,
    re.VERBOSE,
)


def relative_form(formula: str, row: int, column: int) -> str:
    """A spelling that is the same for every copy of a formula: =A1*$B$1 in C1 gives R[0]C[-2]*R1C2."""

    def down(fixed: str, digits: str) -> str:
        return f"R{digits}" if fixed else f"R[{int(digits) - row}]"

    def across(fixed: str, letters: str) -> str:
        return f"C{column_number(letters)}" if fixed else f"C[{column_number(letters) - column}]"

    def respell(part: re.Match[str]) -> str:
        if part[2]:
            return down(part[3], part[4]) + across(part[1], part[2])
        if part[6]:
            return f"{across(part[5], part[6])}:{across(part[7], part[8])}"
        if part[10]:
            return f"{down(part[9], part[10])}:{down(part[11], part[12])}"
        return part[0]

    return _PARTS.sub(respell, formula.lstrip("=+"))


def shift(formula: str, down: int, across: int) -> str:
    """The formula as Excel would rewrite it on being copied so far. A reference pushed off the sheet is #REF!."""

    def row(fixed: str, digits: str) -> str:
        number = int(digits) + (0 if fixed else down)
        return f"{fixed}{number}" if 1 <= number <= LAST_ROW else "#"

    def column(fixed: str, letters: str) -> str:
        number = column_number(letters) + (0 if fixed else across)
        return fixed + column_letters(number) if 1 <= number <= LAST_COLUMN else "#"

    def move(part: re.Match[str]) -> str:
        if part[2]:
            moved = column(part[1], part[2]) + row(part[3], part[4])
        elif part[6]:
            moved = f"{column(part[5], part[6])}:{column(part[7], part[8])}"
        elif part[10]:
            moved = f"{row(part[9], part[10])}:{row(part[11], part[12])}"
        else:
            return part[0]
        return "#REF!" if "#" in moved else moved

    return _PARTS.sub(move, formula)
