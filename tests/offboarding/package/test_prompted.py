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
from tests.offboarding.package.story import REASON
from tests.scripted_model import Failure, made_up

FILING = {
    "heading": "The allowance for spoilt seed",
    "category": "gotcha_or_failure_mode",
    "part": "risks",
    "severity": "high",
    "advice": "Measure the loss again before you change any price.",
}


def drawn(text, *entries, quotes=(), **more):
    return {"text": text, "entries": list(entries), "evidence": list(quotes), "inferred": False} | more


def id_of(call, words):
    return next(name for name, text in reversed(call.items.items()) if name[0] != "p" and words in text)


def runbook(call):
    if "Enter each order" not in call.text.rpartition("The runbook so far")[2]:
        return {"steps": [], "additions": []}
    step = {"existing": "", "is_remark": False, "command": []}
    steps = [
        drawn("", **step | {"existing": id_of(call, "Log in with care")}),
        drawn("Add the allowance for spoilt seed.", id_of(call, "spoils"), **step),
        drawn("Ring Zed.", quotes=[{"passage": "p1", "quote": "Zed knows"}], **step),
    ]
    return {
        "steps": steps,
        "additions": [drawn("Two people have signed.", quotes=[call.cite("signed by two")], field="check")],
    }


def risks(call):
    about = {"part": "risks", "heading": "Damp in the store", "severity": "high", "inferred": True}
    return {"warnings": [drawn("A VLOOKUP( will not show a wet year.", id_of(call, "spoils"), **about)]}


def opening(call):
    return {
        "abstract": [drawn("Prices allow for seed that spoils.", id_of(call, "spoils"))],
        "job": [drawn("It is a grand job.", "e9")],
    }


@pytest.fixture
def written(story, model):
    model.on("knowledge_entry", FILING)
    model.on("package_runbook", runbook)
    model.on("package_risks", risks)
    model.on("package_opening", opening)
    story.rebuild()
    return story


def test_the_model_files_an_answer_but_its_words_and_label_stay(written):
    entry = written.entry("spoils")
    assert (entry.text, entry.label, entry.part, entry.topic) == (REASON, "USER_SAID", Part.RISKS, "High")
    assert (entry.title, written.latest.engine) == (FILING["heading"], "anthropic")
    assert f"{FILING['advice']} *(Assumed)*" in written.text()


def test_a_runbook_is_put_in_order_and_filled_out_and_loses_no_step(written):
    runbook = [entry for entry in written.latest.content.entries if entry.topic == "Seed orders"]
    steps = [(entry.text[:12], entry.label, entry.unsupported) for entry in runbook if entry.is_step]
    assert steps[:4] == [
        ("Log in with ", "FILE_SAYS", False),
        ("Add the allo", "USER_SAID", False),
        ("Ring Zed.", "ASSUMED", True),
        ("Enter each o", "FILE_SAYS", False),
    ]
    assert [entry.label for entry in runbook if entry.field == "check"] == ["FILE_SAYS"]


def test_the_models_risks_reach_the_package_and_its_first_page(written):
    assert written.text().count("will not show a wet year") == 2
    assert within(written.latest.content.entries, Part.RISKS)[0].label == "ASSUMED"


def test_a_faithful_summary_has_its_sources_label_and_no_quotation_marks(written):
    [abstract], [job] = (within(written.latest.content.entries, part) for part in (Part.ABSTRACT, Part.JOB))
    assert (abstract.label, abstract.evidence[0].quote, job.unsupported) == ("USER_SAID", REASON, True)
    assert "“Prices allow" not in written.text() and "“Add the allowance" not in written.text()


def test_a_removed_answer_takes_what_the_model_made_of_it_out_of_what_was_published(written, model):
    published, entry = written.publish(), written.entry("spoils")
    model.on("package_runbook", {"steps": [], "additions": []})
    model.on("package_risks", {"warnings": []})
    model.on("package_opening", {"abstract": [], "job": []})
    entry_remove(member=written.cast.reviewer, key=entry.key, seen=entry.digest)
    for revision in (published, written.latest):
        assert not any(
            word in written.text(revision=revision, member=written.cast.successor) for word in ("spoil", "wet year")
        )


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
    calls = len(model.calls_of("package_runbook"))
    assert written.rebuild().number == written.latest.number == 2
    assert len(model.calls_of("package_runbook")) == calls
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
    model.on("package_runbook", Failure.REFUSED)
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
        return {"abstract": [drawn(text)], "job": []}

    model.on("package_opening", opening)
    story.rebuild()
    published, entry = story.publish(), story.entry("spoils")
    assert "rots" in story.text(story.cast.successor, published)
    entry_remove(member=story.cast.reviewer, key=entry.key, seen=entry.digest)
    assert "rots" not in story.text(story.cast.successor, published)
    assert [each.text for each in within(story.latest.content.entries, Part.ABSTRACT)] == ["The job is to order seed."]
