"""A statement as an answer. It only quotes and arranges: the short answer, then the words that carry it."""

from collections.abc import Iterable
from textwrap import dedent

from core.access import Member
from core.evidence import Evidence, cite
from core.evidence.corrections import Corrections
from core.language.composing import file_name, shortened
from core.language.quotes import squeeze
from core.models import Passage
from core.readers.locators import parse_span, span_locator
from core.search.chunks import Chunk, Part
from qa.ask.answering.asked import Asked
from qa.ask.answering.offers import Offer, in_quotes, speaker_of
from qa.ask.answering.reading import Statement
from qa.ask.answering.steps import STEPS_SHOWN, is_for_steps, section_around
from qa.ask.answering.types import MAX_ANSWER, MAX_STEPS, Answer, Form, Outcome

LONGEST_SHORT_ANSWER = 90
SHORT_REPLY = 320
PASSAGE_SHOWN = 780
SURE_OF_THE_SPAN = -2.5


def offer_of(member: Member, asked: Asked, statement: Statement, corrections: Corrections) -> Offer:
    chunk, passage, value = statement.chunk, statement.passage, _short_answer(asked, statement)
    in_short = ""
    if passage.is_spoken:
        answer = _reply(statement, value)
    elif is_for_steps(asked, statement):
        answer = _steps(member, chunk, corrections)
    else:
        lead = f"{value}\n" if value else ""
        if passage.author and passage.file.lower().endswith((".eml", ".msg")):
            lead += f"In an email from {passage.author}: "
        words = chunk.words(*statement.extent)
        if statement.signs["has_purpose"] > 0.5:
            lead += f"{shortened(file_name(passage.file), 60)} opens: "
        shown = _as_shown(passage, words, MAX_ANSWER - len(lead), value)
        in_short = lead + _as_shown(passage, statement.text, MAX_ANSWER - len(lead), value)
        parts = sorted(chunk.parts(*statement.extent), key=lambda part: part[0] != passage)
        answer = Answer(outcome=Outcome.ANSWERED, text=lead + shown, evidence=cited(parts))
    said = statement.span.text if statement.span else ""
    quoted = chunk.text[statement.start : statement.end]
    return Offer(answer, statement.sureness, passage, statement.text, said, quoted, in_short)


def nearest_words(asked: Asked, chunk: Chunk, statement: Statement | None) -> list[Evidence]:
    """One quote that stands for the chunk: as much as can be shown of the passage that is most to the point."""
    bounds = [(statement.start, statement.end)] if statement else chunk.statements
    start, end = max(
        bounds, key=lambda each: asked.coverage(chunk.text[each[0] : each[1]]), default=(0, len(chunk.text))
    )
    quotes = []
    for passage, first, last in chunk.parts(start, end)[:1]:
        first = 0 if last <= PASSAGE_SHOWN else first
        cut = (
            len(passage.text)
            if len(passage.text) - first <= PASSAGE_SHOWN
            else passage.text.rfind(" ", first, first + PASSAGE_SHOWN)
        )
        quotes = cited([(passage, first, cut if cut > first else last)])
    return quotes


def cited(parts: Iterable[Part]) -> list[Evidence]:
    found = (cite(passage, passage.text[start:end], _lines(passage, start, end)) for passage, start, end in parts)
    return list(filter(None, found))


def _as_shown(passage: Passage, words: str, room: int, around: str) -> str:
    """Rows, lists and code keep their lines."""
    if passage.kind == "code" and len(words) < room - 10:
        return f"\n```\n{dedent(words)}\n```".removeprefix("\n" * (room == MAX_ANSWER or bool(around)))
    keeps_lines = passage.kind == "row" or (passage.kind == "list item" and "\n" in words and len(words) <= room)
    return shortened(words, room) if keeps_lines else in_quotes(words, room, around)


def _short_answer(asked: Asked, statement: Statement) -> str:
    span = statement.span
    if (
        not span
        or span.margin < SURE_OF_THE_SPAN
        or asked.wants("steps", "yes_no", "reason", "purpose", "formula") > 0.5
    ):
        return ""
    value = squeeze(span.text).strip(" ,;:.|")
    is_balanced = value.count("(") == value.count(")") and value.count('"') % 2 == 0
    if not (is_balanced and 0 < len(value) <= min(LONGEST_SHORT_ANSWER, 0.6 * len(statement.text))):
        return ""
    return value[0].upper() + value[1:] if value.split()[0].isalpha() else value


def _reply(statement: Statement, value: str) -> Answer:
    words, lead = statement.passage, speaker_of(statement.passage)
    if len(words.text) + len(lead) > MAX_ANSWER - 2 and value:
        start, end = statement.extent
        text = f"{value}\n{lead}{in_quotes(words.text[start:end], MAX_ANSWER - len(lead + value) - 1, value)}"
        return Answer(outcome=Outcome.ANSWERED, text=text, evidence=cited([(words, start, end)]))
    evidence = cited([(words, 0, len(words.text))])
    if len(words.text) <= SHORT_REPLY and "\n" not in words.text:
        lead = f"{value}\n{lead}" if value else lead
        return Answer(outcome=Outcome.ANSWERED, text=lead + in_quotes(words.text, MAX_ANSWER), evidence=evidence)
    text = f"{lead.rstrip()}\n{words.text}"
    return Answer(outcome=Outcome.ANSWERED, text=_cut(text, words.file), evidence=evidence, form=Form.STEPS)


def _steps(member: Member, chunk: Chunk, corrections: Corrections) -> Answer:
    section, goes_on = section_around(member, chunk, STEPS_SHOWN)
    source, heading = shortened(file_name(chunk.first.file), 60), shortened(chunk.first.heading, 60)
    lines = [f"{source}, under “{heading}”:" if heading else f"{source}:"]
    for passage in section:
        text = corrections.as_corrected(passage)
        lines.append(f"```\n{text}\n```" if passage.kind == "code" else text)
    evidence = cited((passage, 0, len(passage.text)) for passage in corrections.ahead_of(section))
    text = _cut("\n".join(lines), source, goes_on=goes_on)
    return Answer(outcome=Outcome.ANSWERED, text=text, evidence=evidence, form=Form.STEPS)


def _cut(text: str, source: str, *, goes_on: bool = False) -> str:
    return cut_to_fit(text, f"\nThere is more: it goes on in {shortened(source, 60)}.", goes_on=goes_on)


def cut_to_fit(text: str, more: str, *, goes_on: bool = False) -> str:
    """`more` ends whatever is cut or goes on. A code block that is cut is closed."""
    if len(text) > MAX_STEPS - len(more) * goes_on:
        text = shortened(text, MAX_STEPS - len(more) - 4)
        return text + "\n```" * (text.count("```") % 2) + more
    return text + more * goes_on


def _lines(passage: Passage, start: int, end: int) -> str:
    """The quote's own lines, where its passage is a run of lines."""
    span = parse_span(passage.locator)
    if not span or span[1] != "line" or passage.text.count("\n") != span[3] - span[2]:
        return ""
    first = span[2] + passage.text.count("\n", 0, start)
    return span_locator("line", first, first + passage.text.count("\n", start, end), span[0])
