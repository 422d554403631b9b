import pytest
from django.template import RequestContext, Template

from core.evidence import cite
from core.evidence.spoken import words_retire
from core.models import Audience, State
from qa.ledger.suggestions import suggestion_add, suggestion_list, suggestion_remove, suggestion_suggest
from qa.ledger.transitions import question_add, question_merge, question_move
from qa.models import Origin, Question, Status
from tests.fixtures import client_for
from tests.qa.table.steps import said

WHY = "Why is the March rebate paid late?"


def suggest(member, text=WHY, **more):
    return suggestion_suggest(member=member, text=text, source="Ask", **more)


def press(cast, member, suggestion, action, **more):
    return client_for(member, htmx=True).post(cast.url("qa:suggestion", suggestion.pk), {"do": action, **more})


def draw(rf, member, tag, **context):
    request = rf.get("/")
    request.user, request.member = member.user, member
    return Template("{% load qa %}" + tag).render(RequestContext(request, context))


def test_nothing_is_added_until_one_click_and_a_second_click_adds_nothing(cast, rf):
    suggestion = suggest(cast.successor, known="It is paid in May.", unknown="The reason.")
    card = draw(rf, cast.successor, "{% suggestion_card s %}", s=suggestion)
    assert all(part in card for part in (WHY, "It is paid in May.", "The reason.", "Add to Q&amp;A", "Skip"))
    assert not Question.objects.exists()

    for _ in range(2):
        assert "Added to Q&amp;A" in press(cast, cast.successor, suggestion, "add").text

    question = Question.objects.get()
    assert (question.origin, question.priority, question.asked_by) == (Origin.PERSON, "P1", cast.successor.user)
    assert question.context == "It is paid in May.\nThe reason."


def test_it_can_be_reworded_skipped_brought_back_and_removed(cast):
    suggestion = suggest(cast.reviewer)
    assert "Skipped" in press(cast, cast.reviewer, suggestion, "skip").text
    assert "Add to Q&amp;A" in press(cast, cast.reviewer, suggestion, "unskip").text
    press(cast, cast.reviewer, suggestion, "add", text="Who approves the rebate?")
    suggestion_remove(member=cast.reviewer, suggestion=suggestion)

    assert Question.objects.get().text == "Who approves the rebate?"
    assert not suggestion_list(cast.reviewer).exists()


def test_a_repeated_job_suggests_once(cast):
    assert suggest(cast.manager, place="dry-run:1") == suggest(cast.manager, place="dry-run:1")


def test_a_like_question_is_pointed_to_but_another_month_is_not(cast):
    existing = question_add(member=cast.manager, text=WHY, origin=Origin.PER_FILE)
    assert suggest(cast.successor, "why is the march rebate paid late").like == existing
    assert suggest(cast.successor, "Why is the April rebate paid late?").like is None


def test_a_like_question_that_arrives_after_the_card_is_not_doubled(cast):
    first, second = suggest(cast.successor), suggest(cast.reviewer)
    question = suggestion_add(member=cast.successor, suggestion=first)

    assert suggestion_add(member=cast.reviewer, suggestion=second) is None
    assert second.like == question
    assert suggestion_add(member=cast.reviewer, suggestion=second, anyway=True) not in (None, question)


def test_following_brings_back_the_survivor_of_a_question_that_was_set_aside(cast):
    merged = question_add(member=cast.manager, text=WHY, origin=Origin.PER_FILE)
    survivor = question_add(member=cast.manager, text="What delays payment?", origin=Origin.PER_FILE)
    question_merge(member=cast.manager, question=merged, into=survivor)
    question_move(member=cast.manager, question=survivor, status=Status.DEPRIORITIZED)

    press(cast, cast.successor, suggest(cast.successor), "follow")

    survivor.refresh_from_db()
    assert survivor.status == Status.OPEN
    assert list(survivor.followers.all()) == [cast.successor.user]


def test_a_successor_is_not_pointed_to_a_question_of_the_teams(cast, rf):
    question_add(member=cast.manager, text=f"{WHY} ", origin=Origin.FOLLOW_UP, audience=Audience.TEAM)
    shared = suggest(cast.manager)
    assert shared.like
    assert suggest(cast.successor).like is None
    assert "already in" not in draw(rf, cast.successor, "{% suggestion_card s %}", s=shared)


@pytest.mark.parametrize("why", ["private", "unpublished"])
def test_others_cannot_see_or_add_what_is_not_theirs(cast, rf, why):
    more = {"private": True} if why == "private" else {"evidence": [cite(said(cast, "The bank is slow."))]}
    suggestion = suggest(cast.manager, **more)

    assert not suggestion_list(cast.successor).exists()
    assert WHY not in draw(rf, cast.successor, "{% suggestion_card s %}", s=suggestion)
    assert press(cast, cast.successor, suggestion, "add").status_code == 404


def test_withdrawn_words_leave_the_card_and_never_reach_the_ledger(cast, rf):
    passage = said(cast, "The bank is slow.")
    suggestion = suggest(cast.manager, known=passage.text, evidence=[cite(passage)])
    words_retire(passage, State.WITHDRAWN)

    assert "bank" not in draw(rf, cast.manager, "{% suggestion_card s %}", s=suggestion)
    assert suggestion_add(member=cast.manager, suggestion=suggestion).context == ""


def test_a_question_raised_at_a_passage_cites_it(cast, rf):
    [document] = cast.add({"notes.txt": "The rebate is paid in May."})
    passage = document.passages.get()
    hidden = said(cast, "The bank is slow.")
    assert f'value="{passage.pk}:::"' in draw(rf, cast.successor, "{% raise_question p %}", p=passage)

    cited = [f"{passage.pk}:::", f"{hidden.pk}:::", "nonsense"]
    client_for(cast.successor, htmx=True).post(cast.url("qa:raise"), {"text": WHY, "cited": cited})

    question = Question.objects.get(origin=Origin.PERSON)
    assert [item["quote"] for item in question.evidence] == ["The rebate is paid in May."]
    assert (question.source, list(question.documents.all())) == ("notes.txt", [document])
