"""What python-docx has no words for: styles, bookmarks, links within the document and page numbers."""

import re
from hashlib import sha256
from itertools import count
from typing import Any

from django.utils import timezone
from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_TAB_ALIGNMENT
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

INK, MUTED, ACCENT, WARNING = "1C2224", "5F686B", "0F6B63", "A82A22"
TEXT_WIDTH = Cm(16.6)
INDENT = Cm(0.7)
# Size, colour, bold, and the space before and after, in points.
PARAGRAPHS = {
    "Normal": (10, INK, False, 0, 5),
    "Title": (25, INK, True, 60, 10),
    "Subtitle": (12, MUTED, False, 0, 14),
    "Heading 1": (18, ACCENT, True, 24, 8),
    "Heading 2": (13.5, INK, True, 16, 6),
    "Heading 3": (11.5, ACCENT, True, 12, 4),
    "Entry Title": (10, INK, True, 7, 1),
    "Context": (9, MUTED, False, 0, 3),
    "Step": (10, INK, False, 0, 5),
    "Note": (10, INK, False, 0, 5),
    "Command": (9, INK, False, 0, 6),
    "Contents": (10, INK, False, 0, 3),
    "Source": (8.5, MUTED, False, 0, 2),
    "Footer": (8.5, MUTED, False, 0, 0),
}
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_bookmark_ids = count(1)


def printable(text: str) -> str:
    return NOT_XML.sub(" ", text)


def styled_document(title: str) -> Any:
    document = Document()
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.2)
    for name, look in PARAGRAPHS.items():
        _define(document.styles, name, *look)
    for name in ("Entry Title", "Context"):
        document.styles[name].paragraph_format.keep_with_next = True
    for name, indent in (("Step", INDENT), ("Source", Cm(0.9))):
        shape = document.styles[name].paragraph_format
        shape.left_indent, shape.first_line_indent = indent, -indent
        shape.tab_stops.add_tab_stop(indent)
    document.styles["Note"].paragraph_format.left_indent = INDENT
    command = document.styles["Command"]
    command.font.name = "Courier New"
    command.element.pPr.find(qn("w:spacing")).addprevious(element("w:shd", val="clear", color="auto", fill="F1F0EC"))
    _as_of_today(document)
    document.core_properties.title = printable(title)[:255]
    document.core_properties.author, document.core_properties.comments = "Handover", ""
    _footer(document, title)
    return document


def _as_of_today(document: Any) -> None:
    """python-docx starts from a template of 2013, which Word would open in compatibility mode."""
    properties, settings = document.core_properties, document.settings.element
    properties.created = properties.modified = timezone.now()
    properties.last_modified_by = "Handover"
    for old in settings.xpath("w:compat/*"):
        old.getparent().remove(old)
    mode = {"name": "compatibilityMode", "uri": "http://schemas.microsoft.com/office/word", "val": "15"}
    settings.find(qn("w:compat")).append(element("w:compatSetting", **mode))


def _define(styles: Any, name: str, size: float, colour: str, bold: bool, before: int, after: int) -> None:
    style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    for unwanted in style.element.xpath(".//w:rFonts | .//w:pBdr | .//w:tabs | w:rPr/w:spacing"):
        unwanted.getparent().remove(unwanted)
    font, shape = style.font, style.paragraph_format
    font.name, font.size, font.bold, font.italic = "Arial", Pt(size), bold, False
    font.color.rgb = RGBColor.from_string(colour)
    shape.space_before, shape.space_after, shape.line_spacing = Pt(before), Pt(after), 1.15


def _footer(document: Any, title: str) -> None:
    paragraph = document.sections[0].footer.paragraphs[0]
    paragraph.paragraph_format.tab_stops.add_tab_stop(TEXT_WIDTH, WD_TAB_ALIGNMENT.RIGHT)
    paragraph.add_run(f"{printable(title)}\t")
    paragraph._p.append(element("w:fldSimple", instr="PAGE"))
    paragraph._p[-1].append(paragraph.add_run("1")._r)


def element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def _bookmark_name(anchor: str) -> str:
    return f"_{sha256(anchor.encode()).hexdigest()[:20]}"


def bookmark(paragraph: Any, anchor: str) -> None:
    number = str(next(_bookmark_ids))
    paragraph._p.append(element("w:bookmarkStart", id=number, name=_bookmark_name(anchor)))
    paragraph._p.append(element("w:bookmarkEnd", id=number))


def run(paragraph: Any, text: str, *, colour: str = "", size: float = 0, link_to: str = "") -> Any:
    added = paragraph.add_run(printable(text))
    if colour:
        added.font.color.rgb = RGBColor.from_string(colour)
    if size:
        added.font.size = Pt(size)
    if link_to:
        paragraph._p.append(element("w:hyperlink", anchor=_bookmark_name(link_to)))
        paragraph._p[-1].append(added._r)
    return added


def ruled_table(document: Any, widths: list[Cm]) -> Any:
    table = document.add_table(rows=0, cols=len(widths))
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = width
    borders = element("w:tblBorders")
    for side in ("top", "bottom", "insideH"):
        borders.append(element(f"w:{side}", val="single", sz="4", color="D9D6CF"))
    table._tbl.tblPr.find(qn("w:tblLayout")).addprevious(borders)
    return table
