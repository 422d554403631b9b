"""The numbers, ids and periods in a text. Embeddings blur them, yet they decide what a question is about."""

import re
from collections import defaultdict

from core.language.calendar_names import MONTH_NUMBERS, MONTHS, SHORT_MONTH, WEEKDAYS
from core.language.terms import words

_MONTH_OF = {word: MONTHS[number - 1] for word, number in MONTH_NUMBERS.items()}
_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}
_SPELT_QUARTER = re.compile(rf"\b({'|'.join(_ORDINALS)})[ -]quarter\b|\bquarter ([1-4])\b", re.IGNORECASE | re.ASCII)
_ISO_DATE = re.compile(r"\b((?:19|20)\d\d)-(0[1-9]|1[0-2])(?:-0?(\d\d?))?\b")
_SHORT_MONTH = re.compile(rf"\b(?:{SHORT_MONTH})\b", re.IGNORECASE | re.ASCII)
_MAY_AS_VERB = re.compile(r"\bmay\b(?! \d)|^May (?=I|we)\b")
_LETTERED = re.compile(r"\b[A-Za-z]{3,} ([A-HJ-Z])\b(?![.'’&-]\w)")

Specifics = dict[str, set[str]]


def specifics(text: str) -> Specifics:
    """Values by kind: year, quarter, month, weekday, number, letter (as in "plan B") and id."""
    text = with_plain_periods(_MAY_AS_VERB.sub("", text))
    found: Specifics = defaultdict(set)
    for word in words(text):
        if classified := _classify(word):
            found[classified[0]].add(classified[1])
    for letter in _LETTERED.findall(text):
        found["letter"].add(letter.lower())
    return dict(found)


def with_plain_periods(text: str) -> str:
    """One spelling for each period: 2024-03-05 is 5 march 2024, and the second quarter is Q2."""
    text = _SPELT_QUARTER.sub(lambda m: f"Q{m[2] or _ORDINALS[m[1].lower()]}", text)
    text = _SHORT_MONTH.sub(lambda m: _MONTH_OF[m[0].lower()], text)
    return _ISO_DATE.sub(lambda m: f"{m[3] or ''} {MONTHS[int(m[2]) - 1]} {m[1]}", text)


def clash(first: Specifics, second: Specifics) -> bool:
    """Whether, for some kind that both name, each has a value that the other lacks."""
    return any(first[kind] - second[kind] and second[kind] - first[kind] for kind in first.keys() & second.keys())


def _classify(word: str) -> tuple[str, str] | None:
    if word in _MONTH_OF:
        return "month", _MONTH_OF[word]
    if word.removesuffix("s") in WEEKDAYS:
        return "weekday", word.removesuffix("s")
    if word.isalpha():
        return None
    if re.fullmatch(r"q[1-4]|h[12]", word):
        return "quarter", word
    if year := re.fullmatch(r"(?:fy)?((?:19|20)\d\d)|fy(\d\d)", word):
        return "year", year[1] or f"20{year[2]}"
    if number := re.fullmatch(r"(\d+(?:\.\d+)?)(?:st|nd|rd|th)?", word):
        return "number", number[1].rstrip("0").rstrip(".") if "." in number[1] else number[1]
    return "id", word
