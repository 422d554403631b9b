"""The fills, fonts and number formats of an xlsx workbook."""

import colorsys

from xlrd.formatting import excel_default_palette_b8

from core.readers.grid import Style
from core.readers.package import Element, Package
from core.readers.workbooks.number_formats import BUILT_IN

# Cells number a theme's colours in another order than the theme lists them.
_THEME_ORDER = ["lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink"]
# The numbered colours start with the first eight twice over.
_PALETTE = [bytes(channels).hex() for channels in excel_default_palette_b8[:8] + excel_default_palette_b8]


def read_styles(package: Package, workbook: str) -> list[Style]:
    """The styles in the order that cells number them."""
    root = package.xml(next(iter(package.related(workbook, "styles")), "xl/styles.xml"))
    palette = _Palette(root, package.xml(next(iter(package.related(workbook, "theme")), "")))
    custom = {int(f.get("numFmtId", 0)): f.get("formatCode", "") for f in root.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILT_IN | custom
    fills = dict(enumerate(_fill(fill, palette) for fill in root.iterfind("{*}fills/*")))
    fonts = dict(enumerate(_font(font, palette) for font in root.iterfind("{*}fonts/*")))
    return [
        Style(
            fills.get(int(style.get("fillId", 0)), ""),
            *fonts.get(int(style.get("fontId", 0)), ("", False)),
            codes.get(int(style.get("numFmtId", 0))) or "General",
        )
        for style in root.iterfind("{*}cellXfs/*")
    ]


class _Palette:
    def __init__(self, styles: Element, theme: Element) -> None:
        own = [colour.get("rgb", "") for colour in styles.iterfind("{*}colors/{*}indexedColors/*")]
        self._indexed = dict(enumerate(own or _PALETTE))
        self._theme = {
            index: colour.get("lastClr") or colour.get("val", "")
            for index, name in enumerate(_THEME_ORDER)
            if (colour := theme.find(f"{{*}}themeElements/{{*}}clrScheme/{{*}}{name}/*")) is not None
        }

    def colour(self, element: Element | None) -> str:
        if element is None:
            return ""
        try:
            stored = element.get("rgb") or self._theme.get(int(element.get("theme", -1)))
            stored = stored or self._indexed.get(int(element.get("indexed", -1)), "")
            red, green, blue = (channel / 255 for channel in bytes.fromhex(stored[-6:]))
            tint = float(element.get("tint", 0))
        except ValueError:
            return ""
        hue, light, saturation = colorsys.rgb_to_hls(red, green, blue)
        light = light * (1 + tint) if tint < 0 else light * (1 - tint) + tint
        return "#" + "".join(f"{round(channel * 255):02X}" for channel in colorsys.hls_to_rgb(hue, light, saturation))


def _fill(fill: Element, palette: _Palette) -> str:
    pattern = fill.find("{*}patternFill")
    if pattern is None:
        return palette.colour(fill.find(".//{*}color"))
    colour = palette.colour(pattern.find("{*}fgColor")) if pattern.get("patternType", "none") != "none" else ""
    return "" if colour == "#FFFFFF" else colour


def _font(font: Element, palette: _Palette) -> tuple[str, bool]:
    colour, bold = palette.colour(font.find("{*}color")), font.find("{*}b")
    return "" if colour == "#000000" else colour, bold is not None and bold.get("val") not in ("0", "false")
