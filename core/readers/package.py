"""The zip of XML parts that Office and OpenDocument files are made of."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from datetime import date
from typing import IO, NamedTuple, TypeAlias
from urllib.parse import unquote

from lxml import etree

from core.readers.types import MEGABYTE, Attachment, Limits, Reading, UnreadableError, too_deep

Element: TypeAlias = etree._Element

XML_DEPTH = 256  # The parser's own limit.
# What the libraries that write these files put down when nobody is named.
_NOBODY = {"openpyxl", "python-docx", "unknown", "anonymous", "author", "user", "apache poi", "microsoft office user"}
_NO_TITLE = {"untitled", "anonymous", "powerpoint presentation", "word document"}


class Relation(NamedTuple):
    """`target` is a part's name, or for an external relation an address that is never followed."""

    kind: str
    target: str
    external: bool


class Package:
    def __init__(self, data: bytes, limits: Limits) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        check_unpacked_size(members, limits)
        self._members = {_key(member.filename): member for member in members}

    def __contains__(self, part: str) -> bool:
        return _key(part) in self._members

    def parts_in(self, folder: str) -> list[str]:
        return [part for part in self._members if posixpath.dirname(part) == _key(folder)]

    def open(self, part: str) -> IO[bytes]:
        return self._zip.open(self._members[_key(part)])

    def read(self, part: str) -> bytes:
        return self._zip.read(self._members[_key(part)])

    def xml(self, part: str) -> Element:
        """The root of a part. An absent part is an empty one."""
        return parse_xml(self.read(part)) if part in self else etree.Element("absent")

    def stream(self, part: str, *names: str) -> Iterator[Element]:
        """The elements of a large part that have these names, each forgotten once it has been used."""
        tags = [f"{{*}}{name}" for name in names]
        with self.open(part) as source:
            events = etree.iterparse(source, tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True)
            for _, element in events:
                yield element
                element.clear()
                if (previous := element.getprevious()) is not None and (parent := element.getparent()) is not None:
                    parent.remove(previous)

    def relations(self, part: str) -> dict[str, Relation]:
        folder, name = posixpath.split(part)
        found = {}
        for relation in self.xml(posixpath.join(folder, "_rels", f"{name}.rels")):
            target, external = relation.get("Target", ""), relation.get("TargetMode") == "External"
            if not external:
                target = posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/"))).lstrip("/")
            found[relation.get("Id", "")] = Relation(relation.get("Type", "").rpartition("/")[2], target, external)
        return found

    def related(self, part: str, kind: str) -> list[str]:
        targets = [r.target for r in self.relations(part).values() if r.kind == kind and not r.external]
        return [target for target in targets if target in self]

    def embedded(self, part: str) -> list[Attachment]:
        """The documents pasted into a part. Other programs' objects, which end in .bin, are left out."""
        found = [each for kind in ("package", "oleObject", "aFChunk") for each in self.related(part, kind)]
        return [Attachment(posixpath.basename(each), self.read(each)) for each in found if not each.endswith(".bin")]

    def main_part(self) -> str:
        usual = ["xl/workbook.xml", "xl/workbook.bin", "word/document.xml", "ppt/presentation.xml"]
        return next((part for part in self.related("", "officeDocument") + usual if part in self), "")

    def describe(self, reading: Reading) -> None:
        """Give the reading the title, author and date that the file records of itself."""
        try:
            root = self.xml("docProps/core.xml" if "docProps/core.xml" in self else "meta.xml")
        except etree.XMLSyntaxError:
            return
        facts = {name_of(element): (element.text or "").strip() for element in root.iter("{*}*")}
        author = facts.get("creator") or facts.get("lastModifiedBy") or facts.get("initial-creator", "")
        describe(reading, facts.get("title", ""), author)
        # A library that names itself as the author also leaves its template's date.
        if author.casefold() != "python-docx":
            reading.dated = iso_date(facts.get("modified") or facts.get("date") or facts.get("created", ""))


def describe(reading: Reading, title: str, author: str) -> None:
    reading.title = "" if title.strip("() ").casefold() in _NO_TITLE else title.strip()
    reading.author = "" if author.strip("() ").casefold() in _NOBODY else author.strip()


def iso_date(text: str) -> date | None:
    try:
        return date.fromisoformat(text[:10])
    except ValueError:
        return None


def check_unpacked_size(members: list[zipfile.ZipInfo], limits: Limits) -> None:
    # The sizes that a zip declares can be trusted, because `zipfile` never yields more than them.
    size = sum(member.file_size for member in members) / MEGABYTE
    if size > limits.unpacked_mb:
        raise UnreadableError(f"It unpacks to {size:,.0f} MB, and the limit is {limits.unpacked_mb:,g} MB.")


def parse_xml(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise too_deep("XML", XML_DEPTH) from error
        raise


def name_of(element: Element) -> str:
    """An element's name without its namespace, which differs between the strict and the usual form of a format."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element | None, name: str, default: str = "") -> str:
    """An attribute in any namespace."""
    if element is not None:
        for key, value in element.items():
            if str(key).rpartition("}")[2] == name:
                return str(value)
    return default


def relation_id(element: Element) -> str:
    return next((str(value) for key, value in element.items() if str(key).endswith("}id")), "")


def _key(part: str) -> str:
    return unquote(part).replace("\\", "/").lstrip("/").casefold()
