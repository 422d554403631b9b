"""Bytes to text, in whatever encoding they were saved."""

import codecs
import re

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_LEGACY = ["cp1252", "cp1250", "cp1251", "cp932", "gb18030", "big5", "cp949", "euc_jp", "koi8_r", "cp1253", "cp1254",
           "cp1255", "cp1256", "cp1257", "cp874", "mac_roman", "cp850"]  # fmt: skip
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")
# In western text, accented letters stand singly or in pairs, and symbols stand outside words.
_NOT_WESTERN = re.compile(r"[^\x00-\x7f\s]{4}|[A-Za-z][¹³¿¥£¯¡¤¦¨¬¸¼½¾‡ˆ‰‹›ƒ†„‚][A-Za-z]|[a-z][ŽŠŸŒÀ-Þ][a-z]|\ufffd")
_SAMPLE = 200_000


def decode(data: bytes, declared: str | None = None) -> str:
    """The text, with plain line ends and no control characters. A declared encoding is believed if it fits."""
    return clean(data.decode(encoding_of(data, declared), errors="replace"))


def clean(text: str) -> str:
    return _CONTROLS.sub("", text.replace("\r\n", "\n").replace("\r", "\n").replace("\x0b", "\n"))


def is_text(data: bytes) -> bool:
    sample = data[:8192]
    text = sample.decode(wide_encoding(sample) or "latin-1", errors="replace").rstrip("\0").replace("\x1b", "")
    return len(_CONTROLS.findall(text)) + text.count("\ufffd") <= 1 + len(text) // 100


def encoding_of(data: bytes, declared: str | None = None) -> str:
    if wide := wide_encoding(data):
        return wide
    if declared and (data.isascii() or not _fits(data, "utf-8")) and _fits(data, declared):
        return "cp1252" if codecs.lookup(declared).name == "iso8859-1" else declared
    as_utf8 = data.decode("utf-8", errors="replace")
    broken = as_utf8.count("\ufffd")
    if not broken or len(as_utf8) - len(as_utf8.encode("ascii", errors="ignore")) > 5 * broken:
        return "utf-8"
    return _legacy_encoding(b"\n".join(line for line in data.split(b"\n") if not line.isascii())[:_SAMPLE])


def wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    sample = data[:4096]
    zeros = [sample[offset::4].count(0) / max(1, len(sample[offset::4])) for offset in range(4)]
    if min(zeros[2:]) > 0.9 and zeros[0] < 0.1:
        return "utf-32-le"
    if min(zeros[:2]) > 0.9 and zeros[3] < 0.1:
        return "utf-32-be"
    even, odd = zeros[0] + zeros[2], zeros[1] + zeros[3]
    if max(even, odd) > 0.2 and min(even, odd) < 0.1 * max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _fits(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except (ValueError, LookupError):
        return False
    return True


def _legacy_encoding(sample: bytes) -> str:
    if not _NOT_WESTERN.search(sample.decode("cp1252", errors="replace")):
        return "cp1252"
    # Imported here because it is slow to load and seldom needed.
    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=_LEGACY).best()
    return best.encoding if best else "cp1252"
