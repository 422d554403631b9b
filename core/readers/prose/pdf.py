"""PDF files: their text in reading order, their comments, their filled-in forms and the files attached to them.

The layout is our own because LiteParse loses turned text, and pdfminer and pdf_oxide miss tables with no ruled lines.
"""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator

import pypdf
import pypdfium2
import pypdfium2.raw as pdfium

from core.readers.inline import box
from core.readers.package import describe, iso_date
from core.readers.prose.outline import Outline
from core.readers.prose.pdf_blocks import Typesetting, add_region, line_text
from core.readers.prose.pdf_columns import Line, regions_of
from core.readers.prose.pdf_glyphs import page_text
from core.readers.rows import field_text
from core.readers.types import PASSWORD_PROTECTED, Attachment, BlockKind, Limits, Reading, UnreadableError

Page = list[list[Line]]

_OTHER_BUTTONS = 0x18000  # The flags of radio and push buttons, which tick boxes lack.

# pypdf's warnings quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def read_pdf(reading: Reading, data: bytes, limits: Limits) -> None:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise UnreadableError(PASSWORD_PROTECTED) from error
        raise
    try:
        _describe(reading, document)
        pages, stamps, annotated = _read_pages(reading, document)
        for index in range(document.count_attachments()):
            attached = document.get_attachment(index)
            reading.attachments.append(Attachment(attached.get_name(), bytes(attached.get_data())))
    finally:
        document.close()
    asides = _annotations(reading, data, annotated)
    for text, number in stamps.items():
        asides.setdefault(number, []).append(("header", text, ""))
    _add_pages(reading, pages, asides)


def _describe(reading: Reading, document: pypdfium2.PdfDocument) -> None:
    try:
        facts = document.get_metadata_dict()
    except UnicodeDecodeError:
        return
    describe(reading, facts.get("Title", ""), facts.get("Author", ""))
    stamp = re.search(r"(\d{4})(\d\d)(\d\d)", facts.get("ModDate") or facts.get("CreationDate", ""))
    reading.dated = iso_date("-".join(stamp.groups())) if stamp else None


def _read_pages(reading: Reading, document: pypdfium2.PdfDocument) -> tuple[list[Page], dict[str, int], list[int]]:
    """Each page's lines, the first page of each watermark, and the numbers of the pages that have annotations."""
    pages: list[Page] = []
    stamps: dict[str, int] = {}
    annotated, scanned, damaged = [], [], []
    for number in range(1, len(document) + 1):
        try:
            page = document[number - 1]
            directions, stamped = page_text(page)
            pages.append([region for runs in directions for region in regions_of(runs)])
        except pypdfium2.PdfiumError:
            pages.append([])
            damaged.append(number)
            continue
        stamps |= {stamp: number for stamp in stamped if stamp not in stamps}
        text = "".join(line_text(line) for region in pages[-1] for line in region)
        if _is_scan(page, text):
            scanned.append(number)
        elif len(re.findall(r"[\ue000-\uf8ff\ufffd]", text)) > 0.3 * len(text):
            pages[-1] = []
            damaged.append(number)
        if pdfium.FPDFPage_GetAnnotCount(page):
            annotated.append(number)
        page.close()
    if scanned:
        reading.awaits, reading.scanned_pages = "ocr", scanned
    if damaged:
        reading.missed(f"The text on {pages_named(damaged)} is damaged or in a private font, and could not be read.")
    return pages, stamps, annotated


def _is_scan(page: pypdfium2.PdfPage, text: str) -> bool:
    """Whether a page is a picture of text. A scanner may stamp a few real words on it."""
    if len(text) > 80:
        return False
    width, height = page.get_size()
    images = [image.get_bounds() for image in page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE])]
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    return covered > 0.6 * width * height if text else bool(images) or pdfium.FPDFPage_CountObjects(page) > 20


def pages_named(numbers: list[int]) -> str:
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][-1] == number - 1:
            spans[-1][1:] = [number]
        else:
            spans.append([number])
    return ("page " if len(numbers) == 1 else "pages ") + ", ".join("–".join(map(str, span)) for span in spans)


def _add_pages(reading: Reading, pages: list[Page], annotations: dict[int, list[tuple[BlockKind, str, str]]]) -> None:
    outline = Outline(reading.blocks)
    typesetting = Typesetting([run for page in pages for region in page for line in region for run in line])
    repeats = Counter(pattern for page in pages for pattern in {_pattern(line) for _, line in _margins(page)})
    seen = set()
    for number, page in enumerate(pages, 1):
        locator = f"page {number}"
        running = [(kind, line) for kind, line in _margins(page) if repeats[_pattern(line)] > max(1, len(pages) // 3)]
        for region in page:
            body = [line for line in region if not any(line is margin for _, margin in running)]
            add_region(outline, body, locator, typesetting)
        for kind, line in running:
            if (text := line_text(line)) not in seen and not re.fullmatch(r"(?i)(page|of|\W|\d)*", text):
                seen.add(text)
                outline.add(kind, text, locator)
        for kind, text, author in annotations.get(number, []):
            outline.add(kind, text, locator, author=author)


def _margins(page: Page) -> Iterator[tuple[BlockKind, Line]]:
    """The first and last lines of a page, where they stand apart as a running header and footer do."""
    lines = [line for region in page for line in region]
    if len(lines) > 2:
        if lines[1][0].top - lines[0][0].bottom > 1.2 * lines[0][0].size:
            yield "header", lines[0]
        if lines[-1][0].top - lines[-2][0].bottom > 1.2 * lines[-1][0].size:
            yield "footer", lines[-1]


def _pattern(line: Line) -> str:
    return re.sub(r"\d+", "0", line_text(line))


def _annotations(reading: Reading, data: bytes, numbers: list[int]) -> dict[int, list[tuple[BlockKind, str, str]]]:
    """The kind, text and author of the comments and filled-in fields on each of these pages."""
    found: dict[int, list[tuple[BlockKind, str, str]]] = {}
    try:
        pages = pypdf.PdfReader(io.BytesIO(data)).pages if numbers else []
        for number in numbers:
            entries = (entry.get_object() for entry in pages[number - 1].annotations or [])
            notes = [_annotation(entry) for entry in entries if isinstance(entry, pypdf.generic.DictionaryObject)]
            found[number] = list(dict.fromkeys(notes))
    except (pypdf.errors.PyPdfError, ValueError, LookupError, TypeError, AttributeError):
        reading.missed("Its comments and form fields could not be read.")
    return found


def _annotation(entry: pypdf.generic.DictionaryObject) -> tuple[BlockKind, str, str]:
    def text(key: str) -> str:
        value = entry.get_inherited(key, "")
        return str(value) if isinstance(value, str) else ""

    if text("/Subtype") == "/Widget":
        label, value = text("/TU") or text("/T"), text("/V").removeprefix("/")
        if text("/FT") == "/Btn" and not entry.get_inherited("/Ff", 0) & _OTHER_BUTTONS:
            return (
                "row",
                field_text(label, box(value not in ("", "Off")) + ("No" if value in ("", "Off") else value)),
                "",
            )
        shown = {
            str(option[0]): str(option[1]) for option in entry.get_inherited("/Opt", []) if isinstance(option, list)
        }
        return "row", field_text(label, shown.get(value, value)) if value not in ("", "Off") else "", ""
    return "comment", "" if text("/Subtype") in ("/Link", "/Popup") else text("/Contents"), text("/T")
