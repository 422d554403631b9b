"""Where sentences end."""

import re

from core.language.terms import STOP_WORDS

# A run of stops or of spaces is tried from its start only. Trying from each character would take quadratic time.
_BREAK = re.compile(
    r"(?<![.!?])[.!?]+[\"'”’)\]]*\s+(?=[\"'“‘(\[]?[^\W_a-z])|(?P<before_lower_case>(?<![.!?])[.!?] +(?=[a-z]))"
    r"|[。！？]|(?<!\s)\s*\n\s*"
)
_NO_STOP = re.compile(
    r"(?:\b(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Rev|Gen|Fig|approx|ca?|cf|ext|incl|excl|ref|vs?|pp?|e\.g|i\.e)"
    r"|^\d{1,2}(?:\.\d+)*)$"
)
_LIST_ITEM = re.compile(r"[-*•#|>]|\w{1,2}[.)]\s")
_FULL_STOP_AT_LINE_END = re.compile(r"\w[.?]$|[a-z][.?] [A-Z][a-z]", re.MULTILINE)
_PLAIN_WORD = re.compile(r"(?<!\S)(?:(?=\S*[aeiouy])[a-z][a-z'’-]+|[£$€]?\d[\d,.]*%?)$")
_OPENS_IN_LOWER_CASE = re.compile(r"\W*[a-z]")
WRAPPED_LINE = 55
LONGEST_ABBREVIATION = 4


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
    if gap.group()[0] == "." and _NO_STOP.search(text[max(start, gap.start() - 12) : gap.start()]):
        return False
    if gap["before_lower_case"]:
        return _ends_before_lower_case(text, start, gap.start())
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


def _ends_before_lower_case(text: str, start: int, stop: int) -> bool:
    """With no capital to go by, the word before the stop must be no abbreviation: not "Ltd.", "a.m." or "hrs."."""
    ending = text[max(start, stop - 30) : stop]
    # A sentence of one word has its capital anyway: "Dunno. ask noor".
    if not (word := _PLAIN_WORD.search(ending.lower() if ending[1:].islower() and " " not in ending else ending)):
        return False
    if text[stop] != "." or len(word[0]) > LONGEST_ABBREVIATION or word[0] in STOP_WORDS or not word[0].isalpha():
        return True
    # A short word may be either. Somebody who gave this sentence a capital would have given the next one too.
    return bool(_OPENS_IN_LOWER_CASE.match(text, start, start + 8))
