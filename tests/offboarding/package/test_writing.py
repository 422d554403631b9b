"""What the local engine writes."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.language.quotes import squeeze
from core.language.timing import recurrence_in
from core.models import Passage
from offboarding.package.content import Part, within
from offboarding.package.writing.entry_text import about_the_leaver
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_ask
from tests.folders import lab
from tests.offboarding.package.story import REASON, Story


def test_a_draft_is_written_when_the_interview_ends_with_all_five_sections(story):
    assert story.latest.state == "draft"
    assert re.findall(r"^## (.+)", story.text(), re.M) == [
        "Abstract",
        "Introduction",
        "Details",
        "FAQ",
        "Risks & Gotchas",
    ]
    assert story.cast.manager.user.notifications.filter(text__contains="first draft").exists()


def test_an_answer_keeps_the_leavers_words_with_what_the_file_shows(story):
    entry = story.entry("spoils")
    assert (entry.text, entry.label, entry.speaker) == (REASON, "USER_SAID", "Lee Varga")
    assert (entry.part, entry.category) == (Part.DECISIONS, "decision_rationale")
    assert entry.evidence[0].quote == REASON
    assert "1.175" in entry.context.text
    assert "no reason" not in entry.context.text
    assert f"“{REASON}”" in story.text().partition("## FAQ\n")[2]


def test_a_messy_folder_reads_as_a_document(cast):
    cast.add(lab.files())
    story = Story(cast)
    entries = story.rebuild().content.entries
    assert max(Counter(entry.text for entry in entries if entry.category and not entry.is_unknown).values()) == 1
    assert all(entry.evidence for entry in entries if entry.label in ("FILE_SAYS", "USER_SAID"))
    assert not any(entry.label == "USER_SAID" for entry in entries)
    passages = Passage.objects.in_bulk()
    assert all(item.quote in squeeze(passages[item.passage].text) for entry in entries for item in entry.all_evidence)
    assert not re.search(r"^(#{2,4}) .*\n\n(?!\1#)#", story.text(), re.M), "an empty heading"


def test_a_handover_with_nothing_in_it_still_has_a_package(cast):
    story = Story(cast)
    assert "Lee Varga" in story.text(revision=story.rebuild())


def test_duties_named_in_one_breath_each_get_their_day_and_their_own_words(cast):
    story = Story(cast)
    story.talk.start()
    story.talk.say("Every Friday I bank the takings and by the 3rd of each month I file the return.")
    story.talk.end()
    duties = [(entry.title, entry.text) for entry in within(story.latest.content.entries, Part.CALENDAR)]
    assert duties == [
        ("Every Friday", "Every Friday I bank the takings"),
        ("The 3rd of each month", "By the 3rd of each month I file the return"),
    ]


def test_an_answer_from_the_table_is_a_persons_word_in_the_faq(story):
    question = question_ask(member=story.cast.successor, text="Where is the spare key?")
    question_answer(member=story.cast.reviewer, question=question, text="Under the blue pot.")
    story.rebuild()
    entry = story.entry("blue pot")
    assert (entry.part, entry.title, entry.speaker) == (Part.FAQ, "Where is the spare key?", "Ravi Nair")


def test_writing_again_with_nothing_new_makes_no_revision(story):
    assert story.rebuild().number == story.rebuild().number == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Every Tuesday, water the seedlings.", "Every Tuesday"),
        ("wed: bins out", "Every Wednesday"),
        ("Collections are on alternate Fridays", "Every other Friday"),
        ("Due on the third working day", "The 3rd working day of each month"),
        ("on the last Friday of the month", "The last Friday of each month"),
        ("Pay it by the 20th.", "The 20th of each month"),
        ("at month end", "The last day of each month"),
        ("The scales are checked every March.", "Every March"),
        ("Losses are reported quarterly.", "Every quarter"),
        ("See the monthly report.", None),
        ("It was sent on the 4th of May.", None),
        ("The store is on the 2nd floor.", None),
    ],
)
def test_a_recurrence_is_read_from_ordinary_words(text, words):
    found = recurrence_in(text)
    assert (found and found.words) == words


@given(st.lists(st.sampled_from("every each other the by on last 0th 31st 5th 99 WD0 working day of month year February 30 Mondays quarter".split())))  # fmt: skip  # noqa: SIM905, E501
def test_any_recurrence_has_words_and_a_calendar_rule(pieces):
    if found := recurrence_in(" ".join(pieces)):
        assert found.words
        assert "=0" not in found.rule


def test_a_question_to_the_leaver_is_reworded_for_others_but_not_what_it_quotes():
    asked = "It says “do you agree”. What do you check, and what should your successor do?"
    assert (
        about_the_leaver(asked, "Lee")
        == "It says “do you agree”. What does Lee check, and what should the successor do?"
    )


def test_an_export_that_the_files_say_how_to_fetch_is_no_risk(cast):
    cast.add({"a.py": 'open("visits.csv")', "b.txt": "Export the day's visits from the diary as visits.csv."})
    entries = Story(cast).rebuild().content.entries
    assert any("visits.csv" in entry.title for entry in entries)
    assert not within(entries, Part.RISKS)
