"""The package as files to take away. Each holds only what the member may see, and keeps its citations."""

from collections.abc import Callable
from typing import NamedTuple

from core.access import Member
from core.errors import Problem
from offboarding.exports import archive, calendar, data, html, markdown, pdf, word
from offboarding.exports.data import entries_of
from offboarding.package.layout import Layout
from offboarding.package.models import Revision

__all__ = ["EXTENSIONS", "FORMATS", "entries_of", "export"]


class Format(NamedTuple):
    label: str
    content_type: str
    write: Callable[[Layout], bytes]


def _everything(layout: Layout) -> bytes:
    documents = {f"package.{name}": each.write(layout) for name, each in FORMATS.items() if name != "zip"}
    return archive.write(layout, documents)


FORMATS = {
    "pdf": Format("PDF", "application/pdf", pdf.write),
    "docx": Format("Word", "application/vnd.openxmlformats-officedocument.wordprocessingml.document", word.write),
    "html": Format("Web page", "text/html; charset=utf-8", html.write),
    "md": Format("Markdown", "text/markdown; charset=utf-8", markdown.write),
    "json": Format("JSON", "application/json", data.write),
    "ics": Format("Calendar", "text/calendar; charset=utf-8", calendar.write),
    "zip": Format("Everything, as a zip", "application/zip", _everything),
}
EXTENSIONS = tuple(FORMATS)


def export(member: Member, revision: Revision, extension: str) -> bytes:
    if not (wanted := FORMATS.get(extension.lower().lstrip("."))):
        raise Problem(f"The package cannot be written as “{extension}”. Choose from {', '.join(EXTENSIONS)}.")
    return wanted.write(Layout(member, revision))
