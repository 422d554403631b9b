"""The handover, tested as its successor will test it."""

import pytest

from core.access import visible_passages
from core.errors import Problem
from core.jobs import drain
from offboarding.dry_run.duties import duties_in
from offboarding.dry_run.running import dry_run_start, future_successor
from offboarding.overview.package_status import statuses_of
from offboarding.package.content import RECURRING, Entry, Part
from qa.ledger.answers import question_answer
from qa.ledger.suggestions import suggestion_add
from tests.fixtures import client_for
from tests.offboarding.package.story import Story

ANSWERS = {
    "when": "By ten on Thursday morning.",
    "input": "From the order book on the shared drive.",
    "steps": "Open the book, add a line and save it.",
    "recipient": "Colin Birch gets it.",
    "failure": "Ring the warehouse and start again from yesterday's copy.",
}


def finished_run(story):
    run = dry_run_start(member=story.cast.reviewer)
    drain(strict=True)
    run.refresh_from_db()
    return run


def test_it_asks_five_things_about_each_duty_and_shows_what_it_counted(story):
    assert dry_run_start(member=story.cast.manager) == (run := finished_run(story))
    assert run.asked == run.probes.count() == 10
    assert {probe.duty for probe in run.probes.all()} == {"Weekly stock report", "Seed orders"}
    assert all(bool(probe.suggestion) != probe.is_answered for probe in run.probes.all())
    page = client_for(story.cast.manager).get(story.cast.url("package:dry-run")).text
    assert f"{run.answered} of 10 questions were answered" in page
    assert "Add to Q&amp;A" in page
    assert statuses_of([story.handover])[story.handover.pk].dry_run_score == run.answered * 10


@pytest.mark.parametrize("matching", ["words", pytest.param("meaning", marks=pytest.mark.encoders)])
def test_the_score_rises_when_the_gaps_are_answered(story, matching):
    first = finished_run(story)
    for probe in first.probes.exclude(suggestion=None):
        question = suggestion_add(member=story.cast.manager, suggestion=probe.suggestion, anyway=True)
        question_answer(member=story.cast.leaver, question=question, text=ANSWERS[probe.aspect])
    assert first.score < finished_run(story).score == 100


@pytest.mark.encoders
def test_an_ordinary_step_does_not_count_as_knowing_what_to_do_when_it_fails(story):
    answered = {(probe.duty, probe.aspect) for probe in finished_run(story).probes.all() if probe.is_answered}
    assert ("Weekly stock report", "when") in answered
    assert not [duty for duty, aspect in answered if aspect == "failure"]


def test_it_sees_what_publishing_will_show_and_shares_nothing_itself(story):
    assert visible_passages(future_successor(story.cast.workspace, None)).filter(origin="interview")
    finished_run(story)
    story.cast.workspace.refresh_from_db()
    assert not visible_passages(story.cast.successor).filter(origin="interview")


def test_it_says_why_it_cannot_run(cast):
    with pytest.raises(Problem, match="write a draft first"):
        dry_run_start(member=cast.manager)
    Story(cast).rebuild()
    with pytest.raises(Problem, match="names no duty"):
        dry_run_start(member=cast.manager)


def test_a_duty_is_named_without_its_timing():
    texts = [
        "Every Friday I bank the takings.",
        "By the 3rd of each month I file the return.",
        "Fees are paid monthly.",
    ]
    place = {"part": Part.CALENDAR, "topic": RECURRING, "label": "USER_SAID", "category": "workflow_step"}
    entries = [Entry(key=text, text=text, **place) for text in texts]
    assert [duty.name for duty in duties_in(entries)] == ["Bank the takings", "File the return"]


def test_a_model_words_the_questions_and_one_that_it_skips_is_still_asked(story, model):
    worded = {"when": "When is it due?", "input": "", "steps": "How?", "recipient": "To whom?", "failure": "What then?"}
    model.on("dry_run_questions", worded)
    questions = list(finished_run(story).probes.values_list("question", flat=True))
    assert questions[:2] == ["When is it due?", "Where does the data for the weekly stock report come from?"]
    assert "discontinued" not in model.calls_of("dry_run_questions")[0].text
