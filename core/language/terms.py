"""English text as words and stems."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

STOP_WORDS = frozenset(
    """
    a about again also am an and any are as at be because been being but by can could did do does doing done for from
    had has have having he her here hers him his how i if in into is it its just me might much must my of on onto or our
    ours please s shall she should so some such t than that the their theirs them then there these they this those to
    too us very was we were what when where which while who whom whose why will with would you your yours d ll m re ve
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+")
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_CAMEL_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


def words(text: str) -> list[str]:
    """Lower-case words and numbers without accents. `unitPrice` and `unit_price` are two words; 1,200 is 1200."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    found = _WORD.findall(_CAMEL_HUMP.sub(" ", text).lower())
    return [word.replace(",", "") if _THOUSANDS.fullmatch(word) else word for word in found if word]


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    if not word.isalpha() or len(word) > 40:
        return word
    # A stemmer keeps state, so threads cannot share one. British -ise and American -ize get the same stem.
    spelt = re.sub(r"(?<=\w{3})is(e[sdr]?|ing|ations?)$", r"iz\1", word)
    return str(snowballstemmer.stemmer("english").stemWord(spelt))


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order, with repeats."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]
