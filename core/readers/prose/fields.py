"""Word's fields, whose instructions docx, doc and rtf all write alike."""

import re
from dataclasses import dataclass

from core.readers.inline import in_font, linked

MARKS = OPEN, RESULT, CLOSE = "\x13", "\x14", "\x15"
_LINK = re.compile(r'\s*HYPERLINK\s+(?:"([^"]+)"|([^\s"\\]\S*))(?:.*\\l\s+"([^"]*)")?', re.I | re.S)
_SYMBOL = re.compile(r'\s*SYMBOL\s+(\d{1,5})\s.*?\\f\s+"([^"]*)"', re.I | re.S)


def field_words(instruction: str, result: str) -> str:
    """What a field shows, given the result that is stored with it."""
    if link := _LINK.match(instruction):
        address = (link[1] or link[2]).replace("\\\\", "\\")
        return linked(result, f"{address}#{link[3]}" if link[3] else address)
    if symbol := _SYMBOL.match(instruction):
        return result if result.strip() else in_font(chr(int(symbol[1])), symbol[2])
    return result


@dataclass
class _Field:
    start: int
    instruction: str = ""
    has_result: bool = False


class Fields:
    """Collects text in which fields open, give their instruction, give their result and close. They nest."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._open: list[_Field] = []

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    @property
    def is_in_instruction(self) -> bool:
        return any(not field.has_result for field in self._open)

    def add(self, words: str) -> None:
        self._pieces.append(words)

    def instruct(self, words: str) -> None:
        if self._open:
            self._open[-1].instruction += words

    def mark(self, mark: str) -> None:
        """One of `MARKS`."""
        if mark == OPEN:
            self._open.append(_Field(len(self._pieces)))
        elif mark == RESULT and self._open:
            self._open[-1].has_result = True
        elif self._open:
            field = self._open.pop()
            self._pieces[field.start :] = [field_words(field.instruction, "".join(self._pieces[field.start :]))]
