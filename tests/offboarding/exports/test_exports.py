"""Taking the package away."""

import json
import zipfile
from io import BytesIO

import docx
import pytest
from django.utils import timezone
from icalendar import Calendar
from markdown_it import MarkdownIt
from pypdf import PdfReader

from core.errors import Problem
from offboarding.exports import EXTENSIONS, entries_of, export
from offboarding.review.amendments import entry_edit
from tests.fixtures import client_for
from tests.offboarding.package.story import EXPIRY, FILES, REASON, Story

AWKWARD = "# <script>alert(1)</script> ![x](https://example.com/x.png) [a](b) | *b* _c_ \x0b end"


def exported(story, extension, member=None):
    return export(member or story.cast.manager, story.latest, extension)


def pdf_text(story):
    return " ".join(" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(exported(story, "pdf"))).pages)


def test_a_warning_and_an_answer_in_the_faq_are_in_every_format(story):
    story.cast.add({"manual.md": FILES["manual.md"].replace("£2,000", "£2,500")})
    word = "".join(docx.Document(BytesIO(exported(story, "docx"))).element.body.itertext())
    for text in (story.text(), exported(story, "html").decode(), word, pdf_text(story)):
        assert "Its source has been replaced" in text
        assert "a sixth of every batch" in text.rpartition("FAQ")[2].partition("Sources")[0]


def test_word_is_dated_today_and_opens_in_no_compatibility_mode(story):
    document = docx.Document(BytesIO(exported(story, "docx")))
    assert document.core_properties.created.date() == timezone.now().date()
    assert document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']/@w:val") == ["15"]


def test_the_zip_has_the_version_of_a_file_that_its_revision_cites(story):
    story.cast.add({"manual.md": FILES["manual.md"].replace("£2,000", "£2,500")})
    archive = zipfile.ZipFile(BytesIO(exported(story, "zip")))
    assert "£2,000" in archive.read("sources/earlier/version 1/manual.md").decode()
    assert 'href="sources/earlier/version%201/manual.md"' in archive.read("package.html").decode()


def test_json_has_a_version_and_citations(story):
    package = json.loads(exported(story, "json"))
    entry = next(entry for entry in package["entries"] if entry["text"] == REASON)
    assert package["format_version"] == 1
    assert entry["citations"][0]["quote"] == REASON
    assert entry["context"]["citations"][0]["file"] == "prices.py"
    assert entry in entries_of(story.cast.manager, story.latest)


def test_every_citation_in_markdown_and_word_leads_to_its_quote(story):
    markdown = exported(story, "md").decode()
    number = markdown.partition(REASON)[2].partition("[")[2].partition("]")[0]
    assert f"“{REASON}”" in next(line for line in markdown.splitlines() if line.startswith(f"{number}. **Interview"))
    document = docx.Document(BytesIO(exported(story, "docx")))
    body = document.element.body
    assert set(body.xpath("//w:hyperlink/@w:anchor")) <= set(body.xpath("//w:bookmarkStart/@w:name"))
    assert any(p.text.startswith(f"[{number}]") and REASON in p.text for p in document.paragraphs)
    assert [p.text for p in document.paragraphs if p.style.name == "Heading 1"][:2] == ["Abstract", "Introduction"]


def test_the_calendar_has_the_duty_and_the_date_with_their_sources(story):
    weekly, lease = Calendar.from_ical(exported(story, "ics")).walk("VEVENT")
    assert weekly["rrule"]["BYDAY"] == ["MO"]
    assert weekly["dtstart"].dt.weekday() == 0
    assert lease["dtstart"].dt == EXPIRY
    assert "manual.md" in lease["description"]


def test_the_zip_stands_alone(story):
    archive = zipfile.ZipFile(BytesIO(exported(story, "zip")))
    stages = {"corpus.txt", "global-summary.md", "backlog.json", "transcript.md", "facts.json", "summary.md"}
    assert {f"stages/{name}" for name in stages} | {f"sources/{name}" for name in FILES} <= set(archive.namelist())
    page = archive.read("package.html").decode()
    assert 'href="sources/manual.md"' in page
    assert "/static/" not in page
    assert "/w/" not in page
    assert all(
        REASON in archive.read(f"stages/{name}").decode() for name in ("transcript.md", "facts.json", "summary.md")
    )


def test_a_successors_zip_has_no_secret_and_no_transcript(cast):
    story = Story(cast).interviewed(FILES | {"sync.sh": 'export DB_PASSWORD="tulip-9-marrow-77"\n'})
    story.publish()
    archive = zipfile.ZipFile(BytesIO(exported(story, "zip", cast.successor)))
    assert "sources/sync.sh.txt" in archive.namelist()
    assert "stages/transcript.md" not in archive.namelist()
    assert not [name for name in archive.namelist() if b"tulip-9" in archive.read(name)]


def test_peoples_text_stays_text_in_every_format(story):
    entry = story.entry("two people")
    entry_edit(member=story.cast.reviewer, key=entry.key, text=AWKWARD, seen=entry.digest)
    for html in (MarkdownIt().render(exported(story, "md").decode()), exported(story, "html").decode()):
        assert "&lt;script&gt;" in html
        assert not any(tag in html for tag in ("<script", "<img", 'href="b"', "<em>b", "<em>c"))
    assert "<script>" in "".join(docx.Document(BytesIO(exported(story, "docx"))).element.body.itertext())
    assert "<script>alert(1)</script>" in pdf_text(story).replace("\u200b", "").replace("/ ", "/")
    assert len(Calendar.from_ical(exported(story, "ics")).walk("VEVENT")) >= 2


def test_downloads_are_audited_and_a_successor_gets_only_what_was_published(story):
    cast = story.cast
    assert client_for(cast.successor).get(cast.url("package:download", 1, "md")).status_code == 404
    client = client_for(cast.reviewer)
    for extension in EXTENSIONS:
        response = client.get(cast.url("package:download", 1, extension))
        assert response["Content-Disposition"] == f'attachment; filename="analyst-handover-1.{extension}"'
    assert cast.workspace.audit_entries.filter(action="exported").count() == len(EXTENSIONS)
    assert client.get(cast.url("package:download", 1, "exe")).status_code == 404
    with pytest.raises(Problem, match="Choose from pdf, docx"):
        exported(story, "exe")
