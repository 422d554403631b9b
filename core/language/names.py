"""How a person's name is spelt. Only the words around it can say that it is a person's."""

_CAPITAL, _SMALL = "[A-ZÀ-ÖØ-Þ]", r"[^\W\d_A-ZÀ-Þ]"
NAME_WORD = rf"(?-i:(?:O['’])?{_CAPITAL}{_SMALL}+(?:[-'’]?{_CAPITAL}{_SMALL}+){{0,2}})"
_NEXT_WORD = rf"(?: (?:van|von|de|der|da|di|al)){{0,2}} {NAME_WORD}"
NAME = rf"{NAME_WORD}(?:{_NEXT_WORD})*"
FULL_NAME = rf"{NAME_WORD}{_NEXT_WORD}"
SHORT_NAME = rf"{NAME_WORD}(?:{_NEXT_WORD})?"  # One word or two.
