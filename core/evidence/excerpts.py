"""Successors never read an interview or an edit. They read excerpts, cut to what a published revision holds."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from core.evidence import Evidence
from core.language.quotes import Span, squeeze, unsqueezed
from core.models import Audience, Passage, State, Workspace
from core.search.indexing import index_passages
from core.search.models import IndexEntry

_CLOSING = re.compile(r"[^\w\s]*")
_ALIKE = ("workspace_id", "origin", "file", "ordinal", "locator", "kind", "author", "speaker_id", "dated", "corrects")


class Excerpt(NamedTuple):
    whole: Passage
    question: str
    text: str


def excerpt_of(whole: Passage, question: str, quotes: Iterable[Evidence]) -> Excerpt:
    """The quoted words in the order spoken, with nothing between them but their own punctuation."""
    squeezed, spans = squeeze(whole.text), list[Span]()
    for start, end in sorted((quote.start, quote.end) for quote in quotes):
        closing = _CLOSING.match(squeezed, end)
        end = closing.end() if closing else end
        if spans and not any(character.isalnum() for character in squeezed[spans[-1][1] : start]):
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]))
        else:
            spans.append((start, end))
    pieces = (whole.text[slice(*unsqueezed(whole.text, span))] for span in spans)
    return Excerpt(whole, question, " … ".join(pieces))


def excerpts_set(workspace: Workspace, wanted: Mapping[Excerpt, State]) -> None:
    """Make these the workspace's excerpts. Any other is withdrawn and emptied."""
    missing = dict(wanted)
    released = workspace.passages.filter(audience=Audience.RELEASED).exclude(state=State.WITHDRAWN)
    for row in released.select_related("excerpt_of"):
        assert row.excerpt_of
        state = missing.pop(Excerpt(row.excerpt_of, row.heading, row.text), None)
        if state is None:
            released.filter(pk=row.pk).update(state=State.WITHDRAWN, **Passage.EMPTIED)
            IndexEntry.objects.filter(pk=row.pk).delete()
        elif state != row.state:
            released.filter(pk=row.pk).update(state=state)
    if missing:
        index_passages(workspace, Passage.objects.bulk_create(_row(*each) for each in missing.items()))


def _row(excerpt: Excerpt, state: State) -> Passage:
    is_all_of_it = squeeze(excerpt.text) == squeeze(excerpt.whole.text)
    return Passage(
        **{name: getattr(excerpt.whole, name) for name in (*_ALIKE, *("screenshot", "clip") * is_all_of_it)},
        excerpt_of=excerpt.whole,
        heading=excerpt.question,
        search_text=excerpt.question,
        text=excerpt.text,
        audience=Audience.RELEASED,
        state=state,
    )
