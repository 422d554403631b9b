"""The package as Markdown. People's text is escaped, so that it can never become a link, an image or a heading."""

import re
from collections.abc import Iterator

from django.utils.text import Truncator, slugify

from core.evidence.citations import Citation
from core.evidence.trust import Label
from core.language.quotes import squeeze
from offboarding.exports.front_matter import HOW_TO_READ, particulars, remarks
from offboarding.package.layout import Chapter, Group, Layout, Statement, Topic

SPECIAL = re.compile(
    r"[\\`*\[\]<>~|]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )"
)
LONGEST_QUOTE = 400


def plain(text: str) -> str:
    return SPECIAL.sub(lambda match: f"\\{match[0]}", squeeze(text))


def write(layout: Layout) -> bytes:
    blocks = [f"# {plain(layout.title)}", f"{particulars(layout)} {HOW_TO_READ}", "\n".join(_contents(layout))]
    for section in layout.sections:
        blocks.append(f"## {section.heading}")
        blocks += [block for chapter in section.chapters for block in _chapter(chapter)]
    if layout.sources:
        blocks += ["## Sources", "\n".join(map(_source, layout.sources))]
    return ("\n\n".join(blocks) + "\n").encode()


def _contents(layout: Layout) -> Iterator[str]:
    for section in layout.sections:
        yield f"- [{section.heading}](#{_anchor(section.heading)})"
        yield from (f"  - [{each.heading}](#{_anchor(each.heading)})" for each in section.chapters if each.heading)


def _anchor(heading: str) -> str:
    return "-".join(slugify(word) for word in heading.split())


def _chapter(chapter: Chapter) -> Iterator[str]:
    if chapter.heading:
        yield f"### {chapter.heading}"
    for topic in chapter.topics:
        if topic.heading:
            yield f"#### {plain(topic.heading)}"
        if chapter.part in ("abstract", "job"):
            yield from (line for group in topic.groups for each in group.statements for line in _lines(each))
            continue
        if topic.columns:
            yield "\n".join(_table(topic))
            continue
        steps = [position for position, group in enumerate(topic.groups) if group.step] or [0]
        is_between_steps = [steps[0] < n < steps[-1] and not group.step for n, group in enumerate(topic.groups)]
        yield "\n".join(map(_item, topic.groups, is_between_steps))


def _table(topic: Topic) -> Iterator[str]:
    rows = [["Name", *map(plain, topic.columns), "Source"], ["---"] * (len(topic.columns) + 2)]
    for each in (statement for group in topic.groups for statement in group.statements):
        values = [plain(value) for value in (each.entry.title, *(value for _, value in each.entry.cells))]
        rows.append([*values, _support([each.trust, *remarks(each)], each.citations)])
    return (f"| {' | '.join(row)} |" for row in rows)


def _item(group: Group, is_nested: bool) -> str:
    indent = "    " * is_nested
    lines = [line for statement in group.statements for line in _lines(statement)]
    mark = f"{group.step}." if group.step else "-"
    if not group.title:
        return "\n".join([f"{indent}{mark} {lines[0]}", *(f"{indent}    - {line}" for line in lines[1:])])
    title = f"{indent}{mark} **{plain(group.title)}**"
    if len(lines) == 1:
        return f"{title}{'' if group.title.endswith('?') else ':'} {lines[0]}"
    return "\n".join([title, *(f"{indent}    - {line}" for line in lines)])


def _lines(statement: Statement) -> Iterator[str]:
    entry = statement.entry
    if entry.context:
        yield f"{plain(entry.context.text)} {_support([Label(entry.context.label).label], statement.context_citations)}"
    text = f"“{plain(entry.text)}”" if entry.speaker else plain(entry.text)
    links = "; ".join(f"*{plain(link.text)}*" for link in statement.links)
    see = f"See {links}{statement.stop_after_links}" if links else ""
    yield " ".join(filter(None, [text, see, _support([statement.trust, *remarks(statement)], statement.citations)]))
    if entry.advice:
        yield f"{plain(entry.advice)} {_support([Label.ASSUMED.label], statement.citations)}"


def _support(labels: list[str], citations: list[Citation]) -> str:
    numbers = f" [{', '.join(str(citation.number) for citation in citations)}]" if citations else ""
    return f"*({plain('; '.join(labels))})*{numbers}"


def _source(citation: Citation) -> str:
    evidence = citation.evidence
    quote = Truncator(evidence.quote).chars(LONGEST_QUOTE)
    return f"{citation.number}. {plain(evidence.file)}, {plain(evidence.locator)}: “{plain(quote)}”"
