"""Bytes to text, in whatever encoding they were saved."""

import codecs
import re
from collections import Counter
from itertools import islice

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_LATIN = ["cp1252", "cp1250", "cp1254", "iso8859_2", "cp1257", "mac_roman", "cp850"]
_OTHER_ALPHABETS = ["cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp874"]
# East Asian encodings put their everyday characters first, so a wrong one shows by the rare characters that it gives.
_EVERYDAY = {
    "cp932": rb"[\x81-\x83\x88-\x98].",
    "cp949": rb"[\xa1\xb0-\xc8][\xa1-\xfe]",
    "gb18030": rb"[\xa1\xa3\xb0-\xd7][\xa1-\xfe]",
    "euc_jp": rb"[\xa1\xa4\xa5\xb0-\xcf].",
    "big5": rb"[\xa1\xa4-\xc6].",
}
# The accented letters of each language that is written in one of the Latin encodings.
_ALPHABETS = [
    "àâæçéèêëîïôœùûü", "äöüßé", "áéíóúñü", "áàâãçéêíóôõú", "àèéìòù", "åäæöøé", "áðéíóúýþæö", "ąćęłńóśźż",
    "áäčďéěíĺľňóôřšťúůýž", "áéíóöőúüű", "ăâîşţ", "čćđšž", "çğıöşüâ\u0307", "ąčęėįšųūž", "āčēģīķļņšūž",
]  # fmt: skip
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f\ud800-\udfff\ufeff\ufffe\uffff]")
_SIGNS = "£€°–—‘’“”„«»•…§©®™±×·½¼¾²³µ¿¡ºª\u00a0"
# What a wrong encoding leaves in Latin text: signs or capitals inside words, and characters that it does not have.
_ODD = re.compile(
    r"[^\W\d](?:[¹³¿¡¥£¯¤¦¨¬¸¼½¾‡ˆ‰‹›ƒ†„‚”±¶])[^\W\d]|[a-z][ŽŠŸŒÀ-ÖØ-Þ]"
    r"|[\ufffd\x80-\x9f]|(?<!\S)[ˆƒ](?!\S)"
)
_SAMPLE_LINES = 500


def decode(data: bytes, declared: str | None = None) -> str:
    """The text, with plain line ends and no control characters. A declared encoding is believed if it fits."""
    return clean(data.decode(encoding_of(data, declared), errors="replace"))


def clean(text: str) -> str:
    text = _TERMINAL_COLOUR.sub("", text)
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
    lines = (line for line in data.split(b"\n") if not line.isascii())
    return _legacy_encoding(b"\n".join(islice(lines, _SAMPLE_LINES)))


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
        codecs.lookup(encoding)  # Decoding no bytes succeeds under any name.
        data.decode(encoding)
    except (ValueError, LookupError):
        return False
    return True


def _legacy_encoding(sample: bytes) -> str:
    """Accented letters stand singly or in pairs. Long runs of high bytes are another script."""
    in_runs = sum(map(len, re.findall(rb"(?:[\x80-\xff][\x40-\x7e\x80-\xff]){2,}", sample)))
    high = len(sample) - len(sample.decode("ascii", errors="ignore"))
    if in_runs > 0.6 * high and not _is_latin(sample):
        shares = {encoding: _everyday_share(sample, encoding) for encoding in _EVERYDAY}
        if max(shares.values()) >= 0.8:
            return max(shares, key=shares.__getitem__)
        # Imported here because it is slow to load and seldom needed.
        from charset_normalizer import from_bytes

        if re.search(rb"[\x80-\xff]{3}", sample) and (best := from_bytes(sample, cp_isolation=_OTHER_ALPHABETS).best()):
            return best.encoding
        if re.search(rb"[\xc0-\xff]{5}", sample):
            return "cp1251"
    western = sample.decode("cp1252", errors="replace")
    # A few foreign names must not turn a western text into another language.
    if not _ODD.search(western) and len({letter for letter in western if letter > "\x7f" and letter.isalpha()}) < 5:
        return "cp1252"
    best_fit = max(_LATIN, key=lambda encoding: _fit(sample, encoding))
    return best_fit if _fit(sample, best_fit) > 0.9 else "cp1252"


def _everyday_share(sample: bytes, encoding: str) -> float:
    text = sample[:10_000].decode(encoding, errors="replace")
    wide = [character.encode(encoding, errors="replace") for character in text if character > "\x7f"]
    return sum(bool(re.fullmatch(_EVERYDAY[encoding], each, re.S)) for each in wide) / max(1, len(wide))


def _is_latin(sample: bytes) -> bool:
    return not re.search(rb"[\x80-\xff]{4}", sample) and any(_fit(sample, encoding) == 1 for encoding in _LATIN[:4])


def _fit(sample: bytes, encoding: str) -> float:
    """The share of a text's special characters that belong to any one language."""
    text = sample.decode(encoding, errors="replace")
    counts = Counter(character for character in text.lower() if character > "\x7f")
    fitting = max(sum(counts[character] for character in alphabet + _SIGNS) for alphabet in _ALPHABETS)
    return (fitting - len(_ODD.findall(text))) / max(1, counts.total())
