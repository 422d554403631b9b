"""The picture of what feeds what, as a PNG, for Word."""

import math
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from core.language.composing import file_name
from offboarding.analysis.layout import grid_places
from offboarding.exports.word_parts import ACCENT, INK, MUTED, WARNING
from offboarding.findings.types import Flow

WIDTH, HEIGHT, ACROSS, DOWN, MARGIN = 420, 84, 520, 116, 6
MOST_BOXES = 30
LONGEST_LABEL = 28
PIXELS_PER_CM, WIDEST_CM, TALLEST_CM = 95, 16.6, 18

Point = tuple[float, float]


class Drawing(NamedTuple):
    png: bytes
    centimetres: float


def drawing_of(flows: list[Flow]) -> Drawing | None:
    places = grid_places([(flow.source, flow.target) for flow in flows], MOST_BOXES)
    if not places:
        return None
    corners = {name: (MARGIN + column * ACROSS, MARGIN + round(row * DOWN)) for name, (column, row) in places.items()}
    width = max(x for x, _ in corners.values()) + WIDTH + MARGIN
    height = max(y for _, y in corners.values()) + HEIGHT + MARGIN
    image = Image.new("RGB", (width, height), "white")
    pen = ImageDraw.Draw(image)
    for flow in (flow for flow in flows if flow.source in corners and flow.target in corners):
        (x1, y1), (x2, y2) = corners[flow.source], corners[flow.target]
        sides = (WIDTH, 0) if x2 > x1 else (0, WIDTH)
        _arrow(pen, (x1 + sides[0], y1 + HEIGHT / 2), (x2 + sides[1], y2 + HEIGHT / 2))
    missing = {name for flow in flows for name in flow.missing}
    for name, corner in corners.items():
        _box(pen, corner, file_name(name), is_missing=name in missing)
    image.save(saved := BytesIO(), "PNG")
    return Drawing(saved.getvalue(), min(width / PIXELS_PER_CM, WIDEST_CM, TALLEST_CM * width / height))


def _box(pen: ImageDraw.ImageDraw, corner: Point, name: str, *, is_missing: bool) -> None:
    (x, y), colour = corner, f"#{WARNING if is_missing else ACCENT}"
    pen.rounded_rectangle((x, y, x + WIDTH, y + HEIGHT), 14, "white", colour, width=3)
    label = name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 12]}...{name[-10:]}"
    middle = x + WIDTH / 2
    pen.text((middle, y + (29 if is_missing else 42)), label, f"#{INK}", ImageFont.load_default(26), "mm")
    if is_missing:
        pen.text((middle, y + 60), "Missing: not handed over", colour, ImageFont.load_default(22), "mm")


def _arrow(pen: ImageDraw.ImageDraw, start: Point, end: Point) -> None:
    pen.line([start, end], f"#{MUTED}", width=3)
    angle = math.atan2(start[1] - end[1], start[0] - end[0])
    barbs = [(end[0] + 18 * math.cos(angle + turn), end[1] + 18 * math.sin(angle + turn)) for turn in (-0.4, 0.4)]
    pen.polygon([end, *barbs], f"#{MUTED}")
