"""Sections that have a heading and nothing under it."""

import re
from collections.abc import Iterator

from core.language.composing import file_name, listed, quoted
from core.readers.quoting import quote_block
from core.readers.types import Block, Reading
from offboarding.findings import kinds
from offboarding.findings.types import Finding

PLACEHOLDER = re.compile(
    r"\W*(?:(?:tb[acdw]|todo|to do|wip|x{3,}|coming soon|placeholder|lorem ipsum|(?:still )?to (?:follow|come)"
    r"|fill (?:this )?in"
    r"|(?:section |still )?to be (?:completed|written|added|confirmed|documented|done)"
    r"|not (?:yet )?written|\w+(?: \w+)? to (?:add|write|complete|draft|fill in|supply))\b.{0,60})?\W*|\[[^]]{,80}\]",
    re.IGNORECASE,
)
MARGINS = ("header", "footer", "deleted")


def blank_sections(reading: Reading) -> Iterator[Finding]:
    blocks = [block for block in reading.blocks if block.kind not in MARGINS]
    if reading.kind in ("slides", "notebook"):  # A title over a picture or over code is no blank.
        return
    blanks = [found for n in range(1, len(blocks)) if (found := _blank_at(blocks[n : n + 3]))]
    if not blanks:
        return
    name, titles = file_name(reading.name), listed([quoted(blank[0].text, most=60) for blank in blanks])
    sections, it = ("sections", "them") if len(blanks) > 1 else ("section", "it")
    yield Finding(
        kind=kinds.BLANK_SECTION,
        key=reading.name,
        summary=f"{name} has nothing of substance under {titles}.",
        subject=f"The blank {sections} {titles}",
        value=blanks[0][0].text,
        evidence=[quote_block(reading, block) for blank in blanks for block in blank][:8],
        question=f"{name} leaves the {sections} {titles} blank. What belongs in {it}?",
        other_wordings=[f"What would you have written under {titles} in {name}?"],
        need="steps",
        variant="placeholder" if any(len(blank) > 1 for blank in blanks) else "bare",
        # Many bare headings are more likely an outline, or a misread layout.
        stake=0.71 if len(blanks) <= 3 else 0.45,
    )


def _blank_at(blocks: list[Block]) -> list[Block]:
    heading, *after = blocks
    if heading.kind != "heading":
        return []
    filler = after[:1] if after and after[0].kind != "heading" and PLACEHOLDER.fullmatch(after[0].text) else []
    following = after[len(filler) :][:1]
    if not following or (following[0].kind == "heading" and (filler or following[0].level <= heading.level)):
        return [heading, *filler]
    return []
