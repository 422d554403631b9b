"""The steps of a workbook's Power Query queries, which MS-QDEFF packs in a zip inside an XML part. None is run."""

import base64
import re
import zipfile
import zlib

from lxml import etree

from core.readers.decoding import decode
from core.readers.package import Package, name_of
from core.readers.types import Code, Limits, Reading

_QUERY = re.compile(r'^(?:\[[^\n]*\]\s*)?shared\s+(?:#"((?:[^"]|"")*)"|([^\s=]+))\s*=', re.M)


def add_queries(reading: Reading, package: Package, limits: Limits) -> None:
    for part in package.parts_in("customXml"):
        try:
            root = package.xml(part) if part.endswith(".xml") else None
            if root is not None and name_of(root) == "DataMashup":
                reading.code += _queries(base64.b64decode(root.text or ""), limits)
        except (etree.XMLSyntaxError, zipfile.BadZipFile, zlib.error, KeyError, ValueError):
            reading.missed("The part that holds its Power Query steps is damaged, and they could not be read.")


def _queries(mashup: bytes, limits: Limits) -> list[Code]:
    size = int.from_bytes(mashup[4:8], "little")
    section = decode(Package(mashup[8 : 8 + size], limits).read("Formulas/Section1.m"))
    found = list(_QUERY.finditer(section))
    ends = [each.start() for each in found[1:]] + [len(section)]
    return [
        Code(language="power query", text=section[each.start() : end].strip(), place=f"query {each[1] or each[2]}")
        for each, end in zip(found, ends, strict=False)
    ]
