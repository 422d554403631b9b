"""The package as plain blocks. Markdown, Word and the PDF only give these a look, so they say the same."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from django.utils.text import Truncator

from core.evidence.citations import Citation
from core.evidence.scenes import Screenshot
from core.evidence.trust import Label
from offboarding.package.content import Part
from offboarding.package.layout import Layout
from offboarding.package.outline import Chapter, Group, Statement, Topic

LONGEST_QUOTE = 400


@dataclass(frozen=True)
class Run:
    text: str
    look: Literal["plain", "strong", "label", "mark", "warning", "cite"] = "plain"
    link: str = ""  # The anchor that it leads to.


@dataclass
class Block:
    """A row is a title, in `runs`, beside its `blocks`. An item is a title above them. A note adds to a step."""

    kind: Literal[
        "heading",
        "lead",
        "text",
        "context",
        "step",
        "note",
        "command",
        "screenshot",
        "row",
        "item",
        "picture",
        "source",
    ]
    runs: list[Run] = field(default_factory=list)
    blocks: list["Block"] = field(default_factory=list)
    number: int = 0  # A heading's level, or a step's or a source's number.
    anchors: list[str] = field(default_factory=list)
    screenshot: Screenshot | None = None

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


def blocks_of(layout: Layout) -> Iterator[Block]:
    for section in layout.sections:
        yield Block("heading", [Run(section.heading)], number=1, anchors=[section.anchor])
        yield from (block for chapter in section.chapters for block in _chapter(chapter))
    if layout.sources:
        yield Block("heading", [Run("Sources")], number=1, anchors=["sources"])
    for citation in layout.sources:
        evidence, quote = citation.evidence, Truncator(citation.evidence.quote).chars(LONGEST_QUOTE)
        runs = [
            Run(f"{evidence.file}, {evidence.locator}:", "strong"),
            Run(f" “{quote}”" if evidence.spoken else f" {quote}"),
        ]
        yield Block("source", runs, number=citation.number, anchors=[f"source-{citation.number}"])


def contents_of(layout: Layout) -> Iterator[tuple[int, str, str]]:
    """Each line's level, words and anchor."""
    for section in layout.sections:
        yield 1, section.heading, section.anchor
        for chapter in (chapter for chapter in section.chapters if chapter.heading):
            yield 2, chapter.heading, chapter.part
            yield from ((3, topic.heading, topic.anchor) for topic in chapter.runbooks)


def _chapter(chapter: Chapter) -> Iterator[Block]:
    if chapter.heading:
        yield Block("heading", [Run(chapter.heading)], number=2, anchors=[chapter.part])
    if chapter.part == Part.FILES:
        yield Block("picture")
    for topic in chapter.topics:
        yield from _heading(topic)
        for group in topic.groups:
            yield from _group(group, in_columns=chapter.in_columns or topic.is_of_rows or bool(topic.columns))


def _heading(topic: Topic) -> Iterator[Block]:
    if topic.heading:
        anchors = [topic.anchor, *([topic.head.anchor] if topic.head else [])]
        yield Block("heading", [Run(topic.heading)], number=3, anchors=anchors)
    if topic.head and topic.head.remarks:
        yield Block("context", _support(topic.head))


def _group(group: Group, *, in_columns: bool) -> Iterator[Block]:
    blocks = [block for statement in group.statements for block in _statement(statement, in_a_field=group.is_a_field)]
    title = [Run(group.title, "strong", group.leads_to and f"entry-{group.leads_to}")] if group.title else []
    if group.step:
        blocks = blocks or [Block("text")]
        first = next((block for block in blocks if block.kind == "text"), blocks[0])
        first.kind, first.number = "step", group.step
        first.runs = [*title, *[Run(": " if group.statements[0].entry.text else "")] * bool(title), *first.runs]
        yield from blocks
    elif title:
        head = group.head
        runs, anchors = [*title, *(_support(head) if head else [])], [head.anchor] if head else []
        yield Block("row" if in_columns else "item", runs, blocks, anchors=anchors)
    else:
        yield from blocks


def _statement(statement: Statement, *, in_a_field: bool = False, is_echo: bool = False) -> Iterator[Block]:
    entry = statement.entry
    if statement.lead and not is_echo and (entry.context or in_a_field):
        yield Block("lead", [Run(statement.lead, "strong")])
    if entry.context and not is_echo:
        assumed = [Run(" Assumed", "warning")] * (entry.context.label == Label.ASSUMED)
        yield Block("context", [Run(entry.context.text), *assumed, *_marks(statement.context_citations)])
    is_labelled = statement.lead and not (is_echo or entry.context or in_a_field)
    runs = [Run(f"{statement.lead}: ", "label")] if is_labelled else []
    runs += [Run(statement.words, link=statement.text_leads_to and f"entry-{statement.text_leads_to}")] * bool(
        entry.text
    )
    for position, link in enumerate(links := statement.shown_links):
        stop = statement.stop_after_links if link is links[-1] else ";"
        runs += [Run(" " if position else " See "), Run(link.text, link=link.anchor), Run(stop)]
    number = statement.step if in_a_field else 0
    runs = [Run("Run:")] if entry.command and not entry.text else runs
    anchors = [] if is_echo else [statement.anchor]
    if runs or _support(statement) or not (statement.echo or statement.leads_to):
        yield Block(
            "step" if number else "note" if in_a_field and entry.follows else "text",
            [*runs, *_support(statement)],
            number=number,
            anchors=anchors,
        )
    if entry.command:
        yield Block("command", [Run(entry.command)])
    if statement.screenshot and not is_echo:
        yield Block("screenshot", [Run("The screen at this step")], screenshot=statement.screenshot)
    if entry.advice and not is_echo:
        yield Block("text", [Run(entry.advice), Run(" Assumed", "warning")])
    if statement.echo:
        yield from _statement(statement.echo, is_echo=True)


def _support(statement: Statement) -> list[Run]:
    is_doubtful = statement.flags or statement.entry.label in (Label.ASSUMED, Label.UNKNOWN)
    remarks = [Run(f" {'; '.join(statement.remarks)}", "warning" if is_doubtful else "mark")] * bool(statement.remarks)
    return [*remarks, *_marks(statement.citations)]


def _marks(citations: list[Citation]) -> list[Run]:
    return [Run(f"[{citation.number}]", "cite", f"source-{citation.number}") for citation in citations]
