"""The orchestrator and the stored debate: order, resuming, stopping and resetting."""

from itertools import islice

import pytest

from core.documents.intake import document_add, document_remove
from core.errors import Problem
from core.jobs import drain
from debate import services
from debate.local.panel import LocalPanel
from debate.markdown import as_markdown
from debate.models import Debate
from debate.orchestrator import Plan, orchestrate
from debate.provenance import cards_of
from debate.results import transcript_of
from debate.running import conduct, run_debate
from debate.services import SetUp
from qa.models import Question, Suggestion
from tests.debate.documents import NEW, OLD, add_files, parties_of, results, standings

VERSIONS = {"old.md": OLD, "new.md": NEW}
RIVALS = {"a.txt": "Backups are kept for 30 days.", "b.txt": "Backups are kept for 90 days."}
KEPT = "How long are backups kept?"
QUESTIONS = ("What is the mileage rate?", "How long are receipts kept?", "Who issues company cards?")


def pairs(rounds, earlier=()):
    parties = parties_of(VERSIONS)
    return list(orchestrate(LocalPanel(parties, cards_of(parties)), Plan(parties, rounds, QUESTIONS), earlier))


def test_the_orchestrator_yields_flat_pairs_with_the_round_changes_among_them():
    assert [(speaker, str(message)) for speaker, message in pairs(0)[:6]] == [
        ("Question agent", "There are 3 questions."),
        ("Question agent", "What is the mileage rate?"),
        ("Moderator", "Opening answers"),
        ("old.md", "My answer is “40p per mile”."),
        ("new.md", "My answer is “45p per mile”."),
        ("Synthesis", "45p per mile (new.md)."),
    ]


@pytest.mark.parametrize("rounds", [0, 1, 10])
def test_a_debate_resumed_after_any_line_says_exactly_the_rest(rounds):
    whole = pairs(rounds)
    for cut in range(len(whole) + 1):
        assert pairs(rounds, [message for _, message in whole[:cut]]) == whole[cut:]


def test_a_job_that_died_half_way_finishes_with_nothing_doubled(hold):
    unbroken = transcript_of(hold(VERSIONS, *QUESTIONS))
    debate = hold(VERSIONS, *QUESTIONS, run=False)
    list(islice(conduct(debate), 7))
    drain(strict=True)
    run_debate.run(debate.pk)
    assert transcript_of(debate) == unbroken
    assert debate.questions.count() == 3


@pytest.mark.parametrize(("action", "lines_left"), [(services.debate_stop, 4), (services.debate_reset, 0)])
def test_a_worker_adds_nothing_after_stop_or_reset_even_if_it_is_started_again(hold, owner, action, lines_left):
    debate = hold(VERSIONS, *QUESTIONS, run=False)
    worker = conduct(debate)
    list(islice(worker, 4))
    action(member=owner, debate=debate)
    services.debate_start(member=owner, debate=debate)
    assert list(worker) == [] and debate.lines.count() == lines_left
    drain(strict=True)
    assert all(result.verdict for result in results(debate))


def test_a_debate_started_before_its_files_are_read_waits_for_them(owner):
    documents = [document_add(member=owner, path=name, data=text.encode()) for name, text in RIVALS.items()]
    debate = services.debate_set_up(member=owner, setup=SetUp(documents=documents, questions=[KEPT]))
    services.debate_start(member=owner, debate=debate)
    run_debate.run(debate.pk)
    owner.workspace.jobs.filter(handler=run_debate.name).delete()
    assert not debate.lines.exists()
    drain(strict=True)
    assert results(debate)[0].verdict.disputed


def test_an_identical_file_takes_part_but_is_no_second_witness(hold):
    [result] = results(hold(RIVALS | {"copy.txt": RIVALS["a.txt"]}, KEPT))
    assert standings(result.verdict) == {"30 days": "disputed", "90 days": "disputed"}
    assert result.stances[2] == ("differs", "30 days")


def test_a_dispute_is_offered_to_the_table_once_and_not_added(hold, owner):
    debate = hold(RIVALS, KEPT, "Who holds the keys?")
    assert [suggestion.text for suggestion in Suggestion.objects.all()] == [KEPT]
    assert not Question.objects.exists()
    services.debate_reset(member=owner, debate=debate)
    assert not Suggestion.objects.exists()


def test_removing_a_file_takes_its_words_out_of_the_debate(hold, owner):
    debate = hold(RIVALS, KEPT)
    document_remove(member=owner, document=owner.workspace.documents.get(path="b.txt"))
    debate.refresh_from_db()
    assert "b.txt was removed" in debate.note
    assert not debate.lines.exists() and debate.seats.count() == 1


def test_a_question_document_with_nothing_to_ask_says_so(hold, owner):
    [poem] = add_files(owner, {"poem.txt": "Roses bloom and rivers flow."})
    debate = hold(RIVALS, question_document=poem)
    assert debate.status == Debate.Status.FAILED
    assert "No question could be drawn from poem.txt" in debate.note


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"documents": []}, "at least one document"),
        ({"questions": [" "]}, "Type a question"),
        ({"questions": ["Why? " * 200]}, "500 characters"),
        ({"rounds": 11}, "0 to 10 rounds"),
        ({"question_count": 0}, "1 to 50 questions"),
        ({"interview": True}, "no interview answers"),
    ],
)
def test_a_set_up_that_cannot_work_is_refused(owner, change, complaint):
    setup = SetUp(**{"documents": add_files(owner, RIVALS), "questions": [KEPT], **change})
    with pytest.raises(Problem, match=complaint):
        services.debate_set_up(member=owner, setup=setup)


def test_the_markdown_has_each_finished_answer_with_its_source_and_keeps_text_as_text(hold, owner):
    debate = hold(VERSIONS, QUESTIONS[0], "![x](https://example.com) <img> | y?", run=False)
    next(message for _, message in conduct(debate) if message.verdict)
    text = as_markdown(owner, debate)
    assert "Unfinished: 1 of 2" in text and "45p per mile (new.md). [1]" in text
    assert "1. new.md, line 13: “The mileage rate is 45p per mile.”" in text and "Round 1" not in text
    drain(strict=True)
    text = as_markdown(owner, debate, transcript=True)
    assert "### Round 1" in text and r"!\[x\](https\://example.com) \<img\> \| y?" in text
