"""The package as a Word document."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from django.utils.text import Truncator
from docx.shared import Cm, Pt

from core.evidence.citations import Citation
from core.evidence.trust import Label
from offboarding.exports.drawing import drawing_of
from offboarding.exports.front_matter import HOW_TO_READ, particulars, remarks
from offboarding.exports.markdown import LONGEST_QUOTE
from offboarding.exports.word_parts import (
    ACCENT,
    INDENT,
    MUTED,
    TEXT_WIDTH,
    TRUST_COLOURS,
    bookmark,
    element,
    printable,
    ruled_table,
    run,
    styled_document,
)
from offboarding.package.content import Part
from offboarding.package.layout import Chapter, Group, Layout, Statement, Topic

NewParagraph = Callable[[str], Any]


def write(layout: Layout) -> bytes:
    document = styled_document(layout.title)
    _cover(document, layout)
    for position, section in enumerate(layout.sections):
        _heading(document, section.heading, 1, section.anchor).paragraph_format.page_break_before = position == 0
        for chapter in section.chapters:
            _chapter(document, chapter, layout)
    if layout.sources:
        _heading(document, "Sources", 1, "sources").paragraph_format.page_break_before = True
    for citation in layout.sources:
        _source(document, citation)
    document.save(saved := BytesIO())
    return saved.getvalue()


def _cover(document: Any, layout: Layout) -> None:
    document.add_paragraph(printable(layout.title), "Title")
    document.add_paragraph(particulars(layout), "Subtitle")
    document.add_paragraph(HOW_TO_READ).paragraph_format.space_after = Pt(24)
    for section in layout.sections:
        line = document.add_paragraph(style="Contents")
        line.paragraph_format.space_before = Pt(7)
        run(line, section.heading, colour=ACCENT, link_to=section.anchor).bold = True
        for chapter in (chapter for chapter in section.chapters if chapter.heading):
            line = document.add_paragraph(style="Contents")
            line.paragraph_format.left_indent = INDENT
            run(line, chapter.heading, link_to=chapter.part)


def _heading(document: Any, text: str, level: int, anchor: str) -> Any:
    paragraph = document.add_heading(printable(text), level)
    bookmark(paragraph, anchor)
    return paragraph


def _chapter(document: Any, chapter: Chapter, layout: Layout) -> None:
    if chapter.heading:
        _heading(document, chapter.heading, 2, chapter.part)
    if chapter.part == Part.FILES and (drawing := drawing_of(layout.revision.content.flows)):
        shape = document.add_picture(BytesIO(drawing.png), width=Cm(drawing.centimetres))
        shape._inline.docPr.set("descr", "Which file feeds which. The text below says the same.")
    for topic in chapter.topics:
        if topic.heading:
            _heading(document, topic.heading, 3, topic.anchor)
        if topic.columns:
            _grid(document, topic)
            continue
        if chapter.in_columns:
            _table(document, topic)
            continue
        has_steps = any(group.step for group in topic.groups)
        for group in topic.groups:
            _group(document, group, indented=has_steps)


def _table(document: Any, topic: Topic) -> None:
    table = ruled_table(document, [Cm(4.6), Cm(12)])
    for group in topic.groups:
        row = table.add_row()
        row._tr.get_or_add_trPr().append(element("w:cantSplit"))
        title, body = row.cells
        run(title.paragraphs[0], group.title).bold = True
        for statement in group.statements:
            _statement(lambda style, body=body: body.add_paragraph(style=style), statement)  # type: ignore[misc]
        body._tc.remove(body.paragraphs[0]._p)
        title.paragraphs[0].paragraph_format.space_before = body.paragraphs[0].paragraph_format.space_before = Pt(4)


def _grid(document: Any, topic: Topic) -> None:
    statements = [statement for group in topic.groups for statement in group.statements]
    rows = [["Name", *topic.columns], *([s.entry.title, *(value for _, value in s.entry.cells)] for s in statements)]
    lengths = [*(min(max(map(len, column)), 40) + 4 for column in zip(*rows, strict=True)), 22]
    table = ruled_table(document, [Cm(TEXT_WIDTH.cm * length / sum(lengths)) for length in lengths])
    for statement, values in zip([None, *statements], rows, strict=True):
        *paragraphs, last = (cell.paragraphs[0] for cell in table.add_row().cells)
        for paragraph, value in zip(paragraphs, values, strict=True):
            run(paragraph, value, size=7.5).bold = statement is None
            paragraph.paragraph_format.space_before = last.paragraph_format.space_before = Pt(3)
        if statement:
            bookmark(last, statement.anchor)
            _support(last, statement.entry.label, statement.trust, statement.citations)
    table.rows[0]._tr.get_or_add_trPr().append(element("w:tblHeader"))


def _group(document: Any, group: Group, *, indented: bool) -> None:
    def new_paragraph(style: str) -> Any:
        paragraph = document.add_paragraph(style=style)
        paragraph.paragraph_format.left_indent = INDENT if indented else None
        return paragraph

    def numbered(style: str) -> Any:
        paragraph = document.add_paragraph(style="Step")
        run(paragraph, f"{group.step}.\t", colour=ACCENT).bold = True
        if group.title:
            run(paragraph, f"{group.title}. ").bold = True
        return paragraph

    if group.title and not group.step:
        run(new_paragraph("Entry Title"), group.title)
    for statement in group.statements:
        _statement(new_paragraph, statement, numbered if statement.step else new_paragraph)


def _statement(new_paragraph: NewParagraph, statement: Statement, own_paragraph: NewParagraph | None = None) -> None:
    entry = statement.entry
    if entry.context:
        run(paragraph := new_paragraph("Context"), entry.context.text)
        _support(paragraph, entry.context.label, Label(entry.context.label).label, statement.context_citations)
    bookmark(paragraph := (own_paragraph or new_paragraph)("Normal"), statement.anchor)
    run(paragraph, f"“{entry.text}”" if entry.speaker else entry.text)
    for link in statement.links:
        run(paragraph, " " * bool(paragraph.text) + "See " * (link is statement.links[0]))
        run(paragraph, link.text, colour=ACCENT, link_to=link.anchor).italic = True
        run(paragraph, statement.stop_after_links if link is statement.links[-1] else ";")
    _support(
        paragraph,
        "" if statement.is_signpost else entry.label,
        " · ".join([statement.trust, *remarks(statement)]),
        statement.citations,
    )
    if entry.advice:
        run(paragraph := new_paragraph("Normal"), entry.advice)
        _support(paragraph, Label.ASSUMED, Label.ASSUMED.label, statement.citations)


def _support(paragraph: Any, label: str, words: str, citations: list[Citation]) -> None:
    run(
        paragraph,
        "  " * bool(paragraph.text) + words.replace(" ", "\N{NO-BREAK SPACE}", 3),
        colour=TRUST_COLOURS.get(label, MUTED),
        size=8,
    )
    for citation in citations:
        run(
            paragraph,
            f"\N{NO-BREAK SPACE}[{citation.number}]",
            colour=ACCENT,
            size=8,
            link_to=f"source-{citation.number}",
        )


def _source(document: Any, citation: Citation) -> None:
    bookmark(paragraph := document.add_paragraph(style="Source"), f"source-{citation.number}")
    evidence = citation.evidence
    run(paragraph, f"[{citation.number}]\t{evidence.file}, {evidence.locator}").bold = True
    run(paragraph, f"  “{Truncator(evidence.quote).chars(LONGEST_QUOTE)}”")
