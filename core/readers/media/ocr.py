"""The text of scans and screenshots, with RapidOCR. Its lines are put in order as a PDF's are."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from PIL import Image
from rapidocr.main import RapidOCR, RapidOCRError

from core.readers.locators import OCR
from core.readers.media.apart import threads
from core.readers.media.pages import Pages
from core.readers.prose.outline import Outline
from core.readers.prose.pdf_blocks import Typesetting, add_region
from core.readers.prose.pdf_columns import regions_of
from core.readers.prose.pdf_glyphs import Run
from core.readers.reading import finish
from core.readers.types import Reading, SeenLine
from core.secrets import MARK

LONGEST_SIDE, GLANCE_SIDE = 2000, 960
SURE_ENOUGH = 0.8
LINES_SAMPLED = 12
LINE_POINTS = 13  # The layout's distances are in points, so an ordinary line is scaled to this height.
TYPE_SIZE = 0.7  # As a share of its box, which has a margin all round.
HEADING_HEIGHT = 1.35  # Less than this is only a line with more tall letters.


class Line(NamedTuple):
    text: str
    corners: np.ndarray  # In the picture, clockwise from the top left of the text as it is read.


def recognise(path: str, is_pdf: bool, numbers: list[int]) -> dict[str, Any]:
    """A reading of these pages alone, with its secrets masked."""
    reading, pages = Reading(name=""), Pages(path, is_pdf)
    outline, is_paged = Outline(reading.blocks), is_pdf or len(pages) > 1
    places = {number: f"{f'page {number}' if is_paged else 'picture'}, {OCR}" for number in numbers}
    for number, locator in places.items():
        picture = pages.drawn(number, LONGEST_SIDE, LONGEST_SIDE)
        if lines := _lines(picture):
            runs = _runs(lines)
            for region in regions_of(runs):
                add_region(outline, region, locator, Typesetting(runs))
            reading.seen[number] = [_seen(line, picture) for line in lines]
    finish(reading)
    secret = {block.locator for block in reading.blocks if MARK.search(block.text)}
    reading.seen = {number: lines for number, lines in reading.seen.items() if places[number] not in secret}
    return reading.model_dump(mode="json")


@cache
def _engine() -> Any:
    quiet = {"Global.log_level": "critical", "EngineConfig.onnxruntime.intra_op_num_threads": threads()}
    return RapidOCR(params=quiet | {"Global.use_vertical_padding": False, "Det.limit_type": "max"})


def _detect(picture: Image.Image) -> tuple[list[np.ndarray], np.ndarray]:
    """Each line's own picture, lying flat, and its corners."""
    try:
        crops, found = _engine().detect_and_crop(np.asarray(picture)[:, :, ::-1].copy(), {})
    except RapidOCRError:  # Its way of saying that there are none.
        return [], np.zeros((0, 4, 2))
    return crops, np.asarray(found.boxes, dtype=float)


def _lines(picture: Image.Image) -> list[Line]:
    glance = picture.copy()
    glance.thumbnail((GLANCE_SIDE, GLANCE_SIDE))
    crops, boxes = _detect(glance)
    if crops and glance.size != picture.size:  # A photo with no text has cost only the glance.
        crops, boxes = _detect(picture)
    if not crops:
        return []
    across, down = (np.linalg.norm(boxes[:, side] - boxes[:, 0], axis=1) for side in (1, 3))
    is_sideways = down.sum() > across.sum()
    # The library stands a tall crop on its side. A narrow figure must go the way that its page does.
    crops = [
        np.rot90(crop, int(is_sideways) - int(tall)) for crop, tall in zip(crops, down >= 1.5 * across, strict=True)
    ]
    is_flipped = _is_upside_down(crops)
    read = _engine().recognize_txt([np.ascontiguousarray(np.rot90(crop, 2 * is_flipped)) for crop in crops])
    corners = np.roll(boxes, -(int(is_sideways) + 2 * is_flipped), axis=1)
    found = zip(read.txts, read.scores, corners, strict=True)
    return [Line(text.strip(), at) for text, score, at in found if score >= SURE_ENOUGH and text.strip()]


def _is_upside_down(crops: list[np.ndarray]) -> bool:
    """The whole page is one way or the other, so the lines vote: one by one, some would be misjudged."""
    longest = sorted(crops, key=lambda crop: -crop.shape[1])[:LINES_SAMPLED]
    _, judged = _engine().cls_and_rotate([np.ascontiguousarray(crop[:, : 6 * crop.shape[0]]) for crop in longest])
    return bool(sum(score if angle == "180" else -score for angle, score in judged.cls_res) > 0)


def _runs(lines: list[Line]) -> list[Run]:
    """As they would stand on a page that was upright and straight."""
    corners = np.array([line.corners for line in lines])
    along = (corners[:, 1] - corners[:, 0]).sum(axis=0)
    cosine, sine = along / np.linalg.norm(along)
    upright = corners @ np.array([[cosine, -sine], [sine, cosine]])
    upright *= LINE_POINTS / np.median(upright[:, 3, 1] - upright[:, 0, 1])
    runs = []
    for line, box in zip(lines, upright, strict=True):
        height, middle = box[3, 1] - box[0, 1], box[:, 1].mean()
        size = TYPE_SIZE * (height if height > HEADING_HEIGHT * LINE_POINTS else LINE_POINTS)
        margin = min(height - size, box[1, 0] - box[0, 0]) / 2
        left, right = box[:, 0].min() + margin, box[:, 0].max() - margin
        runs.append(Run(line.text, left, right, middle - size / 2, middle + size / 2, size, False, 0))
    return runs


def _seen(line: Line, picture: Image.Image) -> SeenLine:
    shares = line.corners / picture.size
    (left, top), (right, bottom) = shares.min(axis=0).round(4), shares.max(axis=0).round(4)
    return SeenLine(text=line.text, box=(left, top, right, bottom))
