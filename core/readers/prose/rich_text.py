"""Rich text (rtf). striprtf gives the words but not their look, so signs of the look are written in for it to carry."""

import re
from typing import NamedTuple

from striprtf.striprtf import font_table_group, remove_pict_groups, rtf_to_text

from core.readers.inline import Look, box, in_font, is_symbol_font
from core.readers.prose.fields import CLOSE, MARKS, OPEN, RESULT, Fields

_TOKEN = re.compile(r"\\([a-z]+)(-?\d+)? ?|\\'([0-9a-fA-F]{2})|\\.|[{}]|[^\\{}]+", re.S)
_FONT = re.compile(r"\\f(\d+)(?:\\[a-z]+-?\d* ?|\{[^{}]*\}|\s)*+([^\\{};]+)")
_FIELD_PART = re.compile(r"\\ff(type|res|defres)(\d+)|\\ffl ([^{}]*)")
_SHIFTS = {"super": 1, "sub": -1, "nosupersub": 0}
_CROSSINGS = ("strike", "striked", "deleted", "v")
# The signs are characters that Unicode keeps for a program's own use.
_LOOKS = {chr(0xFDE0 + 3 * gone + shift + 1): Look(gone, shift) for gone in (False, True) for shift in (-1, 0, 1)}
_SIGNS = {look: sign for sign, look in _LOOKS.items()}
_UNTOUCHED = 25  # A form's field that still has its default.


class _State(NamedTuple):
    crossings: frozenset[str] = frozenset()
    shift: int = 0
    font: str = ""

    @property
    def sign(self) -> str:
        return _SIGNS[Look(bool(self.crossings), self.shift)]


def marked_text(source: str) -> str:
    """A line for each paragraph, with a bar after each cell of a table."""
    return _written(rtf_to_text(_Signer(remove_pict_groups(source)).signed(), errors="replace"))


class _Signer:
    def __init__(self, source: str) -> None:
        self._source = source
        fonts = _FONT.findall(font_table_group(source))
        self._symbol_fonts = {number: name.strip() for number, name in fonts if is_symbol_font(name.strip())}
        self._state = _State()
        # For each open group, the state outside it and the sign that ends it.
        self._groups: list[tuple[_State, str]] = []
        self._pieces: list[str] = []
        self._follows_unicode = False

    def signed(self) -> str:
        for token in _TOKEN.finditer(self._source):
            before = self._state.sign
            self._pieces.append(self._rewritten(token))
            self._follows_unicode = token[1] == "u"
            if self._state.sign != before:
                self._pieces.append(_escaped(self._state.sign))
        return "".join(self._pieces)

    def _rewritten(self, token: re.Match[str]) -> str:
        if token[0] == "{":
            self._groups.append((self._state, ""))
        elif token[0] == "}" and self._groups:
            self._state, ending = self._groups.pop()
            return "}" + ending
        elif token[1]:
            return self._control(token)
        elif self._state.font and not self._follows_unicode and (token[3] or token[0][0] != "\\"):
            codes = chr(int(token[3], 16)) if token[3] else re.sub(r"[\r\n]", "", token[0])
            return _escaped(in_font(codes, self._state.font))
        elif "FORMCHECKBOX" in token[0] and "\\formfield" not in self._rest_of_field(token.end()):
            self._put_after_field(_escaped(box(False)))
        elif token[0][0] != "\\":
            # striprtf would write some links' addresses by itself.
            return token[0].replace("HYPERLINK", "hyperlink")
        return token[0]

    def _control(self, token: re.Match[str]) -> str:
        word, number, state = token[1], token[2], self._state
        if word in _CROSSINGS:
            crossings = state.crossings - {word} if number == "0" else state.crossings | {word}
            self._state = state._replace(crossings=crossings)
        elif word in _SHIFTS:
            self._state = state._replace(shift=_SHIFTS[word])
        elif word == "f":
            self._state = state._replace(font=self._symbol_fonts.get(number, ""))
        elif word == "plain":
            self._state = _State()
        elif word == "u" and number and state.font and int(number) % 0x10000 >> 8 == 0xF0:
            return _escaped(in_font(chr(int(number) % 0x10000), state.font)) + r"\u8203 "
        elif word in ("field", "fldinst") and self._groups:
            self._groups[-1] = self._groups[-1][0], _escaped(CLOSE if word == "field" else RESULT)
            if word == "fldinst" and "\\*" in self._pieces[-2:]:
                self._pieces[-2:] = [piece for piece in self._pieces[-2:] if piece != "\\*"]
            return _escaped(OPEN) if word == "field" else ""
        elif word == "formfield" and len(self._groups) > 1:
            self._answer(token.end())
        elif word == "pntext":
            return ""
        return token[0]

    def _answer(self, position: int) -> None:
        """A tick box or a drop-down list has no result, so its state is put after the field that holds it."""
        parts = _FIELD_PART.findall(self._rest_of_field(position))
        facts = {name: int(number) for name, number, _ in parts if name}
        chosen = facts.get("defres", 0) if facts.get("res", _UNTOUCHED) == _UNTOUCHED else facts["res"]
        entries = [entry for name, _, entry in parts if not name]
        answer = {1: _escaped(box(bool(chosen))), 2: "".join(entries[chosen:][:1])}.get(facts.get("type", 0), "")
        self._put_after_field(answer)

    def _rest_of_field(self, position: int) -> str:
        return re.split(r"\\fldrslt|\\field", self._source[position : position + 5000])[0]

    def _put_after_field(self, answer: str) -> None:
        for index, (state, ending) in reversed(list(enumerate(self._groups))):
            if ending == _escaped(CLOSE):
                self._groups[index] = state, ending + answer
                return


def _escaped(text: str) -> str:
    return r"{\uc0" + "".join(rf"\u{ord(character)} " for character in text) + "}"


def _written(text: str) -> str:
    fields, look = Fields(), Look()
    for piece in re.split("([\x13-\x15\ufde0-\ufdef\n|])", text):
        if piece in _LOOKS:
            look = _LOOKS[piece]
        elif piece in MARKS:
            fields.mark(piece)
        elif fields.is_in_instruction:
            fields.instruct(piece)
        else:
            fields.add(piece if piece in "\n|" else look.written(piece))
    return fields.text
