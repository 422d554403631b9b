"""The words of one paragraph of a Word document (docx), with what their look and their fields say."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from core.readers.equations import equation_text
from core.readers.inline import UNMARKED, Look, box, in_font, is_symbol_font, linked, standing, struck
from core.readers.package import Element, Relation, attribute, name_of, relation_id
from core.readers.prose.fields import CLOSE, OPEN, Fields, field_words
from core.readers.prose.word_numbering import Styles, setting

_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SILENT = {"pPr", "rPr", "sdtPr", "sdtEndPr", "delInstrText", "rt", "tcPr", "trPr", "tblPr"}
_SHIFTS = {"superscript": 1, "subscript": -1}
_OFF = ("0", "false", "off")


class Words:
    """`marked` still has the deleted, crossed-out and hidden words in it, and `text` does not."""

    def __init__(self, paragraph: Element, styles: Styles, relations: Mapping[str, Relation]) -> None:
        self._styles, self._relations = styles, relations
        # Text boxes, charts, and references to notes and comments.
        self.asides: list[Element] = []
        self.label: str | None = None  # Its number, or "" for a bullet.
        self.marked = self._inside(paragraph, _styled(styles, setting(paragraph, "pPr/pStyle"), UNMARKED))
        self.text = standing(self.marked).strip()

    def _inside(self, element: Element, look: Look, is_deleted: bool = False) -> str:
        fields = Fields()
        self._collect(element, fields, look, is_deleted)
        return struck(fields.text) if is_deleted else fields.text

    def _collect(self, element: Element, fields: Fields, look: Look, is_deleted: bool) -> None:
        for child in children(element):
            name = name_of(child)
            if name == "r":
                self._collect(child, fields, self._look_of(child, look), is_deleted)
            elif name == "instrText":
                fields.instruct(child.text or "")
            elif name == "fldChar":
                _mark_field(child, fields, look)
            elif name in ("txbxContent", "chart", "relIds", "textpath") or name.endswith("Reference"):
                self.asides += [] if is_deleted else [child]
            elif (words := self._words_of(child, look, is_deleted)) is not None:
                fields.add(words)
            elif name not in _SILENT:
                self._collect(child, fields, look, is_deleted)

    def _words_of(self, element: Element, look: Look, is_deleted: bool) -> str | None:
        match name := name_of(element):
            case "t" | "delText":
                return look._replace(struck=look.struck or name == "delText").written(element.text or "")
            case "sym":
                sign = chr(int(attribute(element, "char", "20")[-4:], 16))
                return Look(look.struck).written(in_font(sign, attribute(element, "font")))
            case "del" | "moveFrom":
                return self._inside(element, look, is_deleted=True)
            case "oMath" | "oMathPara":
                return equation_text(element)
            case "fldSimple":
                return field_words(attribute(element, "instr"), self._inside(element, look, is_deleted))
            case "hyperlink" if (relation := self._relations.get(relation_id(element))) and relation.external:
                anchor = attribute(element, "anchor")
                return linked(self._inside(element, look, is_deleted), relation.target + (anchor and f"#{anchor}"))
        return _CHARACTERS.get(name)

    def _look_of(self, run: Element, look: Look) -> Look:
        properties = run.find("{*}rPr")
        if properties is None:
            return look
        return _changed(_styled(self._styles, setting(properties, "rStyle"), look), properties)


@lru_cache(maxsize=256)
def _styled(styles: Styles, identifier: str, look: Look) -> Look:
    for style in reversed(styles.lineage(identifier)):
        for properties in style.iterfind("{*}rPr"):
            look = _changed(look, properties)
    return look


def _changed(look: Look, properties: Element) -> Look:
    lines = []
    for each in properties:
        name = name_of(each)
        if name in ("strike", "dstrike", "vanish"):
            lines.append(attribute(each, "val") not in _OFF)
        elif name == "vertAlign":
            look = look._replace(shift=_SHIFTS.get(attribute(each, "val"), 0))
        elif name == "rFonts" and (font := attribute(each, "ascii") or attribute(each, "asciiTheme")):
            look = look._replace(font=font if is_symbol_font(font) else "")
    return look._replace(struck=any(lines)) if lines else look


def _mark_field(mark: Element, fields: Fields, look: Look) -> None:
    kind = attribute(mark, "fldCharType")
    if kind == "begin":
        fields.add(Look(look.struck).written(_answer_in(mark)))
        fields.mark(OPEN)
    elif kind == "end":
        fields.mark(CLOSE)


def _answer_in(mark: Element) -> str:
    """A form's tick box or drop-down list keeps its state here, and has no result."""
    for tick in mark.iter("{*}checkBox"):
        states = [*tick.iterfind("{*}checked"), *tick.iterfind("{*}default")]
        return box(bool(states) and attribute(states[0], "val") not in _OFF)
    for choice in mark.iter("{*}ddList"):
        entries = [attribute(entry, "val") for entry in choice.iterfind("{*}listEntry")]
        return "".join(entries[int(setting(choice, "result") or setting(choice, "default") or 0) :][:1])
    return ""


def children(element: Element) -> Iterator[Element]:
    """An element's children. Where Word stores one thing in two forms, only the first."""
    for child in element:
        if name_of(child) != "AlternateContent":
            yield child
        elif len(child):
            yield from children(child[0])
