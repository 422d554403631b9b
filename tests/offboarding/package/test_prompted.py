"""The package written through a model, which is the scripted server."""

from functools import partial

import pytest

from core.jobs import drain
from core.models import Job, Workspace
from offboarding.interview.revisions import answer_withdraw
from offboarding.package.content import Part, within
from offboarding.package.revisions import revision_request
from offboarding.package.writing.prompted import PromptedWriter
from offboarding.review.amendments import entry_remove
from offboarding.review.threads import thread_start
from offboarding.review.validation import faults_of
from qa.ledger.editing import question_ask
from tests.fixtures import client_for
from tests.offboarding.package.story import EXPIRY, REASON
from tests.scripted_model import Failure, made_up

FILING = {
    "heading": "The allowance for spoilt seed",
    "category": "gotcha_or_failure_mode",
    "part": "risks",
    "severity": "high",
    "advice": "Measure the loss again before you change any price.",
}


def note(call, part, text, quote, **more):
    usual = {"inferred": False, "duty": "", "heading": "", "when": "", "severity": "low"}
    evidence = [call.cite(quote)] if quote in call.text else [{"passage": "p1", "quote": quote}]
    return usual | {"part": part, "text": text, "evidence": evidence} | more


def notes(call):
    duty, lease = {"duty": "Stock report"}, "The glasshouse lease ends on"
    return {
        "notes": [
            note(call, "calendar", "Produce the stock report.", "Every Monday", when="every Monday", **duty),
            note(call, "calendar", "The lease ends.", lease, when=EXPIRY.isoformat()),
            note(call, "calendar", "An old date.", lease, when="2001-01-01"),
            note(call, "how-to", "Remove discontinued lines.", "remove the discontinued lines", **duty),
            note(call, "how-to", "Remove discontinued lines.", "remove the discontinued lines", **duty),
            note(call, "decisions", "Orders over £9,000 need two signatures.", "signed by two people"),
            note(call, "people", "Ask Zed about tractors.", "Zed knows tractors", heading="Zed"),
        ]
    }


def opening(call):
    spoils = next(name for name, text in call.items.items() if "spoils" in text)
    return {
        "abstract": [{"text": "Prices allow for seed that spoils.", "entries": [spoils]}],
        "job": [{"text": "It is a grand job.", "entries": ["e999"]}],
    }


@pytest.fixture
def written(story, model):
    model.on("knowledge_entry", FILING)
    model.on("package_notes", notes)
    model.on("package_opening", opening)
    story.rebuild()
    return story


def test_the_model_files_an_answer_but_its_words_and_label_stay(written):
    entry = written.entry("spoils")
    assert (entry.text, entry.label, entry.part, entry.topic) == (REASON, "USER_SAID", Part.RISKS, "High")
    assert (entry.title, written.latest.engine) == (FILING["heading"], "anthropic")
    assert f"{FILING['advice']} *(Assumed)*" in written.text()


def test_notes_are_labelled_by_their_quotes_and_not_by_the_model(written):
    entries = written.latest.content.entries
    [step] = [entry for entry in entries if entry.topic == "Stock report"]
    assert (step.is_step, step.label) == (True, "FILE_SAYS")
    assert (written.entry("The lease ends").due, written.entry("The lease ends").label) == (EXPIRY, "FILE_SAYS")
    assert written.entry("£9,000").label == "ASSUMED"
    assert (written.entry("tractors").unsupported, written.entry("tractors").evidence) == (True, [])
    assert "An old date" not in written.text()


def test_the_opening_is_assumed_and_cites_the_entries_that_it_names(written):
    [abstract], [job] = (within(written.latest.content.entries, part) for part in (Part.ABSTRACT, Part.JOB))
    assert (abstract.label, abstract.evidence[0].quote) == ("ASSUMED", REASON)
    assert job.unsupported


def test_advice_with_a_figure_of_its_own_is_left_out(story, model):
    model.on("knowledge_entry", FILING | {"advice": "Raise it to 1.3 each winter."})
    story.rebuild()
    assert story.entry("spoils").advice == ""


@pytest.mark.parametrize("seed", range(4))
def test_a_model_that_talks_nonsense_loses_no_answer_and_no_unknown(story, model, seed):
    model.default = partial(made_up, seed=seed)
    question_ask(member=story.cast.manager, text="Who holds the boiler warranty?")
    revision = story.rebuild()
    assert faults_of(revision) == []
    assert REASON in story.text()
    listed = [(entry.part, entry.label) for entry in revision.content.entries if "boiler warranty" in entry.title]
    assert listed == [(Part.DECISIONS, "UNKNOWN"), (Part.UNKNOWNS, "UNKNOWN")]
    assert story.text().count("**Who holds the boiler warranty?** Nobody has answered this yet.") == 2


def test_nothing_is_paid_for_twice_and_a_comment_survives_a_change_of_engine(written, model, settings):
    calls = len(model.calls_of("package_notes"))
    assert written.rebuild().number == written.latest.number == 2
    assert len(model.calls_of("package_notes")) == calls
    key = written.entry("discontinued").key
    thread_start(member=written.cast.reviewer, key=key, text="Which lines?")
    settings.ENGINE = "local"
    written.rebuild()
    assert written.entry("discontinued").key == key


def test_what_a_model_wrote_after_reading_a_withdrawn_answer_is_hidden(written, settings):
    revision, settings.ENGINE = written.latest, "local"
    answer_withdraw(member=written.cast.leaver, turn=written.turn)
    assert not any(word in written.text(revision=revision) for word in ("spoil", "damp", "grand job"))


def test_a_failing_model_shows_its_cause_with_retry_and_keeps_the_last_revision(story, model):
    model.on("package_notes", Failure.REFUSED)
    revision_request(member=story.cast.manager)
    drain()
    page = client_for(story.cast.manager).get(story.cast.url("package:page")).text
    assert Job.objects.get(status="failed").error[:25] in page
    assert "Retry" in page
    assert "spoils" in page


def test_a_job_that_is_running_stops_calling_the_model_once_the_handover_is_held_to_local(story, model, monkeypatch):
    filed = PromptedWriter.file_answers

    def held_meanwhile(*given):
        answers = filed(*given)
        Workspace.objects.update(local_only=True)
        return answers

    monkeypatch.setattr(PromptedWriter, "file_answers", held_meanwhile)
    revision_request(member=story.cast.manager)
    drain(strict=True)
    assert {call.step for call in model.calls} == {"knowledge_entry"}
    assert not Job.objects.exists()
    assert story.latest.engine == "local"


def test_a_models_opening_is_written_again_without_what_a_reviewer_removed(story, model):
    def opening(call):
        text = "Much of the stock rots." if "spoils" in call.text else "The job is to order seed."
        return {"abstract": [{"text": text, "entries": ["e1"]}], "job": []}

    model.on("package_opening", opening)
    story.rebuild()
    published, entry = story.publish(), story.entry("spoils")
    assert "rots" in story.text(story.cast.successor, published)
    entry_remove(member=story.cast.reviewer, key=entry.key, seen=entry.digest)
    assert "rots" not in story.text(story.cast.successor, published)
    assert [each.text for each in within(story.latest.content.entries, Part.ABSTRACT)] == ["The job is to order seed."]


def test_a_note_fills_a_hole_in_a_runbook_and_repeats_nothing_that_the_map_has(story, model):
    def notes(call):
        when = note(call, "calendar", "Orders go on Fridays.", "order book", when="every Friday", duty="Seed orders")
        return {"notes": [when, note(call, "how-to", "Use the book.", "order book", duty="Seed orders")]}

    model.on("package_notes", notes)
    story.rebuild()
    assert (story.entry("on Fridays").topic, story.entry("on Fridays").field) == ("Seed orders", "schedule")
    assert "Use the book" not in story.text()
