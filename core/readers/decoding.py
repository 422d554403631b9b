"""Bytes to text, in whatever encoding they were saved."""

import re

import chardet
from chardet.registry import lookup_encoding

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
# In a short price list, £ reads as well as Ł, so the Central European and Greek encodings count only where declared.
# Without iso8859-1, £ often reads as cp850's ú.
_OLDER = [
    "cp1252", "iso8859-1", "mac-roman", "cp850", "cp1254", "cp1257", "cp1251", "koi8-r", "cp1255", "cp1256", "cp874",
    "cp932", "euc-jp", "cp949", "gb18030", "big5",
]  # fmt: skip
_OF_NAMES = [
    "utf-8",
    "cp850",
    "cp852",
    "cp857",
    "cp866",
    "cp737",
    "cp862",
    "cp874",
    "cp932",
    "cp949",
    "gb18030",
    "big5",
]
# Programs declare the first two whatever they write, and the others for their Windows forms.
_MEANT: dict[str | None, str | None] = {"ascii": None, "utf-8": None, "iso8859-1": "cp1252", "shift_jis_2004": "cp932"}
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")


def decode(data: bytes, declared: str | None = None) -> str:
    """The text, with plain line ends and no control characters."""
    return clean(data.decode(encoding_of(data, declared), errors="replace"))


def encoding_of(data: bytes, declared: str | None = None) -> str:
    """A declared encoding is believed unless the bytes are Unicode."""
    named = lookup_encoding(declared or "")
    meant = _MEANT.get(named, named)
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_UNICODE + ([meant] if meant else _OLDER),
        no_match_encoding=None,
        prefer_superset=True,
        compat_names=False,
    )
    # It names none for text with many control characters, such as a coloured log.
    return found["encoding"] or meant or "cp1252"


def encoding_of_names(names: list[bytes]) -> str:
    """Windows writes the names in a zip in its locale's DOS encoding. Other systems write UTF-8 without saying so."""
    steps = dict.fromkeys(step for name in names for step in name.split(b"/") if not step.isascii())
    words = b" ".join(re.sub(rb"\.\w{1,5}$", b"", step) for step in steps)
    found = chardet.detect(words, include_encodings=_OF_NAMES, no_match_encoding=None, compat_names=False)
    return found["encoding"] or "cp850"


def clean(text: str) -> str:
    text = _TERMINAL_COLOUR.sub("", text)
    return _CONTROLS.sub("", text.replace("\r\n", "\n").replace("\r", "\n").replace("\x0b", "\n"))


def is_text(data: bytes) -> bool:
    sample = data[:8192]
    text = sample.decode(encoding_of(sample), errors="replace").rstrip("\0").replace("\x1b", "")
    return len(_CONTROLS.findall(text)) + text.count("\ufffd") <= 1 + len(text) // 100
