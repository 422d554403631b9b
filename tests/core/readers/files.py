"""Small files, built in memory."""

import io
import struct
import zipfile
from email.message import EmailMessage

import docx
import xlsxwriter
from docx.oxml import parse_xml
from reportlab.pdfgen.canvas import Canvas

from core.readers import passages_of, read

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def passages(name, data):
    """Each passage's locator and text."""
    reading = read(name, data.encode() if isinstance(data, str) else data)
    assert reading.status != "refused", reading.notes
    return [(passage.locator, passage.text) for passage in passages_of(reading)]


def texts(name, data):
    return [text for _, text in passages(name, data)]


def parted_texts(name, data):
    """The text that stands, and that which is set apart as deleted."""
    found = passages(name, data)
    return tuple("\n".join(text for at, text in found if at.endswith(", deleted") == gone) for gone in (False, True))


def workbook(fill, **options):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, **options}) as book:
        fill(book, book.add_worksheet("Rates"))
    return out.getvalue()


def grid(*rows):
    return workbook(lambda book, sheet: [sheet.write_row(index, 0, row) for index, row in enumerate(rows)])


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_rows(xml):
    """A workbook whose sheet has this XML for its rows."""
    sheet = f"<worksheet><sheetData>{xml}</sheetData></worksheet>"
    return zipped(unzipped(grid(["a"])) | {"xl/worksheets/sheet1.xml": sheet})


def relations(*entries):
    rows = (f'<Relationship Id="r{n}" Type="x/{kind}" Target="{target}"/>' for n, (kind, target) in enumerate(entries))
    return f"<Relationships>{''.join(rows)}</Relationships>"


def saved(document):
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def word(body):
    """A Word file with this XML for its body."""
    document = docx.Document()
    for index, element in enumerate(list(parse_xml(f"<w:body {WORD}>{body}</w:body>"))):
        document.element.body.insert(index, element)
    return saved(document)


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def open_document(kind, body, styles=""):
    content = f"<d><automatic-styles>{styles}</automatic-styles><body><{kind}>{body}</{kind}></body></d>"
    return zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content})


def pdf(*pages, **options):
    """Each page is a function that draws on a canvas."""
    out = io.BytesIO()
    canvas = Canvas(out, **options)
    for draw in pages:
        canvas.setFont("Helvetica", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def draw_lines(canvas, lines, left=50, top=750):
    for index, line in enumerate(lines):
        canvas.drawString(left, top - 13 * index, line)


def mail(body, **options):
    message = EmailMessage()
    message["From"], message["To"] = "Zoë Adams <zoe@example.com>", "sam@example.com"
    message["Subject"], message["Date"] = "Café order", "Mon, 02 Mar 2026 09:00:00 +0000"
    message.set_content(body, **options)
    return message


def ole(tree):
    """An OLE file of nested dictionaries whose leaves are streams. Every stream lies in the one for small streams."""
    none, end = 0xFFFFFFFF, 0xFFFFFFFE
    entries, small, small_chain = [], bytearray(), []

    def add(name, content):
        entry = {"name": name, "kind": 1, "next": none, "child": none, "start": end, "size": 0}
        entries.append(entry)
        index = len(entries) - 1
        if isinstance(content, dict):
            children = [add(*item) for item in content.items()]
            entry["child"] = children[0]
            for child, following in zip(children, [*children[1:], none], strict=True):
                entries[child]["next"] = following
        else:
            assert 0 < len(content) < 4096
            count = -(-len(content) // 64)
            entry.update(kind=2, start=len(small_chain), size=len(content))
            small_chain.extend([*range(len(small_chain) + 1, len(small_chain) + count), end])
            small.extend(content.ljust(64 * count, b"\0"))
        return index

    add("Root Entry", tree)
    entries[0].update(kind=5, start=1, size=len(small))
    directory = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ", e["name"].encode("utf-16-le"), 2 * len(e["name"]) + 2, e["kind"], 1, none, e["next"],
            e["child"], e["start"], e["size"],
        )
        for e in entries
    )  # fmt: skip
    chain, starts, sectors = [0xFFFFFFFD], [], b""
    for part in (bytes(small), struct.pack(f"<{len(small_chain)}I", *small_chain), directory):
        count = -(-len(part) // 512)
        starts.append(len(chain))
        chain += [*range(len(chain) + 1, len(chain) + count), end]
        sectors += part.ljust(512 * count, b"\0")
    fields = (0x3E, 3, 0xFFFE, 9, 6, 1, starts[2], 4096, starts[1], starts[2] - starts[1], end, 0, 0)
    header = struct.pack("<8s16x5H10x2I4x6I", bytes.fromhex("d0cf11e0a1b11ae1"), *fields)
    return header.ljust(512, b"\xff") + struct.pack(f"<{len(chain)}I", *chain).ljust(512, b"\xff") + sectors
