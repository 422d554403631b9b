"""The fills, fonts and number formats of an xlsx workbook."""

import colorsys

from xlrd.formatting import excel_default_palette_b8

from core.readers.grid import PLAIN, Style
from core.readers.inline import Look, is_symbol_font
from core.readers.package import Element, Package, name_of
from core.readers.workbooks.number_formats import BUILT_IN

_FALSE = ("0", "false")
_SHIFTS = {"superscript": 1, "subscript": -1}
# Cells number a theme's colours in another order than the theme lists them.
_THEME_ORDER = ["lt1", "dk1", "lt2", "dk2", *(f"accent{number}" for number in range(1, 7)), "hlink", "folHlink"]
# The numbered colours start with the first eight twice over.
_PALETTE = [bytes(channels).hex() for channels in excel_default_palette_b8[:8] + excel_default_palette_b8]


class Styles:
    """`of_cells` is in the order that cells number them."""

    def __init__(self, package: Package, workbook: str) -> None:
        root = package.xml(next(iter(package.related(workbook, "styles")), "xl/styles.xml"))
        palette = self._palette = _Palette(root, package.xml(next(iter(package.related(workbook, "theme")), "")))
        custom = {int(f.get("numFmtId", 0)): f.get("formatCode", "") for f in root.iterfind("{*}numFmts/{*}numFmt")}
        codes = BUILT_IN | custom
        fills = dict(enumerate(_fill(fill, palette) for fill in root.iterfind("{*}fills/*")))
        fonts = dict(enumerate(_font(font, palette) for font in root.iterfind("{*}fonts/*")))
        self._changes = {str(index): change for index, change in enumerate(root.iterfind("{*}dxfs/*"))}
        self.of_cells = [
            fonts.get(int(style.get("fontId", 0)), PLAIN)._replace(
                fill=fills.get(int(style.get("fillId", 0)), ""),
                number_format=codes.get(int(style.get("numFmtId", 0))) or "General",
            )
            for style in root.iterfind("{*}cellXfs/*")
        ]

    def of_rule(self, rule: Element) -> Style:
        """What a conditional format changes. Newer rules hold that themselves."""
        change = self._changes.get(rule.get("dxfId", ""), rule)
        font, fill = change.find(".//{*}font"), self._palette.colour(change.find(".//{*}bgColor"))
        return (PLAIN if font is None else _font(font, self._palette))._replace(fill=fill)


def look_of(font: Element) -> Look:
    """Of a cell's font, or of the properties of a run."""
    facts = {name_of(each): each.get("val", "1") for each in font}
    name, shift = facts.get("name") or facts.get("rFont", ""), _SHIFTS.get(facts.get("vertAlign", ""), 0)
    return Look(facts.get("strike", "0") not in _FALSE, shift, name if is_symbol_font(name) else "")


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


def _font(font: Element, palette: _Palette) -> Style:
    colour, bold, look = palette.colour(font.find("{*}color")), font.find("{*}b"), look_of(font)
    is_bold = bold is not None and bold.get("val") not in _FALSE
    return Style(colour="" if colour == "#000000" else colour, bold=is_bold, struck=look.struck, symbols=look.font)
