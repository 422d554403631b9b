"""Unknowns, contradictions and withdrawn answers."""

import zipfile
from io import BytesIO

import pytest

from core.errors import Problem
from offboarding.exports import export
from offboarding.interview.contradictions import contradiction_reclassify, contradictions_of
from offboarding.interview.revisions import answer_withdraw
from offboarding.package.content import Part
from offboarding.package.models import Revision
from offboarding.review.amendments import entry_edit, entry_remove
from offboarding.review.differences import differences
from offboarding.review.validation import faults_of
from offboarding.review.verdicts import obstacles_to
from qa.ledger.editing import question_ask, question_edit
from tests.fixtures import client_for
from tests.offboarding.package.story import Story


@pytest.fixture
def unknown(story):
    question = question_ask(member=story.cast.manager, text="Who holds the boiler warranty?")
    story.rebuild()
    return question


def tampered(revision, change):
    entries = [changed for entry in revision.stored["entries"] if (changed := change(dict(entry)))]
    return Revision(handover=revision.handover, generated_at=revision.generated_at, stored={"entries": entries})


def test_an_unknown_is_under_its_topic_and_among_the_risks(story, unknown):
    entries = [entry for entry in story.latest.content.entries if entry.question_id == unknown.pk]
    assert [(entry.part, entry.label) for entry in entries] == [(Part.DECISIONS, "UNKNOWN"), (Part.UNKNOWNS, "UNKNOWN")]
    assert faults_of(story.latest) == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda entry: None, "leaves it out"),
        (lambda entry: entry["part"] != "unknowns" and entry, "does not list it as a risk"),
        (lambda entry: entry["part"] == "unknowns" and entry, "does not list it under its topic"),
        (lambda entry: entry | {"label": "FILE_SAYS"}, "states it as certain"),
    ],
)
def test_validation_refuses_a_package_that_loses_an_unknown(story, unknown, change, fault):
    revision = tampered(story.latest, lambda entry: change(entry) if "boiler" in entry["title"] else entry)
    assert fault in faults_of(revision)[0]


def test_validation_refuses_words_put_in_somebodys_mouth(story):
    revision = tampered(story.latest, lambda e: e | {"label": "USER_SAID"} if "two people" in e["text"] else e)
    assert "cites nobody’s words" in faults_of(revision)[0]


def test_a_question_that_was_reopened_blocks_a_package_that_still_answers_it(story):
    story.approve()
    question_edit(member=story.cast.manager, question=story.turn.question, changes={"status": "OPEN"})
    assert any("states it as certain" in reason for reason in obstacles_to(story.latest))
    assert faults_of(story.rebuild()) == []


def test_a_question_asked_since_does_not_block_it(story):
    story.approve()
    question_ask(member=story.cast.successor, text="Where do I park?")
    assert obstacles_to(story.latest) == []


def test_an_unknown_cannot_be_edited_or_removed_away(story, unknown):
    entry = story.latest.content.find(f"unknown-{unknown.pk}")
    with pytest.raises(Problem, match="Only an answer"):
        entry_edit(member=story.cast.reviewer, key=entry.key, text="Probably Colin.", seen=entry.digest)
    with pytest.raises(Problem, match="Only an answer"):
        entry_remove(member=story.cast.reviewer, key=entry.key, seen=entry.digest)


def test_a_blocking_contradiction_stops_publishing_until_it_is_reclassified_with_a_printed_reason(cast):
    cast.add({"refunds.md": "# Refunds\n\nThe refund limit is £250.\n", "refunds.py": "REFUND_LIMIT = 400\n"})
    story = Story(cast)
    story.rebuild()
    with pytest.raises(Problem, match="contradiction of policy is not resolved"):
        story.publish()
    [contradiction] = contradictions_of(story.handover)
    contradiction_reclassify(member=cast.manager, contradiction=contradiction, kind="time", reason="It rose in May.")
    assert "does not give the reason" in obstacles_to(story.latest)[0]
    story.rebuild()
    text = story.text(cast.successor, story.publish())
    assert "Maya Okafor reclassified it from policy: “It rose in May.”" in text
    assert "£250" in text
    assert "400" in text


def test_a_withdrawn_answer_leaves_later_revisions_and_is_hidden_in_earlier_ones(story):
    cast, entry = story.cast, story.entry("spoils")
    entry_edit(member=cast.reviewer, key=entry.key, text="A sixth spoils in the damp.", seen=entry.digest)
    published = story.publish()
    answer_withdraw(member=cast.leaver, turn=story.turn)
    later = story.latest
    assert later.number > published.number
    assert "spoils" not in str(later.stored)
    assert any(entry.is_unknown and "1.175" in entry.wording for entry in later.content.entries)
    assert not Revision.objects.get(number=1).handover.workspace.passages.filter(
        text__contains="spoils", state="current"
    )
    for revision in Revision.objects.all():
        page = client_for(cast.manager).get(cast.url("package:page"), {"revision": revision.number})
        assert "spoils" not in page.text
        with zipfile.ZipFile(BytesIO(export(cast.manager, revision, "zip"))) as archive:
            assert not [name for name in archive.namelist() if b"spoils" in archive.read(name)]
    assert "spoils" not in str(differences(cast.manager, published, later))
    assert "was withdrawn" in client_for(cast.successor).get(cast.url("package:page")).text
