"""Word's styles and automatic numbers, which say what is a heading and what "step 4" refers to."""

import re

from core.readers.list_numbers import spelt
from core.readers.package import Element, attribute

_FIRSTS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "decimalZero": "01"}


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

    def lineage(self, identifier: str) -> list[Element]:
        """A style, the one that it is based on, and so on."""
        found: list[Element] = []
        while len(found) < 10 and (style := self._styles.get(identifier)) is not None:
            found.append(style)
            identifier = setting(style, "basedOn")
        return found

    def inherited(self, paragraph: Element, path: str) -> str:
        """A paragraph's own setting, or that of its style."""
        holders = [paragraph, *self.lineage(setting(paragraph, "pPr/pStyle"))]
        return next((value for holder in holders if (value := setting(holder, path))), "")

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
        self._restarted: set[tuple[str, int]] = set()

    def next_label(self, paragraph: Element) -> str | None:
        """The number that Word shows before a paragraph: "" for a bullet, and None outside any list."""
        identifier = self._styles.inherited(paragraph, "pPr/numPr/numId")
        entry = self._lists.get(identifier)
        scheme = None if entry is None else self._schemes.get(setting(entry, "abstractNumId"))
        if entry is None or scheme is None:
            return None
        if shared := setting(scheme, "numStyleLink"):
            scheme = next((each for each in self._schemes.values() if setting(each, "styleLink") == shared), scheme)
        levels = {_depth(level): level for level in [*scheme.iterfind("{*}lvl"), *entry.iter("{*}lvl")]}
        depth = int(self._styles.inherited(paragraph, "pPr/numPr/ilvl") or 0)
        if depth not in levels:
            return ""
        counts = self._counts.setdefault(attribute(scheme, "abstractNumId"), {})
        self._count(counts, entry, levels, depth)
        if setting(levels[depth], "numFmt") in ("bullet", "none"):
            return ""

        def number(slot: re.Match[str]) -> str:
            level = levels.get(int(slot[1]) - 1, levels[depth])
            first = "1" if levels[depth].find("{*}isLgl") is not None else _FIRSTS.get(setting(level, "numFmt"), "1")
            return spelt(counts.get(int(slot[1]) - 1, _start(level)), first)

        return re.sub(r"%(\d)", number, setting(levels[depth], "lvlText"))

    def _count(self, counts: dict[int, int], entry: Element, levels: dict[int, Element], depth: int) -> None:
        """Lists with one scheme share their count. One that restarts it does so where it is first used."""
        starts = {_depth(each): setting(each, "startOverride") for each in entry.iterfind("{*}lvlOverride")}
        if starts.get(depth) and (key := (attribute(entry, "numId"), depth)) not in self._restarted:
            self._restarted.add(key)
            counts.pop(depth, None)
        counts[depth] = counts[depth] + 1 if depth in counts else int(starts.get(depth) or _start(levels[depth]))
        for deeper in (deeper for deeper in levels if deeper > depth):
            if depth < int(setting(levels[deeper], "lvlRestart") or deeper):
                counts.pop(deeper, None)


def _depth(level: Element) -> int:
    return int(attribute(level, "ilvl", "0"))


def _start(level: Element) -> int:
    return int(setting(level, "start") or 1)
