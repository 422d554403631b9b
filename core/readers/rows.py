"""The one format of a table's row: `Item: Walnuts | Price: £12.00 (=B2*1.08)`.

Fields are joined by " | ". Each is `label: value (=formula)`, and any of the three may be missing.
"""

from collections.abc import Iterable
from typing import NamedTuple

SEPARATOR = " | "


class RowField(NamedTuple):
    label: str
    value: str
    formula: str = ""


def field_text(label: str, value: str, formula: str = "") -> str:
    text = f"{value} ({formula})" if formula else value
    if label:
        text = f"{label.rstrip(': ').replace(': ', ' – ')}: {text}"
    text = " ".join(text.split())
    if "|" in text:
        text = " ".join("¦" if word == "|" else word for word in text.split())
    return text


def row_text(fields: Iterable[RowField]) -> str:
    return SEPARATOR.join(field_text(*field) for field in fields if field.value.strip() or field.formula)


def split_row(text: str) -> list[RowField]:
    """The fields of a row's text. An unlabelled `Owner: Sam` comes back as a label and a value, as it reads."""
    fields = []
    for part in text.split(SEPARATOR):
        formula = ""
        start = f" {part}".find(" (=")
        if start >= 0 and part.endswith(")"):
            part, formula = part[:start], part[start + 1 : -1]
        label, colon, value = part.partition(": ")
        fields.append(RowField(label, value.strip(), formula) if colon else RowField("", part.strip(), formula))
    return fields


def names_next_value(label: str, value: str, likely: bool) -> bool:
    """Whether, in a row with no headings, one cell's words are the label of the next. A colon settles it."""
    plain = label.removesuffix(":")
    if len(plain) > 100 or ":" in plain or plain != plain.strip() or value.endswith(":"):
        return False
    return any(map(str.isalpha, plain)) and (likely or label.endswith(":"))
