"""The finished questions as Markdown, with numbered citations."""

import re
from collections.abc import Iterable, Iterator, Sequence

from core.access import Member
from core.evidence import Evidence
from core.evidence.citations import Citations
from core.evidence.sight import Sight
from core.language.composing import listed
from debate.models import Debate
from debate.results import Result, results_of, speakers_of, transcript_of

# Some viewers make a link of any address, unless its colon or first dot is escaped.
MARKUP = re.compile(r"[\\`*_\[\]<>|&~$]|^[#+=-]|(?<=^\d)[.)](?= )|:(?=//)|(?<=www)\.")


def as_markdown(member: Member, debate: Debate, *, transcript: bool = False) -> str:
    speakers = speakers_of(debate.seats.all())
    results = results_of(transcript_of(debate), speakers)
    finished = [result for result in results if result.verdict]
    citations = Citations(Sight(member))
    between = listed([each.name for each in speakers.values()], most=None)
    blocks = [f"# {_text(debate.title)}", f"Between {_text(between)}."]
    if len(finished) < len(results):
        blocks.append(f"Unfinished: {len(finished)} of {len(results)} questions have been answered.")
    if finished:
        blocks.append(_grid(finished))
    for result in finished:
        blocks += _answer(result, citations)
        blocks += _transcript(result, citations) if transcript else []
    if citations.used:
        sources = (f"{each.number}. {_text(each.place)}: “{_text(each.evidence.quote)}”" for each in citations.used)
        blocks += ["## Sources", "\n".join(sources)]
    return "\n\n".join(blocks) + "\n"


def _grid(results: Sequence[Result]) -> str:
    names = [_text(speaker.name) for speaker in results[0].speakers.values()]
    rows = [["Question", *names], ["---"] * (len(names) + 1)]
    rows += [[_text(result.question), *(stance for stance, _ in result.stances)] for result in results]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _answer(result: Result, citations: Citations) -> Iterator[str]:
    yield f"## {result.number}. {_text(result.question)}"
    yield _text(result.verdict.final_answer if result.verdict else "") + _marks(result.evidence, citations)
    lines = [
        f"- **{answer.standing.capitalize()}:** {_text(answer.text)}{f' ({_text(answer.about)})' * bool(answer.about)}"
        f", from {_text(listed([speaker.name for speaker in speakers], most=None))}. {_text(answer.reason)}"
        f"{_marks(answer.citations, citations)}"
        for answer, speakers in result.answers
    ]
    if lines:
        yield "\n".join(lines)


def _transcript(result: Result, citations: Citations) -> Iterator[str]:
    for remark in result.remarks:
        message, text = remark.message, _text(remark.message.text)
        if remark.speaker:
            yield f"**{_text(remark.speaker.name)}**: {text}{_marks(remark.evidence, citations)}"
        else:
            yield f"### {text}" if message.kind == "round" else f"*{text}*"


def _marks(evidence: Iterable[Evidence], citations: Citations) -> str:
    return "".join(f" [{citation.number}]" for citation in citations.number(evidence))


def _text(words: str) -> str:
    return MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
