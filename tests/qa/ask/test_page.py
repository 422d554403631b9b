import pytest

from core.evidence.spoken import words_record
from core.jobs import drain
from core.models import Audience, Passage
from qa.ask.models import Conversation, Turn
from qa.ask.requests import requested_question
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_ask
from qa.models import Question, Suggestion
from tests.fixtures import client_for
from tests.scripted_model import Failure

DEPOSIT = "How much is the hall deposit?"


@pytest.fixture
def cast(cast):
    cast.add({"terms.txt": "The hall deposit is £200."})
    return cast


def ask(cast, question, member=None):
    client = client_for(member or cast.successor)
    url = client.post(cast.url("ask:home"), {"question": question}).url
    drain(strict=True)
    return client.get(url).text, Turn.objects.last()


def page_of(turn, member):
    return client_for(member).get(turn.conversation.get_absolute_url())


def test_an_answer_has_its_label_and_a_citation_and_no_card(cast):
    page, turn = ask(cast, DEPOSIT)
    assert "£200" in page and "In the files" in page and "terms.txt, line 1" in page
    assert turn.suggestion is None


def test_what_is_not_recorded_is_offered_but_not_added(cast):
    page, turn = ask(cast, "Who feeds <b>the cat</b>?")
    assert "Not recorded" in page and "Add to Q&amp;A" in page and "<b>the cat" not in page
    assert turn.suggestion.only_for == cast.successor.user
    assert not Question.objects.filter(text__contains="cat").exists()


def test_a_conversation_is_its_askers_alone(cast):
    _, turn = ask(cast, DEPOSIT)
    for other in (cast.manager, cast.outsider):
        assert page_of(turn, other).status_code == 404
        for route, pk in (("judge", turn.pk), ("retry", turn.pk), ("delete", turn.conversation_id)):
            assert client_for(other).post(cast.url(f"ask:{route}", pk), {"verdict": "wrong"}).status_code == 404
    assert DEPOSIT not in client_for(cast.manager).get(cast.url("ask:home")).text
    assert DEPOSIT in client_for(cast.successor).get(cast.url("ask:home"), {"find": "hall"}).text


def test_wrong_offers_a_card_and_helpful_takes_it_back(cast):
    _, turn = ask(cast, DEPOSIT)
    client, url = client_for(cast.successor, htmx=True), cast.url("ask:judge", turn.pk)
    assert "marked that answer as wrong" in client.post(url, {"verdict": "wrong"}).text
    assert "Add to Q&amp;A" not in client.post(url, {"verdict": "helpful"}).text


def test_a_double_send_counts_once_and_a_flood_is_refused(cast, settings):
    settings.MAX_COSTLY_PER_MINUTE = 2
    client = client_for(cast.successor, htmx=True)
    replies = [client.post(cast.url("ask:home"), {"question": DEPOSIT}) for _ in range(5)]
    assert Turn.objects.count() == 1
    assert any("requests in a minute" in reply.text for reply in replies)


def test_an_answer_goes_when_its_source_is_no_longer_open_to_the_asker(cast):
    cast.workspace.interview_shared = True
    cast.workspace.save()
    spoken = {
        "question": "Where is the safe?",
        "text": "Under the stairs.",
        "source": "Interview",
        "locator": "round 1",
    }
    words_record(member=cast.leaver, origin=Passage.Origin.INTERVIEW, audience=Audience.TEAM, **spoken)
    page, turn = ask(cast, "Where is the safe?")
    assert "Under the stairs" in page
    cast.workspace.interview_shared = False
    cast.workspace.save()
    assert "Under the stairs" not in page_of(turn, cast.successor).text


def test_an_answer_from_a_replaced_file_says_so(cast):
    _, turn = ask(cast, DEPOSIT)
    cast.add({"terms.txt": "The hall deposit is £300."})
    assert "since been replaced" in page_of(turn, cast.successor).text


def test_a_failure_names_its_cause_and_can_be_retried(cast, model):
    model.on("ask", Failure.TRUNCATED)
    page, turn = ask(cast, DEPOSIT)
    assert turn.state == Turn.State.FAILED and turn.error and "Retry" in page
    model.on("ask", {"answer": "No.", "outcome": "not_recorded", "evidence": [], "missing": "", "question": ""})
    client_for(cast.successor).post(cast.url("ask:retry", turn.pk))
    drain(strict=True)
    assert Turn.objects.get().state == Turn.State.ANSWERED


def test_deleting_a_conversation_takes_its_cards(cast):
    _, turn = ask(cast, "Add a question about the spring audit to the Q&A list")
    assert turn.suggestion.text == "What do we need to know about the spring audit?"
    client_for(cast.successor).post(cast.url("ask:delete", turn.conversation_id))
    assert not Conversation.objects.exists() and not Suggestion.objects.filter(source="Ask").exists()


@pytest.mark.parametrize(
    ("message", "question"),
    [
        ("Please add “who holds the keys?” to Q&A.", "Who holds the keys?"),
        ("add to the q&a table: why is it late", "Why is it late?"),
        ("Can you add a question about who holds the keys to the Q&A list?", "Who holds the keys?"),
        ("Add that to the Q&A", "Earlier?"),
        ("How do I add a question to the Q&A list?", None),
        ("Add 5% to the price?", None),
    ],
)
def test_a_request_to_add_a_question_is_recognised(message, question):
    assert requested_question(message, "Earlier?") == question


def test_wrong_on_a_persons_answer_reopens_its_question_with_the_note(cast):
    question = question_ask(member=cast.manager, text="Where is the safe?")
    question_answer(member=cast.leaver, question=question, text="Under the stairs.")
    _, turn = ask(cast, "Where is the safe?")
    client, url = client_for(cast.successor, htmx=True), cast.url("ask:judge", turn.pk)
    assert "Reopen the question" in client.post(url, {"verdict": "wrong"}).text
    assert Question.objects.get(pk=question.pk).is_answered
    assert "You reopened" in client.post(url, {"verdict": "wrong", "note": "It has moved."}).text
    assert not Question.objects.get(pk=question.pk).is_answered
    assert question.history.get(field="dispute").reason == "It has moved."


def test_the_working_can_be_changed_and_refuses_what_is_not_on_offer(cast):
    cast.add({"fees.csv": "Room,Fee\nHall,40\nHall,60\n<b>Loft</b>,15\n"})
    page, turn = ask(cast, "What is the total fee for the hall room?")
    assert "Change how this was read" in page and turn.answer.startswith("100\n")
    chosen = {"table": turn.working["table"], "operation": "smallest", "columns": "2", "column0": "", "words0": ""}
    client, url = client_for(cast.successor, htmx=True), cast.url("ask:rework", turn.pk)
    assert "not among the choices" in client.post(url, chosen | {"table": "999-0"}).text
    client.post(url, chosen)
    drain(strict=True)
    assert "15 (&lt;b&gt;Loft" in page_of(turn, cast.successor).text


def test_thanks_gets_no_card(cast):
    page, turn = ask(cast, "thanks!")
    assert turn.suggestion is None and "Helpful" not in page
