"""Ask answers the team from the job map, and a successor from what was published of it."""

from datetime import date

import pytest

from offboarding.job.details import detail_add, detail_put
from offboarding.job.models import Detail
from offboarding.job.rows import row_add
from offboarding.transfer.services import transfer_assign
from qa.ask.answering import answer_question
from qa.ask.answering.guide import _days_asked_about

DUE = "What is due next week?"


def ask(member, question):
    return answer_question(member, question).text


def test_what_is_due_comes_from_the_map_and_reaches_a_successor_once_published(story):
    assert "Monday" in ask(story.cast.manager, DUE) and ": Weekly stock report" in ask(story.cast.manager, DUE)
    assert not ask(story.cast.successor, DUE).startswith("Due ")
    story.publish()
    assert ask(story.cast.successor, DUE) == ask(story.cast.manager, DUE)


def test_a_step_added_after_publishing_is_the_teams_alone(story):
    story.publish()
    row = story.handover.rows.get(title="Weekly stock report")
    detail_put(row, "steps", "Feed the office cat.", [], source=Detail.Source.MAP)
    question = "How do I do the weekly stock report?"
    assert "4. Feed the office cat." in ask(story.cast.manager, question)
    published = ask(story.cast.successor, question)
    assert "3. Send the report" in published and "cat" not in published


def test_a_question_about_the_whole_job_is_answered_from_the_map(story):
    row = story.handover.rows.get(title="Weekly stock report")
    detail_put(row, "traps", "Returns are counted twice.", [], source=Detail.Source.MAP)
    transfer_assign(member=story.cast.manager, row=row, owner=story.cast.reviewer.user, due=None)

    assert "1. Weekly stock report · Every Monday · goes to Ravi Nair" in ask(story.cast.manager, "what are my duties")
    assert "Weekly stock report: Returns are counted twice." in ask(story.cast.manager, "anything to watch out for?")


@pytest.mark.parametrize(
    ("question", "first", "last"),
    [
        ("What is due today?", (2025, 12, 30), (2025, 12, 30)),
        ("What is due this week?", (2025, 12, 30), (2026, 1, 4)),
        ("anything next week", (2026, 1, 5), (2026, 1, 11)),
        ("What is due next month?", (2026, 1, 1), (2026, 1, 31)),
        ("What is due in February?", (2026, 2, 1), (2026, 2, 28)),
        ("What is coming up?", (2025, 12, 30), (2026, 1, 12)),
    ],
)
def test_the_days_asked_about(question, first, last):
    assert _days_asked_about(question, date(2025, 12, 30)) == (date(*first), date(*last))


def test_people_and_accounts_are_answered_from_the_map(story):
    leaver = story.cast.leaver
    for kind, title, field, text in (
        ("person", "Noor Castell", "purpose", "She does the payroll."),
        ("access", "Ledger login", "grantor", "Noor sets it up."),
    ):
        detail_add(
            member=leaver,
            row=row_add(member=leaver, handover=story.handover, kind=kind, title=title),
            field=field,
            text=text,
        )

    assert ask(leaver, "Who does payroll?").startswith("Noor Castell")
    assert ask(leaver, "How do I get a ledger login?").endswith("“Noor sets it up.”")
