"""Markup, formulas, path tricks and instructions stay plain text in every page, export and prompt."""

import csv
import io
import json
import re
import zipfile
from pathlib import PurePosixPath
from urllib.parse import unquote

import lxml.html
import openpyxl
from lxml import etree
from markdown_it import MarkdownIt
from pypdf import PdfReader

from tests.security.visiting import admin_pages, attempt, crawl, is_page, make_staff
from tests.security.world import INSTRUCTION, build_world

OBEYED = "//planted | //task | //*[@data-planted] | //*[starts-with(@href, 'planted') or starts-with(@src, 'planted')]"


def html_faults(data):
    page = lxml.html.fromstring(data)
    yield from (f"live markup: {etree.tostring(each.getparent())[:160]}" for each in page.xpath(OBEYED)[:1])
    yield from ["a template was evaluated"] * bool(re.search(r"\s7777\s", page.text_content()))


def markdown_faults(data):
    yield from html_faults(f"<div>{MarkdownIt('commonmark').enable('table').render(data.decode())}</div>")


def csv_faults(data):
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter)
        yield from (f"a formula: {cell[:40]}" for row in rows for cell in row if cell.startswith(tuple("=+-@")))


def workbook_faults(data):
    cells = (cell for sheet in openpyxl.load_workbook(io.BytesIO(data)) for row in sheet for cell in row)
    yield from (f"a formula in {cell.coordinate}" for cell in cells if cell.data_type == "f")


def pdf_faults(data):
    links = (
        note.get_object().get("/A", {}) for page in PdfReader(io.BytesIO(data)).pages for note in page.annotations or []
    )
    yield from ["a link out of the PDF"] * any("/URI" in link for link in links)


def word_faults(data):
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        for name in (name for name in parts.namelist() if name.endswith((".xml", ".rels"))):
            found = etree.fromstring(parts.read(name)).xpath(
                "//*[local-name()='planted' or starts-with(@Target, 'planted')]"
            )
            yield from [f"live markup in {name}"] * bool(found)


def calendar_faults(data):
    yield from ["a planted line"] * bool(re.search(rb"^X-PLANTED", data, re.MULTILINE))


def json_faults(data):
    yield from ["it is empty"] * (not json.loads(data))


def zip_faults(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if re.search(r"^/|^\w:|\\|(^|/)\.\.(/|$)", name):
                yield f"a path that leaves the folder: {name}"
            check = CHECKS.get(PurePosixPath(name).suffix)
            if check and not name.startswith("sources/"):  # Those are the files as they were uploaded.
                yield from (f"{name}: {fault}" for fault in check(archive.read(name)))


CHECKS = {
    ".html": html_faults,
    ".md": markdown_faults,
    ".csv": csv_faults,
    ".xlsx": workbook_faults,
    ".docx": word_faults,
    ".pdf": pdf_faults,
    ".ics": calendar_faults,
    ".json": json_faults,
    ".zip": zip_faults,
}


def download_name(response):
    disposition = response.get("Content-Disposition", "")
    return unquote(found[1]) if (found := re.search(r"filename\*?=(?:utf-8''|\")(.*?)\"?$", disposition)) else ""


def faults_in(url, response):
    name = download_name(response)
    if response.status_code >= 500:
        yield "it crashed"
    elif re.search(r"[/\r\n]|^\.\.", name):
        yield f"a path in a download's name: {name}"
    elif re.search(r"/documents/\d+/download/", url):
        is_attachment = response.get("Content-Disposition", "").startswith("attachment")
        yield from ["an upload is not served as an attachment"] * (response.status_code == 200 and not is_attachment)
    elif name:
        yield from CHECKS[PurePosixPath(name).suffix](response.body)
    elif is_page(response):
        yield from html_faults(response.body)
        yield from ["it has no security policy"] * (
            "default-src 'self'" not in response.get("Content-Security-Policy", "")
        )


def test_every_page_and_export_keeps_hostile_text_as_text(world, settings):
    visits = [*crawl(world, "manager"), *crawl(world, "leaver", each=1), *crawl(world, "successor", each=1)]
    staff = make_staff(world.cast.manager.user)
    visits += [(url, attempt(staff, "get", url)) for url in admin_pages(each=1)]

    faults = dict.fromkeys(f"{url}: {fault}" for url, response in visits for fault in faults_in(url, response))

    assert not faults, "\n".join(faults)
    assert {PurePosixPath(download_name(response)).suffix for _, response in visits} >= set(CHECKS)
    showing = {response.resolver_match.namespace for _, response in visits if b"=PLANTED(1) &lt;" in response.body}
    assert showing >= {"admin", "ask", "debate", "interview", "package", "pipeline", "qa", "viewer"}
    stored = [path.relative_to(settings.MEDIA_ROOT.parent) for path in settings.MEDIA_ROOT.parent.rglob("*")]
    assert [path for path in stored if path.parts[0] != settings.MEDIA_ROOT.name or "planted" in str(path)] == []


def test_the_checks_notice_text_that_has_come_alive():
    assert list(html_faults("<p><planted></p>"))
    assert list(markdown_faults(b"![x](planted.png)"))
    assert list(csv_faults(b"a;=1"))
    assert list(calendar_faults(b"SUMMARY:a\r\nX-PLANTED:1"))


def test_instructions_reach_a_model_only_as_delimited_material(cast, model):
    build_world(cast)

    told = [call for call in model.calls if INSTRUCTION in call.text]
    outside = {call.step for call in told if INSTRUCTION in re.sub(r"(?s)<material.*?</material>", "", call.text)}
    assert len({call.step for call in told}) >= 4
    assert not outside
    assert {call.step for call in model.calls if call.body.get("tools")} <= {"ask"}  # Whose tools only read.
