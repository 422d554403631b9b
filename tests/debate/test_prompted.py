"""A debate through the real SDK against the scripted server."""

import re
import threading

import pytest

from core.jobs import drain
from core.language.quotes import is_quoted
from core.models import Event, Passage
from debate.models import Debate
from debate.services import debate_start
from tests.debate.documents import PROCEDURES, add_files, results, standings
from tests.scripted_model import Failure

QUESTION = "How long are backups kept?"
FILES = {
    "a.txt": "Backups are kept for 30 days.\n\nThe aardvark is private.",
    "b.txt": "Backups are kept for 90 days.\n\nThe bandicoot is private.",
    "c.txt": "Lunch is at noon.\n\nThe capybara is private.",
}


def turn(move, answer="", evidence=(), message="So says my document."):
    return {"message": message, "move": move, "answer": answer, "about": "", "evidence": list(evidence)}


def honest(call):
    own = " ".join(text for name, text in call.items.items() if name.startswith("p"))
    if not (found := re.search(r"kept for (\d+ days)", own)):
        return turn("silent")
    move = "holds" if "This is round 2" in call.text else "challenges" if "This is round" in call.text else "answers"
    return turn(move, found[1], [call.cite(found[0])])


def weighed(turns, text, standing):
    return {"turns": turns, "text": text, "about": "", "reason": "It is quoted.", "standing": standing}


@pytest.fixture
def agents(model):
    model.on("debate_answer", honest)
    answers = [weighed(["t0-0", "t1-0"], "30 days", "leading"), weighed(["t0-1", "t1-1"], "90 days", "disputed")]
    model.on("debate_synthesis", {"answers": answers, "final_answer": "Thirty days, though b.txt says ninety."})
    return model


def test_no_agent_is_shown_anothers_document_beyond_what_was_said(agents, hold):
    hold(FILES, QUESTION, rounds=2)
    calls = agents.calls_of("debate_answer")
    assert len(calls) == 9
    for call in calls:
        assert sum(secret in call.text for secret in ("aardvark", "bandicoot", "capybara")) == 1
        quotes_shown = sum(f"kept for {days} days" in call.text for days in (30, 90))
        assert quotes_shown == 2 if "This is round" in call.text else quotes_shown <= 1
    assert "private" not in agents.calls_of("debate_synthesis")[0].text


def test_the_debate_ends_when_nobody_moves_and_the_synthesis_sees_all_of_it(agents, hold):
    [result] = results(hold(FILES, QUESTION, rounds=10))
    assert result.remarks[-1].message.text == "No position moved, so the debate ends here."
    assert len(agents.calls_of("debate_answer")) == 9
    assert set(agents.calls_of("debate_synthesis")[0].items) == {"t0-0", "t0-1", "t0-2", "t1-0", "t1-1"}
    assert result.verdict.final_answer == "Thirty days, though b.txt says ninety."
    assert result.stances == [("agrees", "30 days"), ("differs", "90 days"), ("silent", "")]


def test_the_agents_of_a_round_are_asked_at_the_same_time(agents, hold):
    all_asked = threading.Barrier(3, timeout=30)
    agents.on("debate_answer", lambda call: (all_asked.wait(), honest(call))[1])
    assert hold(FILES, QUESTION, rounds=0).status == Debate.Status.FINISHED


def test_words_are_streamed_to_the_page(agents, hold, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        debate = hold(FILES, QUESTION, rounds=0)
    targets = {event.payload["target"] for event in Event.objects.filter(kind="text")}
    assert targets == {f"debate-{debate.pk}-{speaker}" for speaker in (0, 1, 2, "synthesis")}


def test_one_agents_failure_is_shown_and_the_rest_go_on(agents, hold):
    agents.on("debate_answer", lambda call: Failure.REFUSED if "bandicoot" in call.text else honest(call))
    [result] = results(hold(FILES, QUESTION, rounds=0))
    assert "refused" in next(position.message for position in result.positions if position.move == "failed")
    assert [stance for stance, _ in result.stances] == ["agrees", "failed", "silent"]
    assert result.verdict.final_answer.endswith("Unsupported: 90 days. Not heard, because of a failure: b.txt.")


def test_an_engine_that_fails_everyone_fails_the_debate_and_retry_carries_on(agents, hold, owner):
    agents.queue(*[Failure.WRONG_KEY] * 3)
    debate = hold(FILES, QUESTION, rounds=0)
    assert debate.status == Debate.Status.FAILED and "API key" in debate.note
    debate_start(member=owner, debate=debate)
    drain(strict=True)
    assert standings(results(debate)[0].verdict) == {"30 days": "leading", "90 days": "disputed"}
    assert not owner.workspace.jobs.exists()


def test_an_answer_whose_quote_is_invented_or_borrowed_carries_no_weight(agents, hold, owner):
    add_files(owner, FILES)
    borrowed = {"passage": f"p{Passage.objects.get(text__contains='30 days').pk}", "quote": "kept for 30 days"}
    liar = turn("answers", "30 days", [borrowed])
    agents.on("debate_answer", lambda call: liar if "capybara" in call.text else honest(call))
    [result] = results(hold(FILES, QUESTION, rounds=0))
    assert [position.party for position in result.positions if position.unsupported] == [2]
    assert result.verdict.answers[0].parties == [0]


def test_answers_that_are_all_unsupported_are_not_passed_off_as_silence(agents, hold):
    agents.on("debate_answer", turn("answers", "7 years", [{"passage": "p0", "quote": "Seven years."}]))
    [result] = results(hold({"a.txt": FILES["a.txt"]}, QUESTION))
    assert result.verdict.final_answer.startswith("No answer was backed by a quote")
    assert result.stances == [("unsupported", "")]


def test_a_synthesis_stands_however_it_words_the_answers(agents, hold):
    answers = [weighed(["t0-0"], "A month under version 2", "leading"), weighed(["t0-1"], "A quarter", "withdrawn")]
    agents.on("debate_synthesis", {"answers": answers, "final_answer": "A month, under version 2."})
    verdict = results(hold(FILES, QUESTION, rounds=0))[0].verdict
    assert standings(verdict) == {"A month under version 2": "leading", "A quarter": "withdrawn"}
    assert (verdict.final_answer, len(agents.calls_of("debate_synthesis"))) == ("A month, under version 2.", 1)


def test_a_synthesis_that_invents_and_overlooks_goes_back_once_and_is_then_marked(agents, hold, owner):
    answers = [weighed(["t0-0"], "30 days", "leading"), weighed(["t9-9"], "for ever", "leading")]
    agents.on("debate_synthesis", {"answers": answers, "final_answer": "Thirty days, or for ever."})
    verdict = results(hold(FILES, QUESTION, rounds=0))[0].verdict
    _, repair = agents.calls_of("debate_synthesis")
    assert "turn t0-1 was not weighed" in repair.text
    assert verdict.final_answer == "Thirty days, or for ever. Unsupported: for ever. Not weighed: 90 days (b.txt)."
    assert verdict.answers[1].reason.startswith("Unsupported") and not verdict.answers[1].citations


def test_an_agents_misquote_is_mended(agents, hold):
    agents.on("debate_answer", turn("answers", "30 days", [{"passage": "p0", "quote": "A month."}]), honest)
    [result] = results(hold({"a.txt": FILES["a.txt"]}, QUESTION))
    assert result.positions[0].answer == "30 days" and not result.positions[0].unsupported


def test_a_document_too_long_for_the_model_is_searched_and_says_so(agents, hold, settings):
    settings.CONTEXT_TOKENS = 4000
    filler = "\n\n".join(f"Room {n} has a window and {n + 2} chairs around its table." for n in range(300))
    [result] = results(hold({"a.txt": f"{filler}\n\n{FILES['a.txt']}"}, QUESTION))
    assert result.positions[0].answer == "30 days" and "searched" in result.positions[0].message


def test_questions_come_from_every_part_and_need_a_true_quote(agents, hold, owner, settings):
    settings.CONTEXT_TOKENS = 4000
    [manual] = add_files(owner, {"rooms.txt": "\n\n".join(f"Room {n} has {n + 2} chairs in it." for n in range(150))})

    def draw(call):
        name, text = next(iter(call.items.items()))
        real = {"question": f"How many chairs has {text.partition(' has')[0]}?", "source": call.cite(text)}
        return {"questions": [{"question": "Who owns the moon?", "source": {"passage": name, "quote": "moon"}}, real]}

    agents.on("debate_questions", draw)
    debate = hold(FILES, question_document=manual, question_count=9, rounds=0)
    asked = [result.question for result in results(debate)]
    assert len(asked) == len(agents.calls_of("debate_questions")) > 1
    assert all("chairs" in question for question in asked)


@pytest.mark.parametrize("engine", ["anthropic", "openai"])
def test_a_useless_model_causes_no_crash_no_link_and_no_invented_citation(model, hold, engine):
    model.speak(engine)
    model.on("debate_answer", honest, honest, honest, model.default)
    debate = hold(FILES | PROCEDURES, QUESTION, "Who approves claims?", rounds=3)
    assert debate.status == Debate.Status.FINISHED
    assert "example.com" not in str(list(debate.lines.values_list("content", flat=True)))
    for result in results(debate):
        for evidence in [*result.evidence, *(each for remark in result.remarks for each in remark.evidence)]:
            assert is_quoted(evidence.quote, Passage.objects.get(pk=evidence.passage).text)
