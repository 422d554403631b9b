"""A page of a PDF or of a picture, as pixels, the way up that a person would see it."""

import ctypes
import io
from base64 import b64encode
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageOps

from core.readers.types import UnreadableError

SHOWN_WIDTH, MOST_SHOWN_HEIGHT = 1400, 4000  # Pixels.
MOST_CHARACTERS = 50_000


class Pages:
    def __init__(self, path: str, is_pdf: bool) -> None:
        self.pdf = pypdfium2.PdfDocument(path) if is_pdf else None
        self._path = path
        if self.pdf is not None:
            self.pdf.init_forms()

    def __len__(self) -> int:
        if self.pdf is not None:
            return len(self.pdf)
        picture = Image.open(self._path)
        return getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1

    def drawn(self, number: int, most_width: int, most_height: int) -> Image.Image:
        if self.pdf is not None:
            width, height = (page := self.pdf[number - 1]).get_size()
            drawn: Image.Image = page.render(scale=min(most_width / width, most_height / height)).to_pil()
            return drawn.convert("RGB")
        try:
            (stored := Image.open(self._path)).seek(number - 1)
            picture = ImageOps.exif_transpose(stored).convert("RGBA")
        except (OSError, EOFError, SyntaxError):
            raise UnreadableError("The picture is damaged or incomplete.") from None
        picture.thumbnail((most_width, most_height))
        return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def for_viewing(path: str, is_pdf: bool, number: int) -> dict[str, Any]:
    """The page as a PNG, with the text that a PDF stores for it and the box of each character."""
    pages = Pages(path, is_pdf)
    picture, text, boxes = pages.drawn(number, SHOWN_WIDTH, MOST_SHOWN_HEIGHT), "", []
    if pages.pdf is not None:
        text_page = (page := pages.pdf[number - 1]).get_textpage()
        characters = range(min(text_page.count_chars(), MOST_CHARACTERS))
        codes = (pdfium.FPDFText_GetUnicode(text_page.raw, index) for index in characters)
        text = "".join(chr(code) if 0 < code < 0xD800 or 0xE000 <= code <= 0x10FFFF else " " for code in codes)
        boxes = [_in_pixels(page, picture.size, text_page.get_charbox(index, loose=True)) for index in characters]
    picture.save(saved := io.BytesIO(), "PNG", compress_level=3)
    png = b64encode(saved.getvalue()).decode()
    return {
        "png": png,
        "width": picture.width,
        "height": picture.height,
        "pages": len(pages),
        "text": text,
        "boxes": boxes,
    }


def _in_pixels(page: pypdfium2.PdfPage, size: tuple[int, int], box: tuple[float, ...]) -> list[int]:
    """Left, top, right and bottom in the picture, whichever way the page is turned."""
    across, down = [], []
    for x, y in (box[:2], box[2:]):
        pixel = ctypes.c_int(), ctypes.c_int()
        pdfium.FPDF_PageToDevice(page.raw, 0, 0, *size, 0, x, y, *pixel)
        across.append(pixel[0].value)
        down.append(pixel[1].value)
    return [min(across), min(down), max(across), max(down)]
