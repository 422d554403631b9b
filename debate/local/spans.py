"""The edges of a short answer, and whether it is the kind of thing that the question asks for."""

import re

from core.language.quantities import Quantity, quantities
from core.language.terms import STOP_WORDS, stem, terms, words
from debate.comparing import is_nothing
from qa.ask.answering.asked import Asked

AMOUNTS = frozenset({"number", "percent", "money", "duration", "measure"})
MOMENTS = frozenset({"date", "period", "time", "duration"})
CLEARLY = 0.8
CALENDAR_WORDS = re.compile(
    r"\d|day\b|\b(?:week|month|quarter|year|annual|daily|night|morning|noon|centur|after|before|once|when|immediate)",
    re.I,
)
NAME = re.compile(r"[A-Z][\w’'-]+(?: (?:of |de |van )?[A-Z][\w’'-]+)*")
HEDGE = re.compile(r"\b(?:about|around|approximately|roughly|at least|up to|more than|early|late|mid) \Z", re.I)
OVERRUN = re.compile(r"[^()]+?(?=\s*\))|.*?\w{3}(?= ?\. +[\"“]?[A-Z])")
DANGLING = re.compile(r"(?: (?:may|must|shall|should|will|can|is|are|was|were|of|and|the))+$")
PER = re.compile(r" (?:per|a|an|each) (?:[a-z]+)\b")
NEXT_WORD = re.compile(r" ([a-z]{3,}(?:-[a-z]+)*)\b")
OPEN_PHRASE = re.compile(r"\b(?:no|an?|the|your|our|their)(?: (?!(?:of|and|or|to|in) )[\w-]+){1,3}\Z", re.I)
# The prepositions, conjunctions and quantifiers that search does not treat as stop words.
ENDS_A_PHRASE = STOP_WORDS | frozenset(
    words(
        "above across after against all along among around before behind below between during each every except near "
        "off once only out over per since through under unless until upon via within without may cannot never not"
    )
)


def _wants_a_figure(asked: Asked) -> bool:
    return asked.wants("amount", "count", "sum", "average", "time") > CLEARLY


def expected_kinds(asked: Asked) -> frozenset[str]:
    return {"person": frozenset[str](), "time": MOMENTS}.get(asked.intent, AMOUNTS)


def is_plausible(asked: Asked, answer: str) -> bool:
    """An answer says more than its question did, and is a time if a time was asked for, and so on."""
    if set(terms(answer) or words(answer)) <= set(terms(asked.text)) and " or " not in asked.text:
        return False
    if asked.intent == "person":
        return not re.match(r"\W*\d", answer)
    return not _wants_a_figure(asked) or bool(quantities(answer) or CALENDAR_WORDS.search(answer) or is_nothing(answer))


def completed(asked: Asked, text: str, start: int, end: int) -> tuple[int, int]:
    """The reader's span with the rest of its words, date, unit, name or noun phrase, so that it can stand alone."""
    # The reader sometimes starts at one mention of the answer and runs on to the next.
    if overrun := OVERRUN.match(text, start, end):
        end = overrun.end()
    while start > 0 and re.match(r"\w\w|\w[-–]\w", text[start - 1 : start + 2]):
        start -= 1
    if rest := re.match(r"(?:\w|[-–/](?=\w))*", text[end:]):
        end += rest.end() if text[end - 1].isalnum() or text[end - 1] in "-–" else 0
    touched = [found for found in quantities(text) if found.start < end and found.end > start]
    if touched:
        start, end = _around_figures(text, min(start, touched[0].start), end, touched)
    else:
        for name in NAME.finditer(text):
            if name.start() < end and name.end() > start and name[0].split()[0].lower() not in STOP_WORDS:
                start, end = min(start, name.start()), max(end, name.end())
    counted = bool(touched) and touched[-1].end == end
    if counted and touched[-1].kind == "money" and (rate := PER.match(text, end)):
        end = rate.end()
    elif following := re.match(r" ([a-z]{3,}(?:-[a-z]+)*)\b( [a-z]{3,}s\b)?", text[end:]):
        is_unit = counted and touched[-1].kind == "number" and following[1] not in STOP_WORDS
        if is_unit:
            end += following.end(1) if re.fullmatch(r"[a-z]+s", following[1]) else following.end()
        elif not touched:
            end = _phrase_end(asked, text, start, end)
    return _trimmed(text, start, end)


def _around_figures(text: str, start: int, end: int, figures: list[Quantity]) -> tuple[int, int]:
    """With any "about" before them, and without an aside after a comma."""
    has_aside = figures[0].start == start and text.startswith(", ", figures[-1].end)
    hedge = HEDGE.search(text[max(0, start - 16) : start])
    return start - (len(hedge[0]) if hedge else 0), figures[-1].end if has_aside else max(end, figures[-1].end)


def _phrase_end(asked: Asked, text: str, start: int, end: int) -> int:
    """A noun phrase runs from its determiner to a plural, a small word or a verb."""
    is_subject = not re.search(r"\w \Z", text[max(0, start - 2) : start])
    while (following := NEXT_WORD.match(text, end)) and not re.search(r"[^s]s\Z", text[start:end]):
        word, last = following[1], text[start:end].split()[-1]
        if word in ENDS_A_PHRASE or word.endswith(("ed", "ly", "ing")) or (is_subject and asked.intent == "person"):
            break
        # A word in -s is a verb after a subject, and a plural after a verb.
        is_open = OPEN_PHRASE.search(text, max(0, start - 6), end) and last.islower()
        if (is_subject and re.search(r"[^s]s\Z", word)) or not (is_open or _is_asked_for(word, asked)):
            break
        end = following.end()
    return end


def _is_asked_for(word: str, asked: Asked) -> bool:
    """The answer to “Which depot?” is “the Leeds depot”."""
    return word in words(asked.text) and not word.endswith("s") and asked.intent != "person"


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    span = DANGLING.sub("", text[start:end])
    loose = " \n,.;:\"“”'–-"
    return start + len(span) - len(span.lstrip(loose)), start + len(span.rstrip(loose))


def likeliest_span(asked: Asked, sentence: str) -> tuple[int, int] | None:
    """Without the reader: the quantity or name that the question does not already have, or else the sentence's end."""
    given, kinds = set(terms(asked.text)), expected_kinds(asked)
    spans = [(found.start, found.end) for found in quantities(sentence) if found.kind in kinds]
    if asked.intent == "person":
        spans = [name.span() for name in NAME.finditer(sentence) if name.start() or " " in name[0]]
    known = [word.end() for word in re.finditer(r"\w+", sentence) if stem(word[0].lower()) in given]
    if known:
        spans.append((known[-1], len(sentence)))
    return next(((start, end) for start, end in spans if set(terms(sentence[start:end])) - given), None)
