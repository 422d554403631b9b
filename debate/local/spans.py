"""The edges of a short answer, and whether it is the kind of thing that the question asks for."""

import re

from core.language.quantities import quantities
from core.language.terms import STOP_WORDS, stem, terms, words

AMOUNTS = frozenset({"number", "percent", "money", "duration", "measure"})
MOMENTS = frozenset({"date", "period", "time", "duration"})
ASKS_AMOUNT = re.compile(r"\bhow (many|much|long|soon)\b|\bwhat (amount|percentage)\b", re.I)
ASKS_MOMENT = re.compile(r"^(by |until |from )?when\b|\b(what|which) (year|date|day|time)\b", re.I)
ASKS_PERSON = re.compile(r"^(who|whose|\w+ whom)\b", re.I)
CALENDAR_WORDS = re.compile(
    r"\d|day\b|\b(?:week|month|quarter|year|annual|daily|night|morning|noon|centur|after|before|once|when|immediate)",
    re.I,
)
NAME = re.compile(r"[A-Z][\w’'-]+(?: (?:of |de |van )?[A-Z][\w’'-]+)*")
HEDGE = re.compile(r"\b(?:about|around|approximately|roughly|at least|up to|more than|early|late|mid) \Z", re.I)
OVERRUN = re.compile(r"[^()]+?(?=\s*\))|.*?\w{3}(?= ?\. +[\"“]?[A-Z])")
DANGLING = re.compile(r"(?: (?:may|must|shall|should|will|can|is|are|was|were|of|and|the))+$")
PER = re.compile(r" (?:per|a|an|each) (?:[a-z]+)\b")


def expected_kinds(question: str) -> frozenset[str]:
    if ASKS_PERSON.search(question):
        return frozenset()
    return MOMENTS if ASKS_MOMENT.search(question) else AMOUNTS


def is_plausible(question: str, answer: str) -> bool:
    """An answer says more than its question did, and is a time if a time was asked for, and so on."""
    if set(terms(answer) or words(answer)) <= set(terms(question)) and " or " not in question:
        return False
    if ASKS_PERSON.search(question):
        return not re.match(r"\W*\d", answer)
    if ASKS_AMOUNT.search(question) or ASKS_MOMENT.search(question):
        return bool(quantities(answer) or CALENDAR_WORDS.search(answer))
    return True


def completed(question: str, text: str, start: int, end: int) -> tuple[int, int]:
    """The reader's span with the rest of its words, date, unit or name, so that it can stand alone."""
    # The reader sometimes starts at one mention of the answer and runs on to the next.
    if overrun := OVERRUN.match(text, start, end):
        end = overrun.end()
    while start > 0 and re.match(r"\w\w|\w[-–]\w", text[start - 1 : start + 2]):
        start -= 1
    if rest := re.match(r"(?:\w|[-–/](?=\w))*", text[end:]):
        end += rest.end() if text[end - 1].isalnum() or text[end - 1] in "-–" else 0
    touched = [found for found in quantities(text) if found.start < end and found.end > start]
    if touched:
        start, end = min(start, touched[0].start), max(end, touched[-1].end)
        if hedge := HEDGE.search(text[max(0, start - 16) : start]):
            start -= len(hedge[0])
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
        elif not touched and _is_asked_for(following[1], question):
            end += following.end(1)
    return _trimmed(text, start, end)


def _is_asked_for(word: str, question: str) -> bool:
    """The answer to “Which depot?” is “the Leeds depot”. A verb of the question is no part of the answer."""
    return word in words(question) and not word.endswith(("ed", "s")) and not ASKS_PERSON.search(question)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    span = DANGLING.sub("", text[start:end])
    loose = " \n,.;:\"“”'–-"
    return start + len(span) - len(span.lstrip(loose)), start + len(span.rstrip(loose))


def likeliest_span(question: str, sentence: str) -> tuple[int, int] | None:
    """Without the reader: the quantity or name that the question does not already have, or else the sentence's end."""
    asked, kinds = set(terms(question)), expected_kinds(question)
    spans = [(found.start, found.end) for found in quantities(sentence) if found.kind in kinds]
    if ASKS_PERSON.search(question):
        spans = [name.span() for name in NAME.finditer(sentence) if name.start() or " " in name[0]]
    known = [word.end() for word in re.finditer(r"\w+", sentence) if stem(word[0].lower()) in asked]
    if known and not ASKS_AMOUNT.search(question):
        spans.append((known[-1], len(sentence)))
    return next(((start, end) for start, end in spans if set(terms(sentence[start:end])) - asked), None)
