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
from tests.offboarding.package.story import EXPIRY, REASON, Story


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
    assert story.text().count("spoils") == 1


def test_steps_dates_people_systems_and_rules_come_from_the_files(story):
    entries = story.latest.content.entries
    steps = [entry.text for entry in entries if entry.topic == "Weekly stock report" and entry.is_step]
    assert [step.split()[0] for step in steps] == ["Open", "Check", "Send"]
    calendar = within(entries, Part.CALENDAR)
    assert (calendar[0].title, calendar[0].text) == ("Every Monday", "Weekly stock report.")
    assert story.entry("glasshouse").due == EXPIRY
    people = {entry.title: entry for entry in within(entries, Part.PEOPLE)}
    assert list(people) == ["Priya Raman", "Colin Birch", "Tess Moor", "Udo Lang"]
    assert people["Tess Moor"].cells == [("Role", "Driver"), ("Email", "tess@example.com")]
    assert story.entry("portal locks").part == Part.SYSTEMS
    assert story.entry("two people").part == Part.DECISIONS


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


def test_a_procedure_written_in_the_passive_is_one_duty(cast):
    manual = "# Banking\n\nIssued by Finance.\n\n## Counting\n\nThe takings shall be counted twice by two people.\n"
    cast.add({"Banking procedure v2.md": manual})
    [step] = within(Story(cast).rebuild().content.entries, Part.HOW_TO)
    assert (step.topic, step.text) == ("Banking", "The takings shall be counted twice by two people.")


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
        ("Every Friday", "Every Friday I bank the takings."),
        ("Monthly, day 3", "By the 3rd of each month I file the return."),
    ]


def test_a_contradicted_step_is_followed_by_the_other_side_and_the_answer(cast):
    manual = "# Refunds\n\n1. Open the refund list.\n2. Check each receipt.\n\nThe refund limit is £250.\n"
    cast.add({"refunds.md": manual, "refunds.py": "REFUND_LIMIT = 400\n"})
    conflict = cast.workspace.questions.get(need="conflict")
    question_answer(member=cast.leaver, question=conflict, text="The script is right since the spring.")
    story = Story(cast)
    after = story.text(revision=story.rebuild()).partition("The refund limit is £250.")[2].splitlines()
    assert after[1].strip().startswith("- But refunds.py says")
    assert "The script is right" in after[2]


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


def test_a_procedure_that_gives_few_orders_is_still_how_the_work_is_done(cast):
    manual = "# Refunds\n\nA refund goes back to the card that paid.\n\n# Floats\n\nThe float is kept in the safe.\n"
    cast.add({"Procedures/Till.md": manual, "Musings.md": "# Weather\n\nThe shop is quiet in the rain.\n"})
    steps = within(Story(cast).rebuild().content.entries, Part.HOW_TO)
    assert [step.topic for step in steps] == ["Till: refunds", "Till: floats"]


def test_an_export_that_the_files_say_how_to_fetch_is_no_risk(cast):
    cast.add({"a.py": 'open("visits.csv")', "b.txt": "Export the day's visits from the diary as visits.csv."})
    entries = Story(cast).rebuild().content.entries
    assert any("visits.csv" in entry.title for entry in entries)
    assert not within(entries, Part.RISKS)
