"""English text as words, stems and sentences."""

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
_BREAK = re.compile(r"[.!?]+[\"'”’)\]]*\s+(?=[\"'“‘(\[]?[^\W_a-z])|[。！？]|\s*\n\s*")
_NO_STOP = re.compile(
    r"(?:\b(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Rev|Gen|Fig|approx|ca?|cf|ext|incl|excl|ref|vs?|pp?|e\.g|i\.e)"
    r"|^\d{1,2}(?:\.\d+)*)$"
)
_LIST_ITEM = re.compile(r"[-*•#|>]|\w{1,2}[.)]\s")
_FULL_STOP_AT_LINE_END = re.compile(r"\w[.?]$|[a-z][.?] [A-Z][a-z]", re.MULTILINE)
WRAPPED_LINE = 55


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


def sentences(text: str) -> list[str]:
    """Sentences, headings and list items, each word for word as in the text."""
    return [text[start:end] for start, end in sentence_bounds(text)]


def sentence_bounds(text: str) -> list[tuple[int, int]]:
    bounds, start = [], 0
    for gap in _BREAK.finditer(text):
        if _ends_sentence(text, start, gap):
            bounds.append((start, gap.end()))
            start = gap.end()
    bounds.append((start, len(text)))
    trimmed = [(end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())) for start, end in bounds]
    return [(start, end) for start, end in trimmed if start < end]


def _ends_sentence(text: str, start: int, gap: re.Match[str]) -> bool:
    if gap.group().count("\n") > 1:
        return True
    if gap.group()[0] == ".":
        return not _NO_STOP.search(text[max(start, gap.start() - 12) : gap.start()])
    if not gap.group().isspace():
        return True
    following = text[gap.end() : gap.end() + 4]
    line = text[text.rfind("\n", 0, gap.start()) + 1 : gap.start()]
    if _LIST_ITEM.match(following) or "|" in line or line.endswith((".", "!", "?", ":")):
        return True
    # PDFs and emails wrap their lines in mid-sentence.
    last_word = line.rpartition(" ")[2]
    unfinished = last_word in STOP_WORDS
    runs_on = len(line) >= WRAPPED_LINE and (following[:1].islower() or following[:1].isdigit())
    jotted = line.lstrip()[:1].islower() and not _FULL_STOP_AT_LINE_END.search(text, gap.end(), gap.end() + 600)
    return not (line.endswith(",") or ((unfinished or runs_on) and not jotted))
