"""Show a number as a spreadsheet's format code does: 0.075 with `0.0%` is 7.5%."""

import math
import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from core.language.calendar_names import MONTHS, WEEKDAYS
from core.readers.grid import EPOCH

# Codes 14 and 22 follow the reader's own locale, so they are shown in the one order that nobody misreads.
BUILT_IN = {
    0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)",
    7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)", 9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?",
    13: "# ??/??", 14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "yyyy-mm-dd h:mm", 37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)",
    39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)", 41: "#,##0;(#,##0);-", 42: "$#,##0;($#,##0);-",
    43: "#,##0.00;(#,##0.00);-", 44: "$#,##0.00;($#,##0.00);-", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0",
    48: "##0.0E+0", 49: "@", 32: "h:mm", 33: "h:mm:ss",
    **dict.fromkeys([*range(27, 32), 34, 35, 36, *range(50, 59)], "yyyy-mm-dd"),
}  # fmt: skip
LAST_SERIAL = 2_958_465

_TOKEN = re.compile(r'"[^"]*"?|\\.|[_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.', re.I | re.S)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
_MONTHS = [name.title() for name in MONTHS]
_DAYS = [name.title() for name in WEEKDAYS]


class _Token(NamedTuple):
    """`role` is "literal", "digit", "date", "general", "exponent", or the mark itself for . , % and /."""

    role: str
    text: str


class _Section(NamedTuple):
    tokens: list[_Token]
    roles: frozenset[str]
    condition: tuple[str, float] | None


def general(value: float, whole: bool = False) -> str:
    """A number with no format. A long one is cut to ten digits, unless it is wanted `whole`, as it was typed."""
    if not math.isfinite(value):
        return "#NUM!"
    if value == int(value) and abs(value) < 1e21:
        return str(int(value))
    text = f"{value:.15g}"
    if len(text) > 14 and not whole:
        text = f"{value:.{max(10, len(str(int(abs(value)))) + 2)}g}" if abs(value) < 1e13 else text
    return f"{Decimal(text):f}" if "e-0" in text else text


@lru_cache(maxsize=4096)
def is_date_format(code: str) -> bool:
    return "date" in _sections(code)[0].roles


@lru_cache(maxsize=4096)
def shows_a_day(code: str) -> bool:
    """Whether a date format shows any part of the calendar, and not only a time or a duration."""
    parts = [token.text for token in _sections(code)[0].tokens if token.role == "date"]
    letters = {part.strip("[")[0] for part in parts}
    return bool(letters & {"y", "d"}) or any(part.startswith("mmm") for part in parts) or parts in (["m"], ["mm"])


def display(value: float, code: str) -> str:
    if code == "General" or not math.isfinite(value):
        return general(value)
    section, signed = _choose(_sections(code), value)
    if "date" in section.roles:
        # A date formula over blank cells gives 0, which is no day at all.
        no_day = value == 0 and any(token.role == "date" and token.text[0] in "yd" for token in section.tokens)
        return _date(value, section.tokens) if 0 <= value <= LAST_SERIAL and not no_day else general(value)
    text = " ".join(_number(abs(value), section).split())
    if not text:
        # A format that hides a value must not hide it from an audit.
        return general(value)
    return f"-{text}" if signed and value < 0 and re.search("[1-9]", text) else text


@lru_cache(maxsize=4096)
def _sections(code: str) -> list[_Section]:
    groups: list[list[str]] = [[]]
    for word in _TOKEN.findall(code):
        if word == ";":
            groups.append([])
        else:
            groups[-1].append(word)
    sections: list[_Section] = []
    for words in groups[:3]:
        tokens = [token for word in words if (token := _token(word)).text]
        conditions = [(match[1], float(match[2])) for word in words if (match := _CONDITION.fullmatch(word))]
        if "@" not in words or not sections:
            sections.append(_Section(tokens, frozenset(t.role for t in tokens), conditions[0] if conditions else None))
    return sections


def _token(word: str) -> _Token:
    lower = word.lower()
    if word[0] in '"\\':
        return _Token("literal", word[1:].removesuffix('"') if word[0] == '"' else word[1:])
    if word[0] in "_*":
        return _Token("literal", "")
    if re.fullmatch(r"\[(h+|m+|s+)\]|am/pm|a/p|y+|m+|d+|h+|s+", lower):
        return _Token("date", lower)
    if word[0] == "[":
        return _Token("literal", word[2:-1].partition("-")[0] if word.startswith("[$") else "")
    if lower in ("general", "@"):
        return _Token("general", word)
    if lower in ("e+", "e-"):
        return _Token("exponent", word)
    return _Token("digit" if word in "0#?" else word if word in ".,%/" else "literal", word)


def _choose(sections: list[_Section], value: float) -> tuple[_Section, bool]:
    """The section for a value, and whether a minus sign still has to be added."""
    if any(section.condition for section in sections):
        fitting = (s for s in sections if not s.condition or _TESTS[s.condition[0]](value, s.condition[1]))
        section = next(fitting, sections[-1])
        return section, not any(token.text in "-(" for token in section.tokens[:2])
    if value < 0 and len(sections) > 1:
        return sections[1], False
    return sections[2 if value == 0 and len(sections) > 2 else 0], True


def _number(value: float, section: _Section) -> str:
    tokens = section.tokens
    if "general" in section.roles or "digit" not in section.roles:
        return "".join(general(value) if token.role == "general" else token.text for token in tokens)
    roles = [token.role for token in tokens]
    if "/" in roles and "." not in roles and any(token.text == "?" for token in tokens):
        return _fraction(value, "".join(token.text for token in tokens))
    amount = Decimal(f"{value:.15g}").scaleb(2 * roles.count("%"))
    if "exponent" in roles:
        split = roles.index("exponent")
        power = amount.adjusted() if amount else 0
        power -= power % max(1, roles[: roles.index(".") if "." in roles else split].count("digit"))
        return f"{_digits(amount.scaleb(-power), tokens[:split])}E{power:+0{roles[split:].count('digit') + 1}d}"
    return _digits(amount, tokens)


def _digits(amount: Decimal, tokens: list[_Token]) -> str:
    places = [index for index, token in enumerate(tokens) if token.role == "digit"] or [0]
    point = next((index for index, token in enumerate(tokens) if token.role == "."), len(tokens))
    commas = [index for index, token in enumerate(tokens) if token.role == "," and index > places[0]]
    decimals = [tokens[index].text for index in places if index > point]
    # A comma that ends the whole part or the decimals divides by a thousand.
    last_whole = max((index for index in places if index < point), default=-1)
    thousands = sum(index > places[-1] or last_whole < index < point for index in commas)
    amount = amount.scaleb(-3 * thousands).quantize(Decimal(1).scaleb(-len(decimals)), context=_ROUNDING)
    whole, _, part = f"{amount:f}".partition(".")
    part = part.rstrip("0").ljust(len("".join(decimals).rstrip("#?")), "0")
    text = _whole(whole.lstrip("0"), tokens[:point], grouped=len(commas) > thousands)
    remaining = iter(part)
    for token in tokens[point:]:
        if token.role == "digit":
            text += next(remaining, "")
        elif token.role != "," and (token.role != "." or part):
            text += token.text
    return text


def _whole(digits: str, tokens: list[_Token], grouped: bool) -> str:
    """Fill the places before the point from the right. The first place takes whatever is left over."""
    places = [token.text for token in tokens if token.role == "digit"]
    digits = digits.rjust(len("".join(places).lstrip("#?")), "0")
    if grouped and digits:
        pieces = [f"{int(digits):,}"]
    else:
        spare = max(0, len(digits) - len(places))
        pieces = [digits[: spare + 1], *digits[spare + 1 :]]
        pieces = [""] * (len(places) - len(pieces)) + pieces
    remaining = iter(pieces)
    text = "".join(next(remaining, "") if t.role == "digit" else t.text for t in tokens if t.role != ",")
    return text if places else text + digits


def _fraction(value: float, pattern: str) -> str:
    above, _, below = pattern.partition("/")
    whole = int(value) if " " in above.strip() else 0
    if fixed := re.match(r"[1-9]\d*", below):
        numerator, denominator = round((value - whole) * int(fixed[0])), int(fixed[0])
    else:
        nearest = Fraction(value - whole).limit_denominator(10 ** max(1, below.count("?")) - 1)
        numerator, denominator = nearest.numerator, nearest.denominator
    if numerator % denominator == 0:
        return str(whole + numerator // denominator)
    return f"{whole or ''} {numerator}/{denominator}"


def _date(serial: float, tokens: list[_Token]) -> str:
    # Spreadsheets count a 29 February 1900 that never was.
    decimals = sum(token.role == "digit" for token in tokens)
    whole, _, fraction = f"{serial * 86400:.{decimals}f}".partition(".")
    seconds, figures = int(whole), iter(fraction)
    moment = EPOCH + timedelta(seconds=seconds, days=1 <= serial < 60)
    parts = [token.text for token in tokens if token.role == "date"]
    twelve_hour = "am/pm" in parts or "a/p" in parts
    text, seen = "", 0
    for token in tokens:
        if token.role != "date":
            text += next(figures) if token.role == "digit" else token.text if token.role != "general" else ""
            continue
        before, after = parts[seen - 1] if seen else "", parts[seen + 1] if seen + 1 < len(parts) else ""
        seen += 1
        if token.text[0] == "[":
            per_day = {"h": 24, "m": 1440, "s": 86400}[token.text[1]]
            text += str(seconds * per_day // 86400).zfill(len(token.text) - 2)
        elif token.text in ("m", "mm") and (before.strip("[").startswith("h") or after.startswith("s")):
            text += str(moment.minute).zfill(len(token.text))
        else:
            text += _date_part(moment, token.text, twelve_hour)
    return " ".join(text.split())


def _date_part(moment: datetime, code: str, twelve_hour: bool) -> str:
    letter, width = code[0], len(code)
    if letter == "a":
        return "AM" if moment.hour < 12 else "PM"
    if letter == "y":
        return str(moment.year) if width > 2 else str(moment.year)[2:]
    if letter in "md" and width > 2:
        name = _MONTHS[moment.month - 1] if letter == "m" else _DAYS[moment.weekday()]
        return name[:3] if width == 3 else name
    hour = (moment.hour % 12 or 12) if twelve_hour else moment.hour
    return str({"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}[letter]).zfill(min(width, 2))
