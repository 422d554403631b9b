"""The package as one web page that needs no server. It is also the layout for printing."""

from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from offboarding.exports.front_matter import how_to_read, particulars
from offboarding.package.layout import Layout

STYLESHEETS = ("css/base-tokens.css", "css/base-components.css", "css/package.css", "css/package-paper.css")


def paper_context(layout: Layout) -> dict[str, Any]:
    front = {"particulars": particulars(layout), "how_to_read": how_to_read(layout)}
    return {"layout": layout, "on_paper": True, "stylesheets": STYLESHEETS, **front}


def write(layout: Layout, source_files: dict[int, str] | None = None) -> bytes:
    """`source_files` gives the address of each citation's file, where they travel with the page."""
    styles = "\n".join(Path(str(finders.find(name))).read_text(encoding="utf-8") for name in STYLESHEETS)
    sources = [(citation, (source_files or {}).get(citation.number, "")) for citation in layout.sources]
    context = paper_context(layout) | {"styles": styles, "sources": sources}
    return render_to_string("package/paper.html", context).encode()
