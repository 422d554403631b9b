"""The package as the job map gives it, and the map as reviewers change it through the package."""

from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Problem
from core.language.commands import is_a_command
from offboarding.job.cards import JobMap
from offboarding.job.details import detail_add, detail_edit
from offboarding.job.rows import row_add
from offboarding.package.content import Part, within
from offboarding.review.amendments import entry_edit, entry_move, entry_remove
from offboarding.review.validation import faults_of
from qa.ledger.answers import question_answer
from tests.fixtures import client_for
from tests.offboarding.package.story import EXPIRY, FILES, Story
from tests.security.successor import places_holding, reach

PUBLISHING = """\
# Publish the timetable

1. Open the planning folder.
2. Check the term dates.

Build the pages with:

```
make site TERM="autumn" && ./upload.sh --all
```

# Setting up a laptop

```
pip install timetabler
```
"""


def edit(story, words, text, **more):
    entry = story.entry(words)
    return entry_edit(member=story.cast.reviewer, key=entry.key, text=text, seen=entry.digest, **more)


def lines(story, part):
    return [(entry.title, entry.text) for entry in within(story.latest.content.entries, part)]


def card(story, title):
    return next(card for card in JobMap(story.handover).cards.values() if card.row.title == title)


def with_duty(story, title, **fields):
    row = row_add(member=story.cast.leaver, handover=story.handover, kind="duty", title=title)
    for field, text in fields.items():
        detail_add(member=story.cast.leaver, row=row, field=field, text=text)
    return story.rebuild()


def test_each_duty_has_a_runbook_and_the_start_gives_real_dates(story):
    entries = story.latest.content.entries
    steps = [entry.text for entry in entries if entry.topic == "Weekly stock report" and entry.is_step]
    assert [step.split()[0] for step in steps] == ["Open", "Check", "Send"]
    assert ("Weekly stock report", "Every Monday.") in lines(story, Part.DUTIES)
    assert [entry.due for entry in within(entries, Part.CALENDAR)] == [None, EXPIRY]
    [soon] = [entry for entry in within(entries, Part.FIRST_DAYS) if entry.text == "Weekly stock report"]
    assert soon.due.weekday() == 0
    assert timedelta(0) < soon.due - story.handover.last_day <= timedelta(days=7)


@pytest.mark.encoders
def test_commands_are_kept_word_for_word_and_can_be_corrected(cast):
    cast.add({"README.md": PUBLISHING})
    story = Story(cast)
    written = story.text(revision=story.rebuild())
    assert all(line in written for line in ('make site TERM="autumn" && ./upload.sh --all', "pip install timetabler"))
    edit(story, "Build the pages", "Build the pages with:", command="make site")
    for revision in (story.latest, story.rebuild()):
        assert [e.command for e in revision.content.entries if e.is_step and e.command] == ["make site"]


@pytest.mark.parametrize(
    ("block", "is_one"),
    [
        ("make docs", True),
        ("$ ./run.sh -v\ncd out", True),
        ("total = 3", False),
        ("import csv", False),
        ("df.head()", False),
        (r"\include{title.pdf}", False),
        (r".\close.ps1 -Month 3", True),
    ],
)
def test_a_command_is_not_a_piece_of_a_program(block, is_one):
    assert is_a_command(block) == is_one


@given(st.text(" \n\\#$=abc/.-"))
def test_a_comment_changes_nothing_about_a_command(block):
    assert is_a_command(block) == is_a_command(f"# note\n{block}")


def test_a_long_procedure_is_linked_and_not_copied(cast):
    steps = "".join(f"{n}. Open drawer {n} and count the forms.\n" for n in range(1, 16))
    cast.add({"count.md": f"# Count the forms\n\n{steps}"})
    story = Story(cast)
    written = story.text(revision=story.rebuild()).partition("### Guide")[0]
    assert "Follow the 15 steps in count.md" in written
    assert "drawer 7" not in written


def test_a_step_that_was_overruled_gives_way_to_its_correction(cast):
    manual = "# Pay refunds\n\n1. Open the refund list.\n2. Check that the refund limit is £250.\n3. Send the list.\n"
    cast.add({"refunds.md": manual, "refunds.py": "REFUND_LIMIT = 400\n"})
    story = Story(cast)
    prompt = story.talk.past_discovery().start()
    while prompt.mode != "contradiction":
        prompt = story.talk.choose("Go on") if prompt.mode == "checkpoint" else story.talk.skip()
    story.talk.choose("refunds.py")
    story.talk.end()
    second = [entry for entry in within(story.latest.content.entries, Part.HOW_TO) if entry.is_step][1]
    assert "400" in second.text
    assert second.context.text == "No longer right: Check that the refund limit is £250."
    assert "“" not in story.text().partition("\n    2. ")[2][:3], "an option's words are not the leaver's"


def test_a_new_day_reaches_the_start_the_calendar_and_the_map(story):
    with_duty(story, "File the return", schedule="By the 19th of each month.")
    edit(story, "19th", "By the 22nd of each month.")
    for revision in (story.latest, story.rebuild()):
        assert "19th" not in story.text(revision=revision)
        assert ("The 22nd of each month", "File the return") in lines(story, Part.CALENDAR)
    assert card(story, "File the return").recurs.days == (22,)


def test_a_new_heading_reaches_every_place_and_the_map(story):
    revision = edit(story, "Weekly stock report", "Report the stock")
    assert "Weekly stock report" not in story.text(revision=revision).partition("### Guide")[0]
    assert ("Every Monday", "Report the stock") in lines(story, Part.CALENDAR)
    assert card(story, "Report the stock").recurs
    assert faults_of(story.latest) == []


@pytest.mark.encoders
def test_a_contact_stays_a_row_when_it_is_edited(cast):
    cast.add(FILES)
    (story := Story(cast)).rebuild()
    edit(story, "tess@example.com", "01632 960000")
    assert (story.entry("01632").title, story.entry("01632").field) == ("Tess Moor", "reach")
    assert card(story, "Tess Moor").details["reach"][0].text == "01632 960000"


def test_the_latest_words_win_between_the_package_and_the_map(story):
    edit(story, "two people", "Two must sign.")
    [step] = [each for each in card(story, "Seed orders").details["steps"] if each.text == "Two must sign."]
    detail_edit(member=story.cast.leaver, detail=step, text="Three must sign.")
    written = story.text(revision=story.rebuild())
    assert ("Three must sign" in written, "Two must" in written, "two people" in written) == (True, False, False)


@pytest.mark.parametrize("words", ["two people", "spoils"])
def test_an_entry_moves_to_another_duty_and_stays_there(story, words):
    entry = story.entry(words)
    entry_move(member=story.cast.reviewer, key=entry.key, seen=entry.digest, to=story.entry("Weekly stock report").key)
    assert story.entry(words).topic == "Weekly stock report"
    story.cast.add({"later.txt": "The store is swept on Fridays."})
    assert [e.topic for e in story.rebuild().content.entries if e.category and words in e.text] == [
        "Weekly stock report"
    ]


def test_what_only_repeats_an_entry_cannot_be_edited(story):
    [listed, *_] = within(story.latest.content.entries, Part.DUTIES)
    with pytest.raises(Problem, match="repeats another entry"):
        entry_edit(member=story.cast.reviewer, key=listed.key, text="Other", seen=listed.digest)


def test_removing_a_duty_takes_its_runbook_from_the_successor_at_once(story):
    with_duty(story, "Chase the walrus debt", schedule="Every Friday", steps="Ring the ibex.")
    story.publish()
    assert places_holding("walrus", reach(story.cast))
    entry = story.entry("walrus")
    entry_remove(member=story.cast.reviewer, key=entry.key, seen=entry.digest)
    for _ in range(2):
        reached = reach(story.cast)
        assert places_holding("walrus", reached) + places_holding("ibex", reached) == []
        story.rebuild()
        if not story.latest.is_published:
            story.publish()


def test_an_answer_in_the_table_fills_its_place_in_the_runbook(story):
    with_duty(story, "File the return")
    question = story.cast.workspace.questions.kept().get(text__startswith="When is “File the return”")
    question_answer(member=story.cast.manager, question=question, text="The last working day of each quarter.")
    story.rebuild()
    assert story.entry("each quarter").topic == "File the return"
    assert ("The last working day of each quarter", "File the return") in lines(story, Part.CALENDAR)


def test_a_runbook_is_printed_by_itself(story):
    url = story.cast.url("package:print", story.latest.number)
    page = client_for(story.cast.manager).get(url, {"duty": story.entry("Seed orders").key}).text
    assert "order book" in page
    assert "discontinued" not in page


@pytest.mark.parametrize("where", ["interview", "map"])
def test_words_edited_out_of_a_title_do_not_live_on_in_its_schedule(cast, where):
    story, title = Story(cast), "Every Friday I chase the walrus debt"
    if where == "map":
        with_duty(story, title)
    else:
        story.talk.start()
        story.talk.say(f"{title}.")
        story.talk.end()
    edit(story, "walrus", "Chase the debts")
    story.publish()
    assert ("Every Friday", "Chase the debts") in lines(story, Part.CALENDAR)
    assert places_holding("walrus", reach(cast)) == []
