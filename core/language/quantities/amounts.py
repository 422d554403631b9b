"""Numbers with their scale, currency or unit."""

import re
from math import isfinite

from core.language.quantities.types import Kind, Quantity

CURRENCIES = {
    "£": "GBP",
    "$": "USD",
    "€": "EUR",
    "¥": "JPY",
    "₹": "INR",
    "pound": "GBP",
    "dollar": "USD",
    "euro": "EUR",
}
CODES = "GBP|USD|EUR|CHF|JPY|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|ZAR|CNY"
SCALES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "mn": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9, "trillion": 1e12}
SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
WORDS = {word: n for n, word in enumerate(SMALL.split())} | {word: 10 * n for n, word in enumerate(TENS.split(), 2)}
DURATIONS = {"sec": "second", "min": "minute", "hr": "hour", "h": "hour", "wk": "week", "yr": "year"}
MEASURES = {
    "kilogram": "kg",
    "kilo": "kg",
    "gram": "g",
    "litre": "l",
    "liter": "l",
    "metre": "m",
    "meter": "m",
    "kilometre": "km",
    "kilometer": "km",
    "degree": "°",
    "°c": "°",
    "ton": "tonne",
}
SYMBOLS = "kg|mg|[µu]g|g|km|cm|mm|m|ml|[µu]l|l|lb|oz|kwh|kw|mw|rpm|ppm|psi|bar|[kmgt]b|°f|°|tonne|mile|mph"

DIGITS = (
    r"\d{1,3}(?:[,\u202f\u00a0]\d{3})+(?:\.\d+)?(?!\d)|\d{1,3}(?:\.\d{3})+,\d+|\d+(?:\.\d+|,\d{1,2}(?![\d,]))?|\.\d+"
)
SPELT = rf"(?:{TENS.replace(' ', '|')})[- ](?:{'|'.join(SMALL.split()[1:10])})\b|(?:{'|'.join(WORDS)})\b"
AMOUNT = re.compile(
    rf"""
    (?<![\w.\#]) (?<![A-Za-z]-) (?P<sign>(?<![\d%)])[-−])?
    (?:(?P<before>[£$€¥₹]|(?-i:{CODES}))\ ?)?
    (?:(?P<digits>(?>{DIGITS}))(?!\.\d)|(?P<spelt>{SPELT}))
    (?:(?P<scale>k|(?(before)m|mn)|bn|\ (?:thousand|million|billion|trillion))\b)?
    (?:[\ -]?(?:
        (?P<percent>%|per\ ?cent\b|pct\b)
      | (?P<points>bps?\b|basis\ points?\b)
      | (?P<after>[£€](?!\ ?\d)|(?:(?-i:{CODES})|pounds?|dollars?|euros?)\b)
      | (?P<pence>(?<=\d)p\b|pence\b)
      | (?P<working>(?:working|business)\ days?\b)
      | (?:calendar\ )?(?P<duration>second|minute|hour|day|week|month|year|{"|".join(DURATIONS)})s?\b
      | (?P<measure>{"|".join(MEASURES)}|{SYMBOLS})s?(?!\w)
    )|(?:st|nd|rd|th|x)\b)?
    (?!\w)
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


def parse_number(text: str) -> float | None:
    """The value of a text that is one amount and nothing else: "1,250.50", "1.250,50", "£3k", "2.5%"."""
    found = amounts(text.strip())
    return found[0].value if found and found[0].text == text.strip() else None


def amounts(text: str) -> list[Quantity]:
    found = []
    for match in AMOUNT.finditer(text):
        kind, unit, factor = _sort_of(match)
        if kind == "number" and match[0].lower() == "one":  # Far more often a pronoun than a count.
            continue
        value = _digits(match["digits"]) if match["digits"] else _spelt(match["spelt"])
        value *= factor * SCALES.get((match["scale"] or "").strip().lower(), 1) * (-1 if match["sign"] else 1)
        if isfinite(value):  # Hundreds of digits are a key or a hash.
            found.append(Quantity(kind, match[0], match.start(), match.end(), round(value, 12), unit))
    return found


def _digits(digits: str) -> float:
    if re.search(r",\d{1,2}$|\.\d{3},\d+$", digits):
        return float(digits.replace(".", "").replace(",", "."))
    return float(re.sub(r"[^\d.]", "", digits))


def _spelt(words: str) -> float:
    return sum(WORDS[word] for word in re.split("[- ]", words.lower()))


def _sort_of(match: re.Match[str]) -> tuple[Kind, str, float]:
    """The kind, the unit, and what to multiply the written number by."""
    if currency := match["before"] or match["after"]:
        return "money", CURRENCIES.get(currency.lower().removesuffix("s"), currency), 1
    if match["pence"]:
        return "money", "GBP", 0.01
    if match["percent"] or match["points"]:
        return "percent", "", 0.01 if match["percent"] else 0.0001
    if match["working"]:
        return "duration", "working day", 1
    if unit := (match["duration"] or "").lower():
        return "duration", DURATIONS.get(unit, unit), 1
    if unit := (match["measure"] or "").lower():
        return "measure", MEASURES.get(unit, unit), 1
    return "number", "", 1
