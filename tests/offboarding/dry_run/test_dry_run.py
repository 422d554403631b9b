"""The handover, tested as its successor will test it."""

import pytest

from core.errors import Problem
from core.jobs import drain
from offboarding.dry_run.running import dry_run_start, probe_ask
from offboarding.dry_run.trials import trial_record
from offboarding.overview.package_status import statuses_of
from qa.ledger.answers import question_answer
from tests.fixtures import client_for
from tests.offboarding.package.story import Story


def finished_run(story):
    run = dry_run_start(member=story.cast.reviewer)
    drain(strict=True)
    run.refresh_from_db()
    return run


def test_it_looks_for_four_things_in_each_runbook_and_asks_nobody_anything(story):
    questions = story.cast.workspace.questions.count()
    started, run = dry_run_start(member=story.cast.manager), finished_run(story)
    assert started == run
    found = {(probe.duty, probe.aspect) for probe in run.probes.all() if probe.is_answered}
    assert run.asked == 8
    assert found == {("Weekly stock report", "when"), ("Weekly stock report", "steps"), ("Seed orders", "steps")}
    assert story.cast.workspace.questions.count() == questions
    assert "3 of 8 things can be found" in client_for(story.cast.manager).get(story.cast.url("package:dry-run")).text
    assert statuses_of([story.handover])[story.handover.pk].dry_run_score == 38


@pytest.mark.parametrize("aspect", ["when", "input", "contact"])
def test_a_miss_is_put_to_the_leaver_once_and_its_answer_counts_next_time(story, aspect):
    probe = finished_run(story).probes.get(duty="Seed orders", aspect=aspect)
    for _ in range(2):
        probe_ask(member=story.cast.reviewer, probe=probe)
    question = story.cast.workspace.questions.kept().get(text=probe.question, status="OPEN")
    question_answer(member=story.cast.leaver, question=question, text="Every Friday, with Colin's order book.")
    story.rebuild()
    assert finished_run(story).probes.get(duty="Seed orders", aspect=aspect).is_answered


def test_it_needs_a_package_with_a_duty(cast):
    with pytest.raises(Problem, match="write a draft first"):
        dry_run_start(member=cast.manager)
    Story(cast).rebuild()
    with pytest.raises(Problem, match="no runbook"):
        dry_run_start(member=cast.manager)


def test_the_successor_records_doing_a_duty_with_what_was_missing(story):
    cast, key = story.cast, story.entry("Seed orders").key
    with pytest.raises(Problem, match="no longer in the package"):
        trial_record(member=cast.successor, key=key, missing="")
    story.publish()
    for _ in range(2):
        client_for(cast.successor).post(cast.url("package:did-it", key), {"missing": "Where is the order book?"})
    assert cast.workspace.questions.get(text="Where is the order book?").placement.row.title == "Seed orders"
    assert "Done alone by Sam Whitlock" in client_for(cast.successor).get(cast.url("package:page")).text
    assert "Where is the order book?" in client_for(cast.manager).get(cast.url("package:dry-run")).text
    assert cast.leaver.user.notifications.filter(text__contains="found something missing").count() == 1
