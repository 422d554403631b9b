"""The first, quick reading of a picture or a recording, which only notes the work that is to come."""

import io

from PIL import Image

from core.readers.types import Limits, Reading, UnreadableError

SMALLEST_WITH_TEXT = 128 * 128  # Anything less is an icon.


def read_picture(reading: Reading, data: bytes, limits: Limits) -> None:
    try:
        picture = Image.open(io.BytesIO(data))
    except Image.DecompressionBombError:
        raise UnreadableError("The picture has too many pixels. Save a smaller copy and add that.") from None
    # A TIFF's frames are pages. Any other picture's are an animation.
    pages = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
    if picture.width * picture.height >= SMALLEST_WITH_TEXT:
        reading.awaits, reading.scanned_pages = "ocr", list(range(1, pages + 1))


def read_recording(reading: Reading, data: bytes, limits: Limits) -> None:
    reading.awaits = "speech"
