import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.evidence import cite
from core.evidence.spoken import words_retire
from core.models import Audience, State
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_ask, question_delete, question_edit
from qa.ledger.transitions import question_merge, question_move
from qa.models import Status
from tests.fixtures import client_for
from tests.offboarding.package.story import Story
from tests.qa.table.steps import found, fresh, said


def shown(cast, member=None, **query):
    response = client_for(member or cast.manager).get(cast.url("qa:table"), query)
    return [row.question.text for row in response.context["rows"]]


@pytest.fixture
def ledger(cast):
    urgent = found(cast, "Urgent?", priority="P0", assignee=cast.manager.user, source="rates.xlsx")
    question_ask(member=cast.successor, text="Asked?", context="About the 100% rebate")
    question_answer(member=cast.leaver, question=found(cast, "Done?", priority="P0"), text="Priya signs it.")
    question_merge(member=cast.manager, question=found(cast, "Merged?"), into=urgent)
    question_delete(member=cast.manager, question=found(cast, "Deleted?"))
    found(cast, "Aside?", status=Status.DEPRIORITIZED)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({}, "Urgent? Asked? Done?"),
        ({"status": "answered"}, "Done?"),
        ({"status": "merged"}, "Merged?"),
        ({"status": "aside"}, "Aside?"),
        ({"status": "deleted"}, "Deleted?"),
        ({"priority": "P0", "status": "open"}, "Urgent?"),
        ({"assignee": "me"}, "Urgent?"),
        ({"assignee": "nobody", "origin": "PERSON"}, "Asked?"),
        ({"q": "SIGNS priya"}, "Done?"),
        ({"q": "%"}, "Asked?"),
        ({"q": "rates"}, "Urgent?"),
        ({"sort": "question"}, "Asked? Done? Urgent?"),
        ({"sort": "-created"}, "Done? Asked? Urgent?"),
        ({"sort": "answer", "status": "x", "page": "x", "assignee": "9" * 30, "q": "\0"}, "Urgent? Asked? Done?"),
    ],
)
def test_the_url_filters_and_sorts(cast, ledger, query, expected):
    assert shown(cast, **query) == expected.split()


def everything_seen_by(cast, member, question):
    client = client_for(member)
    pages = [client.get(cast.url("qa:table"), {"status": status}).text for status in ("", "merged", "suggested")]
    pages += [client.get(cast.url(route, question.pk)).text for route in ("qa:question", "qa:edit")]
    return " ".join([*pages, client.get(cast.url("qa:export", "csv")).getvalue().decode()])


def test_a_successor_sees_nothing_of_a_question_of_the_teams(cast):
    private = found(cast, "Why the walrus?", audience=Audience.TEAM)
    public = found(cast, "Why late?", parent=private)
    question_merge(member=cast.manager, question=public, into=private)

    assert "walrus" in everything_seen_by(cast, cast.reviewer, public)
    assert "walrus" not in everything_seen_by(cast, cast.successor, public)
    assert "walrus" not in everything_seen_by(cast, cast.successor, private)
    assert shown(cast, cast.successor, q="walrus") == []


def test_an_interview_answer_reaches_a_successor_once_published_and_nobody_once_withdrawn(cast):
    story = Story(cast)
    question = story.talk.past_discovery().question("Why is it late?")
    story.talk.start()
    story.talk.say("Because the walrus ferry only runs on Tuesdays.")
    story.talk.end()
    question_edit(member=cast.manager, question=question, changes={"assignee": cast.successor.user})

    def sees(member):
        return "walrus" in everything_seen_by(cast, member, question), bool(shown(cast, member, q="walrus"))

    assert (sees(cast.reviewer), sees(cast.successor)) == ((True, True), (False, False))
    story.publish()
    assert sees(cast.successor) == (True, True)
    words_retire(fresh(question).answer_passage, State.WITHDRAWN)
    assert sees(cast.manager) == sees(cast.successor) == (False, False)


def test_context_and_reasons_that_repeat_the_interview_are_kept_from_a_successor(cast):
    question = found(cast, "Why late?", context="Lee blames the walrus.", evidence=[cite(said(cast, "The walrus."))])
    question_move(member=cast.leaver, question=question, status=Status.DEFERRED, reason="Ask the walrus.")

    assert "walrus" not in everything_seen_by(cast, cast.successor, question)
    assert (shown(cast, q="walrus"), shown(cast, cast.successor, q="walrus")) == (["Why late?"], [])


def test_a_questions_page_shows_its_evidence_and_history(cast):
    [document] = cast.add({"notes.txt": "The rebate is paid in May."})
    question = found(cast, "Why May?", evidence=[cite(document.passages.get())], documents=[document])
    for changes in ({"text": "Why so late?", "priority": "P0"}, {"answer": "The audit."}, {"answer": "The bank."}):
        question_edit(member=cast.reviewer, question=question, changes=changes)

    response = client_for(cast.manager).get(question.get_absolute_url())

    assert "The rebate is paid in May." in response.text
    assert [(line.did, line.detail) for line in response.context["history"]] == [
        ("changed the answer", "The bank."),
        ("answered it", "The audit."),
        ("changed the priority from P1 to P0", ""),
        ("reworded it", "It was: Why May?"),
        ("raised it", ""),
    ]
    assert shown(cast, document=document.pk) == ["Why so late?"]


@pytest.mark.parametrize("address", ["table", "export", "admin"])
def test_the_number_of_queries_does_not_grow_with_rows(cast, address):
    cast.manager.user.is_staff = True
    cast.manager.user.save()
    client = client_for(cast.manager)
    url = {"table": cast.url("qa:table"), "export": cast.url("qa:export", "xlsx"), "admin": "/admin/qa/question/"}

    def queries_after(count):
        for number in range(count):
            question = question_ask(member=cast.successor, text=f"Why {number}?")
            question_edit(
                member=cast.manager, question=question, changes={"assignee": cast.leaver.user, "answer": "So."}
            )
        client.get(url[address])
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url[address]).status_code == 200
        return len(queries)

    assert queries_after(2) == queries_after(10)
