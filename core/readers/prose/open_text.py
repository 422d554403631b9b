"""The words of OpenDocument paragraphs, with what their styles, controls and list numbers say."""

from functools import cache

from core.readers.equations import equation_text
from core.readers.inline import UNMARKED, Look, box, is_symbol_font, labelled, linked
from core.readers.list_numbers import spelt
from core.readers.package import Element, Package, attribute, name_of

_ASIDES = {"note", "annotation", "custom-shape", "ruby-text"}
_SPACES = {"s": " ", "tab": " ", "line-break": "\n"}


class OpenText:
    """Crossed-out words are left in the text, marked."""

    def __init__(self, package: Package, content: Element) -> None:
        self._package, roots = package, (package.xml("styles.xml"), content)
        self.styles = {attribute(style, "name"): style for root in roots for style in root.iter("{*}style")}
        self._fonts = {attribute(font, "name"): attribute(font, "font-family") for font in content.iter("{*}font-face")}
        self._boxes = {attribute(each, "id"): each for each in content.iter("{*}checkbox", "{*}radio")}
        self._labels = _ListLabels(*roots).labels
        self.styled = cache(self._styled)

    def paragraphs(self, container: Element, look: Look = UNMARKED) -> str:
        found = []
        for child in container:
            if name_of(child) in ("p", "h"):
                found.append(self.paragraph(child, look))
            elif name_of(child) in ("list", "list-item", "list-header", "section"):
                found.append(self.paragraphs(child, look))
        return "\n".join(found)

    def paragraph(self, element: Element, look: Look = UNMARKED) -> str:
        return labelled(self._labels.get(element, ""), self._text(element, look))

    def _text(self, element: Element, look: Look) -> str:
        name = name_of(element)
        if name in _ASIDES or name in _SPACES:
            return _SPACES.get(name, "") * min(int(attribute(element, "c", "1")), 100)
        if name in ("frame", "control", "fieldmark", "fieldmark-start"):
            return Look(look.struck).written(self.shown_by(element))
        look = self.styled(attribute(element, "style-name"), look)
        text = look.written(element.text or "")
        text += "".join(self._text(child, look) + look.written(child.tail or "") for child in element)
        return linked(text, attribute(element, "href")) if name == "a" else text

    def shown_by(self, element: Element) -> str:
        """What an equation, a tick box or a drop-down list shows."""
        if (control := self._boxes.get(attribute(element, "control"))) is not None:
            state = attribute(control, "current-state") or attribute(control, "current-selected")
            return f"{box(state in ('checked', 'true'))}{attribute(control, 'label')} "
        facts = [(attribute(each, "name"), attribute(each, "value")) for each in element.iterfind("{*}param")]
        if attribute(element, "type").endswith("FORMCHECKBOX"):
            return box(("Checkbox_Checked", "true") in facts)
        if name_of(element) == "fieldmark" and (chosen := dict(facts).get("Dropdown_Selected", "")).isdecimal():
            return "".join([value for name, value in facts if name == "Dropdown_ListEntry"][int(chosen) :][:1])
        return self.equation(element)

    def equation(self, frame: Element) -> str:
        for embedded in frame.iterfind("{*}object"):
            folder = attribute(embedded, "href").removeprefix("./")
            for equation in (self._package.xml(f"{folder}/content.xml") if folder else embedded).iter("{*}math"):
                return equation_text(equation)
        return ""

    def _styled(self, name: str, look: Look, depth: int = 0) -> Look:
        if (style := self.styles.get(name)) is None or depth > 10:
            return look
        look = self._styled(attribute(style, "parent-style-name"), look, depth + 1)
        properties = style.find("{*}text-properties")
        if lines := {attribute(properties, f"text-line-through-{each}") for each in ("style", "type")} - {""}:
            look = look._replace(struck="none" not in lines)
        if attribute(properties, "display") == "none":
            look = look._replace(struck=True)
        if height := attribute(properties, "text-position").partition(" ")[0].rstrip("%"):
            look = look._replace(shift=-1 if height.startswith(("sub", "-")) else int(height.strip("0.") != ""))
        if font := attribute(properties, "font-name"):
            font = self._fonts.get(font, font).strip("'")
            look = look._replace(font=font if is_symbol_font(font) else "")
        return look


class _ListLabels:
    """The number before the first paragraph of each item in a numbered list."""

    def __init__(self, *roots: Element) -> None:
        self.labels: dict[Element, str] = {}
        self._schemes = {attribute(each, "name"): each for root in roots for each in root.iter("{*}list-style")}
        counts_of: dict[str, dict[int, int]] = {}
        for outermost in roots[-1].iter("{*}list"):
            if next(outermost.iterancestors("{*}list", "{*}tracked-changes"), None) is None:
                scheme = attribute(outermost, "style-name")
                follows = scheme if attribute(outermost, "continue-numbering") == "true" else None
                counts = counts_of.get(attribute(outermost, "continue-list") or follows or "?", {})
                counts_of[scheme] = counts_of[attribute(outermost, "id")] = counts
                self._count(outermost, scheme, counts, 1)

    def _count(self, listing: Element, scheme: str, counts: dict[int, int], depth: int) -> None:
        levels = {int(attribute(level, "level", "1")): level for level in self._schemes.get(scheme, ())}
        for item in listing:
            first = next((child for child in item if name_of(child) in ("p", "h", "list")), None)
            if name_of(item) == "list-item" and first is not None and (name_of(first) != "list" or depth not in counts):
                following = counts[depth] + 1 if depth in counts else attribute(levels.get(depth), "start-value", "1")
                for deeper in [level for level in counts if level > depth]:
                    del counts[deeper]
                counts[depth] = int(attribute(item, "start-value") or following)
                self.labels[first] = _label(levels, counts, depth)
            for inner in item.iterfind("{*}list"):
                self._count(inner, attribute(inner, "style-name") or scheme, counts, depth + 1)


def _label(levels: dict[int, Element], counts: dict[int, int], depth: int) -> str:
    level = levels.get(depth)
    if not attribute(level, "num-format"):
        return ""
    shown = range(max(1, depth + 1 - int(attribute(level, "display-levels", "1"))), depth + 1)
    number = ".".join(spelt(counts.get(each, 1), attribute(levels.get(each), "num-format")) for each in shown)
    return attribute(level, "num-prefix") + number + attribute(level, "num-suffix")
