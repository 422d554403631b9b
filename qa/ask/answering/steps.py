"""For "how", a section's steps whole, with their code."""

from core.access import Member, visible_passages
from core.models import Passage
from core.search.chunks import Chunk
from qa.ask.answering.asked import Asked
from qa.ask.answering.reading import Statement

LOOKED_AT = 60
STEPS_SHOWN = 1300


def is_for_steps(asked: Asked, statement: Statement) -> bool:
    is_in_a_section = bool(statement.passage.heading) and statement.passage.kind != "row"
    return asked.intent == "steps" and (statement.chunk.has_steps or is_in_a_section)


def section_around(member: Member, chunk: Chunk, room: int) -> tuple[list[Passage], bool]:
    """From the section's start, if the chunk is then reached, and whether the section goes on beyond that."""
    first = chunk.first
    if not first.document_id or first.kind == "row":
        return list(chunk.passages), False
    near = (first.ordinal - LOOKED_AT, first.ordinal + LOOKED_AT)
    around = visible_passages(member).filter(document=first.document_id, ordinal__range=near).defer("embedding")
    passages = list(around.exclude(kind="deleted").order_by("ordinal"))
    start = end = passages.index(first)
    while end < len(passages) and _belongs(passages[end], first):
        end += 1
    # Under no heading, only a list shows where its steps begin.
    while start and _belongs(passages[start - 1], first) and (first.heading or passages[start].kind == "list item"):
        if sum(len(each.text) + 1 for each in passages[start - 1 : passages.index(chunk.passages[-1]) + 1]) > room:
            break
        start -= 1
    section = passages[start:end] or [first]
    kept = section[:1]
    for passage in section[1:]:
        if sum(len(each.text) + 1 for each in [*kept, passage]) > room:
            break
        kept.append(passage)
    return kept, len(kept) < len(section)


def _belongs(passage: Passage, first: Passage) -> bool:
    return passage.heading == first.heading and passage.kind not in ("heading", "header", "footer")
