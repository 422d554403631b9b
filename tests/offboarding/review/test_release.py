"""Publishing releases what the revision holds, and a draft changes nothing that a successor reads."""

import json
from datetime import date, timedelta

import pytest
from django.utils import timezone

from core.jobs import drain
from offboarding.exports import export
from offboarding.interview.responses import turn_volunteer
from offboarding.interview.revisions import answer_edit
from offboarding.package.revisions import visible_revisions
from offboarding.review.amendments import entry_confirm, entry_edit, entry_remove, entry_restore
from offboarding.review.validation import faults_of
from qa.ask.answering import answer_question
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_ask
from tests.fixtures import client_for
from tests.offboarding.package.story import Story
from tests.security.successor import places_holding, reach, text_of

FINES = "Colin Birch is paying off court fines."


@pytest.fixture(autouse=True)
def _unthrottled(settings):
    settings.MAX_COSTLY_PER_MINUTE = 10_000


def edit(story, words, text, **more):
    entry = story.entry(words)
    entry_edit(member=story.cast.reviewer, key=entry.key, text=text, seen=entry.digest, **more)


def remove(story, words):
    entry = story.entry(words)
    entry_remove(member=story.cast.reviewer, key=entry.key, seen=entry.digest)
    return entry


def say(story, text):
    turn_volunteer(member=story.cast.leaver, handover=story.handover, text=text)
    story.rebuild()


def ask(story, question):
    return answer_question(story.cast.successor, question)


def seen(story, word):
    drain(strict=True)
    return places_holding(word, reach(story.cast, ["court fines"] * (word != "fines")))


def published(story):
    return export(story.cast.successor, visible_revisions(story.cast.successor).first(), "json")


def test_a_removed_sentence_is_not_released_with_the_rest_of_its_answer(story):
    say(story, f"I think {FINES} The gate code changes at Easter because the tenants leave.")
    remove(story, "court fines")
    story.publish()
    assert seen(story, "paying off") == []
    assert "Easter" in ask(story, "When does the gate code change?").text


def test_words_edited_out_are_not_released(story):
    say(story, f"The gate code changes at Easter. {FINES}")
    edit(story, "court fines", "The gate code changes at Easter.")
    story.publish()
    assert seen(story, "paying off") == []


def test_removal_reaches_what_was_published_at_once_and_putting_back_waits(story):
    say(story, FINES)
    story.publish()
    assert seen(story, "paying off")
    entry = remove(story, "court fines")
    assert seen(story, "paying off") == []
    entry_restore(member=story.cast.manager, key=entry.key)
    assert seen(story, "paying off") == []
    story.publish()
    assert "court fines" in ask(story, "Who is paying off court fines?").text


def test_sharing_the_interview_early_shares_no_draft_and_nothing_removed(story):
    story.cast.workspace.interview_shared = True
    story.cast.workspace.save()
    say(story, FINES)
    assert seen(story, "paying off")
    remove(story, "court fines")
    edit(story, "two people", "Orders over £3,000 need the ibex stamp.")
    assert seen(story, "paying off") + seen(story, "ibex") == []


def test_a_removed_answer_leaves_the_table_too(story):
    question = question_ask(member=story.cast.successor, text="Why does Colin leave early?")
    question_answer(member=story.cast.manager, question=question, text=FINES)
    story.rebuild()
    remove(story, "court fines")
    assert seen(story, "paying off") == []


@pytest.mark.parametrize("draft", ["The minimum order is 40 trays.", None])
def test_a_published_correction_of_a_file_holds_through_later_drafts_and_versions(cast, draft):
    manual = "# Ordering\n\n1. Open the order book.\n2. The minimum order is 60 trays.\n3. Send it to the grower.\n"
    cast.add({"manual.md": manual})
    story = Story(cast)
    story.rebuild()
    edit(story, "60 trays", "The minimum order is 50 trays.")
    story.publish()
    if draft:
        edit(story, "50 trays", draft)
    else:
        cast.add({"manual.md": f"Read this first.\n\n{manual}"})
    answer = ask(story, "What is the minimum order?")
    assert answer.outcome == "answered"
    assert answer.text.startswith("Ravi Nair said: “The minimum order is 50 trays.”\nThis corrects manual.md")
    steps = ask(story, "How do I do the ordering?").text
    assert ("50 trays" in steps, "60" in steps) == (True, False)


def test_editing_an_answer_leaves_its_published_form_alone(story):
    story.publish()
    question, before = story.turn.question.text, published(story)
    answer_edit(member=story.cast.leaver, turn=story.turn, text="It covers the ibex.")
    assert seen(story, "ibex") == []
    assert published(story) == before
    assert "spoils" in ask(story, question).text
    assert "spoils" in client_for(story.cast.successor).get(story.turn.question.get_absolute_url()).text


def test_a_confirmation_a_date_and_new_details_wait_for_the_next_publication(story):
    story.publish()
    before, entry, cast = published(story), story.entry("two people"), story.cast
    entry_confirm(member=cast.manager, key=entry.key, seen=entry.digest)
    edit(story, "portal locks", story.entry("portal locks").text, check_by=date(2099, 1, 2))
    details = {"leaver_name": "Lee Other", "role_title": "Grower", "last_day": timezone.localdate() + timedelta(1)}
    client_for(cast.manager).post(cast.url("handovers:edit"), details)
    assert story.latest.state == "draft"
    assert published(story) == before
    story.publish()
    after = json.loads(published(story))
    entries = {each["id"]: each for each in after["entries"]}
    dated = entries[story.entry("portal locks").key]
    assert after["title"] == "Grower: handover from Lee Other"
    assert entries[entry.key]["confirmed_by"] == ["Maya Okafor"]
    assert (dated["check_by"], dated["confirmed_by"]) == ("2099-01-02", [])


@pytest.mark.parametrize("where", ["interview", "table"])
def test_a_published_correction_wins_everywhere_with_the_old_words_as_history(cast, where):
    story, asked = Story(cast), "What does the courier charge for a parcel?"
    question = story.talk.past_discovery().question(asked)
    if where == "table":
        question_answer(member=cast.leaver, question=question, text="The courier charges £1.50 for a parcel.")
    else:
        story.talk.start()
        story.talk.say("The courier charges £1.50 for a parcel.")
        story.talk.end()
    story.rebuild()
    story.publish()
    edit(story, "£1.50", "The courier charges £2.25 for a parcel.")
    assert seen(story, "£2.25") == []
    revision = story.publish()

    for member in (cast.successor, cast.manager):
        answer = answer_question(member, asked)
        assert (answer.outcome, "£2.25" in answer.text.split("\n")[0] + answer.evidence[0].quote) == ("answered", True)
        client = client_for(member)
        for address in (
            cast.url("qa:table"),
            cast.url("qa:export", "csv"),
            cast.url("package:download", revision.number, "zip"),
        ):
            text = text_of(client.get(address).getvalue(), but=("transcript.md", "facts.json", "summary.md"))
            assert ("£2.25" in text, "£1.50" in text) == (True, False), address
        page = client.get(question.get_absolute_url()).text
        assert "£1.50" in page.partition("<h2>History</h2>")[2]
        assert "published a correction by Ravi Nair" in page
    assert faults_of(story.rebuild()) == []
    assert not story.entry("£2.25").outdated_edit
