"""Word's styles and automatic numbers, which say what is a heading and what "step 4" refers to."""

import re

from core.readers.package import Element, attribute

_ROMAN = [(100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")]


def setting(element: Element, path: str) -> str:
    """The value of a property such as `pPr/pStyle`."""
    return attribute(element.find("/".join(f"{{*}}{step}" for step in path.split("/"))), "val")


class Styles:
    def __init__(self, root: Element) -> None:
        self._styles = {attribute(style, "styleId"): style for style in root.iter("{*}style")}

    def name(self, paragraph: Element) -> str:
        identifier = setting(paragraph, "pPr/pStyle")
        style = self._styles.get(identifier)
        return (identifier if style is None else setting(style, "name")).lower()

    def inherited(self, paragraph: Element, path: str) -> str:
        """A paragraph's own setting, or that of its style, or of the style that this one is based on."""
        value, identifier = setting(paragraph, path), setting(paragraph, "pPr/pStyle")
        for _ in range(10):
            if value or (style := self._styles.get(identifier)) is None:
                break
            value, identifier = setting(style, path), setting(style, "basedOn")
        return value

    def heading_level(self, paragraph: Element) -> int | None:
        """A document's title has level 0."""
        name = self.name(paragraph)
        if name == "title":
            return 0
        if named := re.fullmatch(r"heading ?(\d)", name):
            return int(named[1])
        outline = self.inherited(paragraph, "pPr/outlineLvl")
        return int(outline) + 1 if outline.isdigit() and int(outline) < 9 else None


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        self._styles = styles
        self._schemes = {attribute(scheme, "abstractNumId"): scheme for scheme in root.iterfind("{*}abstractNum")}
        self._lists = {attribute(entry, "numId"): entry for entry in root.iterfind("{*}num")}
        self._counts: dict[str, dict[int, int]] = {}

    def next_label(self, paragraph: Element) -> str | None:
        """The number that Word shows before a paragraph: "" for a bullet, and None outside any list."""
        identifier = self._styles.inherited(paragraph, "pPr/numPr/numId")
        entry = self._lists.get(identifier)
        scheme = None if entry is None else self._schemes.get(setting(entry, "abstractNumId"))
        if entry is None or scheme is None:
            return None
        levels = {int(attribute(level, "ilvl", "0")): level for level in scheme.iterfind("{*}lvl")}
        depth = int(self._styles.inherited(paragraph, "pPr/numPr/ilvl") or 0)
        if depth not in levels or setting(levels[depth], "numFmt") in ("bullet", "none"):
            return ""
        restarts = entry.find(".//{*}startOverride") is not None
        key = f"list {identifier}" if restarts else setting(entry, "abstractNumId")
        counts = self._counts[key] = {level: n for level, n in self._counts.get(key, {}).items() if level <= depth}
        counts[depth] = counts.get(depth, int(setting(levels[depth], "start") or 1) - 1) + 1

        def spelt(slot: re.Match[str]) -> str:
            level = int(slot[1]) - 1
            return _spell(counts.get(level, 1), setting(levels.get(level, scheme), "numFmt"))

        return re.sub(r"%(\d)", spelt, setting(levels[depth], "lvlText"))


def _spell(number: int, form: str) -> str:
    text = str(number)
    if form.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26)
    elif form.endswith("Roman") and 0 < number < 400:
        text = ""
        for value, letters in _ROMAN:
            times, number = divmod(number, value)
            text += letters * times
    return text.upper() if form.startswith("upper") else text
