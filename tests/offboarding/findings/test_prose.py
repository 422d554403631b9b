import tomllib
from pathlib import Path

import pytest

from tests import folders
from tests.folders.makers import mail, word, workbook
from tests.offboarding.findings.auditing import findings_in

SENTENCES = tomllib.loads(Path(folders.__file__).with_name("sentences.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("_engine", ["words", pytest.param("meaning", marks=pytest.mark.encoders)])
def test_most_quietly_worded_gaps_are_found_and_few_ordinary_sentences_are(_engine):
    for kind, lines in SENTENCES.items():
        sentences = lines.strip().splitlines()
        flagged = sum(bool(findings_in("a.txt", each, None if kind == "ordinary" else kind)) for each in sentences)
        assert flagged <= 0.1 * len(sentences) if kind == "ordinary" else flagged >= 0.7 * len(sentences), kind


@pytest.mark.encoders
def test_a_question_names_the_person_from_the_sentence_before():
    [finding] = findings_in("a.txt", "The safe is opened by Noor Haddad. No one else has the combination.")
    assert finding.subject == "The work that rests on Noor Haddad"
    assert "when Noor Haddad is away" in finding.question


def test_sentences_in_a_row_about_one_agreement_are_one_finding():
    body = "We agreed by phone that they can pay late. There is nothing in writing."
    [finding] = findings_in("a.eml", mail("a@example.com", "b@example.com", "1 Jun 2026 09:00 +0000", "Rent", body))
    assert finding.question.startswith("The mail “Rent” says")
    assert len(finding.evidence) == 2


def test_a_date_that_had_passed_when_the_mail_was_sent_is_no_deadline():
    def sent(on):
        message = mail("a@example.com", "b@example.com", on, "Lease", "The lease expires on 30 June 2045.")
        return [finding.value for finding in findings_in("a.eml", message)]

    assert sent("1 Jan 2045 09:00 +0000") == ["30 June 2045"]
    assert sent("1 Jan 2046 09:00 +0000") == []


def test_blank_sections_are_one_finding_and_a_heading_over_subheadings_is_not_blank():
    text = "# Guide\n\n## Opening\n\n### Doors\n\nUnlock them.\n\n## Floods\n\n## Closing\n\nTBC\n"
    [finding] = findings_in("a.md", text)
    assert [quote.quote for quote in finding.evidence] == ["Floods", "Closing", "TBC"]


def test_notes_in_cells_and_tables_are_read_as_prose():
    note = "Only Noor knows how to reset the till"
    assert findings_in("a.xlsx", workbook({"Notes": [["Task", "Note"], ["Till", note], ["Bins", 2]]}), "single_person")
    assert findings_in("a.docx", word([["Task", "Note"], ["Till", note]]), "single_person")


@pytest.mark.parametrize(
    ("note", "kind"),
    [
        ("bank site - the reset goes to my phone", "single_person"),
        ("For refunds, use my price chart and not the printed one.", "kept_elsewhere"),
    ],
)
@pytest.mark.encoders
def test_jotted_notes_give_gaps_away(note, kind):
    [finding] = findings_in("a.txt", note)
    assert finding.kind == kind
    assert "that person" not in finding.question


def test_a_name_that_heads_a_note_is_kept_whole_and_its_tick_box_is_dropped():
    [finding] = findings_in("a.md", "- [ ] Elm Road keys: promised them a spare set, not in writing")
    assert finding.subject == "The informal agreement about Elm Road"
    assert "[" not in finding.question


def test_a_note_in_a_cell_is_asked_about_with_its_row():
    rooms = [
        ["Room", "Seats", "Notes"],
        ["Blue room", 8, "told the choir they can have it free, nothing in writing"],
        ["Attic", 4, ""],
    ]
    [finding] = findings_in("a.xlsx", workbook({"Rooms": rooms}))
    assert "beside “Blue room”" in finding.question
