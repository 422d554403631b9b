"""Puts a local answer into words. It only quotes and arranges: the short answer, then the sentence that carries it."""

import re
from pathlib import PurePosixPath

from core.language.composing import shortened
from core.language.quotes import squeeze
from core.readers.rows import RowField
from qa.ask.answering.candidates import Candidate
from qa.ask.answering.formulas import explanation_of
from qa.ask.answering.question import Asked, Sought
from qa.ask.answering.statements import Statement, statements_of

NOT_RECORDED = "That is not recorded in the files or in anyone’s answers."
LONGEST_HEADLINE = 90
SHORT_REPLY = 320

_LEANS_BACK = re.compile(r"^(?:this|that|these|those|it|they|he|she|so|otherwise|then)\b|\b(?:those|these)\b", re.I)
_MISSING = {
    Sought.REASON: "The reason is not recorded.",
    Sought.ORIGIN: "Where it comes from is not recorded.",
    Sought.PERSON: "Who that was is not recorded.",
    Sought.METHOD: "How it is done is not recorded.",
    Sought.FORMULA: "How it is worked out is not recorded.",
    Sought.TIME: "When is not recorded.",
    Sought.DURATION: "How long is not recorded.",
    Sought.AMOUNT: "The figure that you asked for is not recorded.",
    Sought.PLACE: "Where is not recorded.",
}
_HAS_A_SHORT_ANSWER = (Sought.PERSON, Sought.AMOUNT, Sought.DURATION, Sought.TIME, Sought.PLACE, Sought.THING)


def missing_from(asked: Asked) -> str:
    if asked.sought is Sought.REASON and re.search(r"\bcause", asked.text, re.IGNORECASE):
        return "The cause is not recorded."
    if asked.sought is Sought.PERSON and not asked.act:
        return "No person is named for this."
    return _MISSING.get(asked.sought, "What you asked about it is not recorded.")


def source_of(candidate: Candidate) -> str:
    passage = candidate.passage
    return passage.author or passage.file if passage.is_spoken else PurePosixPath(passage.file).name


def quoted_extent(asked: Asked, candidate: Candidate, room: int) -> Statement:
    """The statement, with as much around it as a reader needs to follow it."""
    statement, passage = candidate.statement, candidate.passage
    if passage.is_spoken and (len(passage.text) <= SHORT_REPLY or not candidate.value):
        return Statement(passage, 0, len(passage.text))
    if statement.is_row:
        return statement
    siblings = statements_of(passage)
    start, end, position = statement.start, statement.end, siblings.index(statement)
    if position and _LEANS_BACK.search(statement.text) and end - siblings[position - 1].start <= room:
        start = siblings[position - 1].start
    runs_on = asked.sought is Sought.METHOD or statement.text.endswith(":")
    for following in siblings[position + 1 :] if runs_on else []:
        if following.end - start <= room:
            end = following.end
    return Statement(passage, start, end)


def answer_text(asked: Asked, candidate: Candidate, extent: Statement, room: int) -> str:
    if candidate.field:
        return _row_answer(asked, candidate, candidate.field, room)
    headline = _headline(asked, candidate, extent)
    lead = f"{headline}\n" if headline else ""
    if candidate.passage.is_spoken:
        lead += f"{source_of(candidate)} said: "
    elif candidate.passage.author and candidate.passage.file.lower().endswith((".eml", ".msg")):
        lead += f"In an email from {candidate.passage.author}: "
    return lead + quotation(extent, room - len(lead), around=candidate.value)


def quotation(statement: Statement, room: int, around: str = "") -> str:
    """In quotation marks. If it is too long, the part around these words."""
    if statement.is_row:
        return shortened(_fields_in_words(statement.fields), room)
    text = squeeze(statement.text)
    position = text.find(squeeze(around))
    if len(text) > room - 2 and position + len(around) > room - 40:
        start = min(position - max(0, room - len(around)) // 2, len(text) - room + 4)
        text = "…" + text[text.rfind(" ", 0, max(0, start) + 20) + 1 :]
    return f"“{shortened(text, room - 2)}”"


def brief(candidate: Candidate, room: int) -> str:
    """One source's answer on one line."""
    if candidate.lookup and candidate.field:
        first = candidate.statement.fields[0]
        return shortened(_fields_in_words(list(dict.fromkeys([first, *candidate.lookup.keys, candidate.field]))), room)
    return quotation(candidate.statement, room, around=candidate.value)


def fact_text(asked: Asked, candidate: Candidate, room: int) -> str:
    """What is known, where the rest of the question is not. Of a row, only the fields that were asked about."""
    if not candidate.statement.is_row:
        return quotation(candidate.statement, room)
    fields = candidate.statement.fields
    for field in fields:
        if set(asked.terms) & set(re.findall(r"\d+(?:\.\d+)?|\w+(?=!)", field.formula.lower())):
            name = field.label if len(fields) > 2 else fields[0].value
            explanation = explanation_of(candidate.passage, field)
            return shortened(f"{name or 'The cell'} is {explanation.words if explanation else field.formula}.", room)
    keys = candidate.lookup.keys if candidate.lookup else ()
    return shortened(_fields_in_words(list(dict.fromkeys([fields[0], *keys])) if len(keys) > 1 else fields), room)


def _headline(asked: Asked, candidate: Candidate, extent: Statement) -> str:
    value = squeeze(candidate.value).strip(" ,;:.")
    sure = candidate.span is not None and candidate.span.margin > -2.5 and asked.sought in _HAS_A_SHORT_ANSWER
    balanced = value.count("(") == value.count(")") and value.count('"') % 2 == 0
    if not (sure and balanced and 0 < len(value) <= min(LONGEST_HEADLINE, 0.6 * len(extent.text))):
        return ""
    return value[0].upper() + value[1:] if value.split()[0].isalpha() else value


def _row_answer(asked: Asked, candidate: Candidate, field: RowField, room: int) -> str:
    assert candidate.lookup
    if asked.sought is Sought.FORMULA:
        explanation = explanation_of(candidate.passage, field)
        return shortened(explanation.sentence if explanation else f"{field.label} is {field.formula}.", room)
    fields = candidate.statement.fields
    headline = f"{field.label}: {field.value}" if field.label else field.value
    if len(fields) == 1:
        return shortened(headline, room)
    if candidate.lookup.fit < 0.25 or len(headline) > LONGEST_HEADLINE:
        return shortened(_fields_in_words(list(dict.fromkeys([*candidate.lookup.keys, field, *fields]))), room)
    return shortened(f"{headline}\n{_fields_in_words([other for other in fields if other != field])}", room)


def _fields_in_words(fields: list[RowField]) -> str:
    return " · ".join(f"{field.label}: {field.value or field.formula}".removeprefix(": ") for field in fields)
