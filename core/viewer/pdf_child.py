"""The process that draws one page of a PDF. It reads the file from its input, and is never trusted to survive it."""

import ctypes
import io
import json
import resource
import sys

import pypdfium2
import pypdfium2.raw as pdfium

WIDTH, MOST_HEIGHT = 1400, 4000  # Pixels.
MOST_CHARACTERS = 50_000


def draw(data: bytes, number: int) -> bytes:
    """A line of JSON with the page's text and the box of each character, then the picture."""
    document = pypdfium2.PdfDocument(data)
    document.init_forms()
    page = document[number - 1]
    width, height = page.get_size()
    picture = page.render(scale=min(WIDTH / width, MOST_HEIGHT / height)).to_pil()
    text_page = page.get_textpage()
    characters = range(min(text_page.count_chars(), MOST_CHARACTERS))
    codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in characters)
    facts = {
        "pages": len(document),
        "size": picture.size,
        "text": "".join(chr(code) if 0 < code < 0xD800 or 0xE000 <= code <= 0x10FFFF else " " for code in codes),
        "boxes": [_in_pixels(page, picture.size, text_page.get_charbox(index, loose=True)) for index in characters],
    }
    out = io.BytesIO()
    picture.save(out, "PNG", compress_level=3)
    return json.dumps(facts).encode() + b"\n" + out.getvalue()


def _in_pixels(page: pypdfium2.PdfPage, size: tuple[int, int], box: tuple[float, ...]) -> list[int]:
    """Left, top, right and bottom in the picture, whichever way the page is turned."""
    across, down = [], []
    for x, y in (box[:2], box[2:]):
        pixel = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDF_PageToDevice(page.raw, 0, 0, *size, 0, x, y, *pixel)
        across.append(pixel[0].value)
        down.append(pixel[1].value)
    return [min(across), min(down), max(across), max(down)]


def _cap(limit: int, most: int) -> None:
    try:
        resource.setrlimit(limit, (most, most))
    except (ValueError, OSError):
        return  # macOS may refuse a cap on memory. The parent's cap on time still holds.


if __name__ == "__main__":
    page_number, memory_mb, seconds = map(int, sys.argv[1:])
    _cap(resource.RLIMIT_CORE, 0)
    _cap(resource.RLIMIT_AS, memory_mb * 1024 * 1024)
    _cap(resource.RLIMIT_CPU, seconds)
    sys.stdout.buffer.write(draw(sys.stdin.buffer.read(), page_number))
