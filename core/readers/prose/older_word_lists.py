"""The automatic numbers of a Word 97–2003 document. Its lists are put as docx puts them, and counted alike."""

from lxml import etree
from lxml.builder import E

from core.readers.package import Element
from core.readers.prose.word_numbering import Numbering, Styles
from core.readers.workbooks.formula_tokens import Cursor

# Where the document's header gives the place and size of each table.
_SCHEMES, _LISTS = 0x02E2, 0x02EA
_FORMS = {
    1: "upperRoman",
    2: "lowerRoman",
    3: "upperLetter",
    4: "lowerLetter",
    22: "decimalZero",
    23: "bullet",
    255: "none",
}
_ONE_LEVEL, _NEW_START, _NEW_LEVEL = 0x01, 0x10, 0x20


class Lists:
    def __init__(self, document: bytes, table: bytes) -> None:
        stored = [Cursor(document, position).take("II") for position in (_SCHEMES, _LISTS)]
        root = E.numbering()
        if all(size for _, size in stored):
            root.extend([*_schemes(Cursor(table, stored[0][0])), *_lists(Cursor(table, stored[1][0]))])
        self._numbering = Numbering(root, Styles(etree.Element("absent")))

    def next_label(self, number: int, depth: int) -> str:
        paragraph = E.p(E.pPr(E.numPr(E.numId(val=str(number)), E.ilvl(val=str(depth)))))
        return self._numbering.next_label(paragraph) or ""


def _schemes(record: Cursor) -> list[Element]:
    heads = [record.take("I22xBx") for _ in range(record.number("H"))]
    return [
        E.abstractNum(
            *(_level(record, depth) for depth in range(1 if flags & _ONE_LEVEL else 9)), abstractNumId=str(key)
        )
        for key, flags in heads
    ]


def _level(record: Cursor, depth: int) -> Element:
    start, form, *sizes = record.take("iB19xBB2x")
    record.position += sum(sizes)
    # The lowest codes stand for the numbers of the levels.
    text = "".join(
        f"%{ord(each) + 1}" if ord(each) < 9 else each * each.isprintable() for each in record.wide_text("H")
    )
    level: Element = E.lvl(E.start(val=str(start)), E.numFmt(val=_FORMS.get(form, "decimal")), E.lvlText(val=text))
    level.set("ilvl", str(depth))
    return level


def _lists(record: Cursor) -> list[Element]:
    heads = [record.take("I8xB3x") for _ in range(record.number("I"))]
    found = []
    for number, (scheme, changes) in enumerate(heads, 1):
        record.position += 4
        found.append(
            E.num(E.abstractNumId(val=str(scheme)), *(_change(record) for _ in range(changes)), numId=str(number))
        )
    return found


def _change(record: Cursor) -> Element:
    start, flags = record.take("iB3x")
    change: Element = E.lvlOverride(ilvl=str(flags & 0x0F))
    if flags & _NEW_LEVEL:
        change.append(_level(record, flags & 0x0F))
        start = change[0][0].get("val")
    if flags & _NEW_START:
        change.append(E.startOverride(val=str(start)))
    return change
