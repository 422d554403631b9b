"""The source of a workbook's macros. It is read as text and never run."""

import io
import re

import olefile

from core.readers.decoding import decode
from core.readers.types import Code, Macro, Reading

# A module's stream ends with its compressed source, which always opens with "Attribute VB_Name".
_SOURCE = re.compile(rb"\x01..\x00Attribut", re.S)
_CHUNK = 4096


def add_macros(reading: Reading, container: bytes) -> None:
    """`container` is an OLE file: an xls workbook, or the macro project inside a newer one."""
    try:
        with olefile.OleFileIO(io.BytesIO(container)) as storage:
            paths = [path for path in storage.listdir() if len(path) > 1 and path[-2].upper() == "VBA"]
            modules = {path[-1]: _source(storage.openstream(path).read()) for path in paths}
    except (OSError, IndexError, ValueError):
        reading.macros.append(Macro(name="Macros", locator="macros"))
        reading.missed("It has macros whose source could not be read.")
        return
    for name, source in modules.items():
        if source:
            reading.code.append(Code(language="vba", text=source, place=f"macro {name}"))
            reading.macros.append(Macro(name=name, locator=f"macro {name}, line 1"))


def _source(stream: bytes) -> str:
    starts = [match.start() for match in _SOURCE.finditer(stream)]
    if not starts:
        return ""
    lines = decode(_decompress(stream[starts[0] + 1 :])).split("\n")
    source = "\n".join(line for line in lines if not line.startswith("Attribute ")).strip()
    return "" if source == "Option Explicit" else source


def _decompress(data: bytes) -> bytes:
    """Undo the run-length compression that the MS-OVBA specification defines."""
    chunks, position = [], 0
    while position + 2 < len(data):
        header = int.from_bytes(data[position : position + 2], "little")
        end = position + (header & 0x0FFF) + 3
        body = data[position + 2 : end]
        chunks.append(_expand(body) if header & 0x8000 else body)
        position = end
    return b"".join(chunks).rstrip(b"\0")


def _expand(body: bytes) -> bytes:
    out, position = bytearray(), 0
    while position < len(body) and len(out) < _CHUNK:
        flags = body[position]
        position += 1
        for bit in range(8):
            if position >= len(body):
                break
            if not flags >> bit & 1:
                out.append(body[position])
                position += 1
                continue
            token = int.from_bytes(body[position : position + 2], "little")
            position += 2
            length_bits = 16 - max(4, (len(out) - 1).bit_length())
            distance = (token >> length_bits) + 1
            for _ in range((token & (1 << length_bits) - 1) + 3):
                out.append(out[-distance])
    return bytes(out)
