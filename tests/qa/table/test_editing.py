import pytest

from core.models import Audience, Passage, State
from qa import hooks
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_ask, question_merge_by_hand
from qa.models import Status
from tests.fixtures import client_for
from tests.qa.table.steps import answer_in_interview, found, fresh, inbox, stamp


def save(cast, member, question, seen=None, **fields):
    form = {"stamp": seen or stamp(member, question), **fields}
    return client_for(member, htmx=True).post(cast.url("qa:edit", question.pk), form)


def bulk(cast, action, *questions, member=None):
    form = {"do": action, "chosen": [getattr(question, "pk", question) for question in questions]}
    return client_for(member or cast.manager, htmx=True).post(cast.url("qa:bulk"), form)


def answers():
    return list(Passage.objects.filter(origin="answer").order_by("pk").values_list("text", "author", "state"))


def test_an_answer_becomes_citable_under_its_authors_name_and_the_asker_is_told(cast):
    question = question_ask(member=cast.successor, text="Who signs the rebate?")
    heard = []

    def listen(question, member, **_):
        heard.append((question.answer, member.name))

    hooks.question_answered.connect(listen)

    assert save(cast, cast.reviewer, question, answer="Priya does.").status_code == 204

    question = fresh(question)
    assert (question.status, question.edited) == (Status.ANSWERED_BY_PERSON, True)
    assert answers() == [("Priya does.", "Ravi Nair", State.CURRENT)]
    assert question.answer_evidence[0]["quote"] == "Priya does."
    assert heard == [("Priya does.", "Ravi Nair")]
    assert inbox(cast.successor) == ["Ravi Nair answered “Who signs the rebate?”"]


def test_editing_supersedes_an_answer_and_clearing_it_reopens_the_question(cast):
    question = found(cast, "Who signs?")
    save(cast, cast.reviewer, question, answer="Priya.")
    save(cast, cast.manager, question, answer="Priya.", priority="P0")
    save(cast, cast.manager, question, answer="Tom.")
    assert answers() == [("Priya.", "Ravi Nair", State.SUPERSEDED), ("Tom.", "Maya Okafor", State.CURRENT)]

    save(cast, cast.manager, question, answer=" ")
    assert (fresh(question).status, answers()[1][2]) == (Status.OPEN, State.SUPERSEDED)


def test_it_can_be_marked_as_answered_without_text_and_that_never_wipes_an_answer(cast):
    bare, told = found(cast, "Who signs?"), found(cast, "Why late?")
    answer_in_interview(cast, told, "The bank is slow.")
    save(cast, cast.manager, bare, answer="", mark_answered="yes")
    bulk(cast, "status:ANSWERED_BY_PERSON", told)

    assert (fresh(bare).status, answers()) == (Status.ANSWERED_BY_PERSON, [])
    assert fresh(told).answer == "The bank is slow."


def test_a_password_in_an_answer_is_masked(cast):
    question = found(cast, "How do I get in?")
    save(cast, cast.manager, question, answer="The password is Xk29!rqp0z")
    assert "Xk29" not in fresh(question).answer + answers()[0][0]


def test_two_people_changing_different_fields_both_succeed(cast):
    question = found(cast, "Who signs?")
    seen, drawn = stamp(cast.manager, question), {"text": "Who signs?", "priority": "P1", "answer": ""}
    save(cast, cast.manager, question, seen, **drawn | {"priority": "P0"})
    save(cast, cast.reviewer, question, seen, **drawn | {"answer": "Priya."})

    assert (fresh(question).priority, fresh(question).answer) == ("P0", "Priya.")


def test_the_second_of_two_answers_is_held_until_its_author_has_seen_the_first(cast):
    question = found(cast, "Who signs?")
    seen = stamp(cast.manager, question)
    save(cast, cast.manager, question, seen, answer="Priya.")

    held = save(cast, cast.reviewer, question, seen, answer="Tom.", priority="P0")
    assert (held.status_code, fresh(question).answer, fresh(question).priority) == (409, "Priya.", "P1")
    assert "Priya." in held.text

    shown = stamp(cast.reviewer, question)
    assert shown in held.text
    save(cast, cast.manager, question, answer="Priya, on Mondays.")
    assert save(cast, cast.reviewer, question, seen, answer="Tom.", overruled=shown).status_code == 409
    save(cast, cast.reviewer, question, seen, answer="Tom.", overruled=stamp(cast.reviewer, question))
    assert fresh(question).answer == "Tom."


def test_a_bulk_change_leaves_a_row_that_changed_unseen(cast):
    first, second = found(cast, "One?"), found(cast, "Two?")
    chosen = [f"{question.pk}:{stamp(cast.manager, question)}" for question in (first, second)]
    save(cast, cast.reviewer, second, priority="P0")

    assert "1 left as it was: Somebody else has changed its priority." in bulk(cast, "priority:P2", *chosen).text
    assert (fresh(first).priority, fresh(second).priority) == ("P2", "P0")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": " "}, "Type a question"),
        ({"text": "x" * 2001}, "2,000 characters"),
        ({"answer": "x" * 20_001, "priority": "P0"}, "20,000 characters"),
        ({"priority": "P9"}, "P0, P1 or P2"),
        ({"status": "MERGED"}, "cannot be chosen"),
        ({"assignee": "99999999999999999999"}, "no longer here"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(cast, fields, cause):
    question = found(cast, "Who signs?")
    response = save(cast, cast.manager, question, **fields)

    assert (response.status_code, cause in response.text) == (422, True)
    assert (fresh(question).priority, question.history.count()) == ("P1", 0)


def test_an_assignee_is_told_once_and_must_be_able_to_see_the_question(cast):
    questions = [found(cast, "One?"), found(cast, "Two?"), found(cast, "Three?", audience=Audience.TEAM)]

    assert "cannot see this question" in bulk(cast, f"assignee:{cast.successor.user.pk}", *questions).text
    assert inbox(cast.successor) == ["Maya Okafor asked you to answer 2 questions"]
    assert bulk(cast, f"assignee:{cast.outsider.pk}", *questions).status_code == 422


def test_a_successor_answers_only_what_is_assigned_to_them_and_rearranges_nothing(cast):
    theirs, other = found(cast, "One?", assignee=cast.successor.user), found(cast, "Two?")

    assert save(cast, cast.successor, other, answer="Yes.").status_code == 403
    assert save(cast, cast.successor, theirs, answer="Yes.", priority="P0").status_code == 403
    assert bulk(cast, "delete", theirs, member=cast.successor).status_code == 403
    assert save(cast, cast.successor, theirs, answer="Yes.").status_code == 204
    assert save(cast, cast.successor, theirs, answer="Yes, twice.").status_code == 204
    save(cast, cast.manager, theirs, answer="No.")
    assert save(cast, cast.successor, theirs, answer="Yes!").status_code == 403


def test_deleting_can_be_undone_and_takes_the_answer_out_of_ask_meanwhile(cast):
    question = found(cast, "Who signs?")
    question_answer(member=cast.manager, question=question, text="Priya.")

    assert "Undo" in bulk(cast, "delete", question).text
    assert answers()[0][2] == State.WITHDRAWN
    assert "has been deleted" in save(cast, cast.reviewer, question, answer="Tom.").text

    bulk(cast, "restore", question)
    assert (fresh(question).deleted_at, fresh(question).answer, answers()[0][2]) == (None, "Priya.", State.CURRENT)


def test_whoever_asked_a_merged_question_hears_the_survivors_answer(cast):
    asked, survivor = question_ask(member=cast.successor, text="Who signs?"), found(cast, "Whose signature?")
    assert "Which wording should stay?" in bulk(cast, "merge", asked, survivor).text
    bulk(cast, f"merge:{survivor.pk}", asked, survivor)
    answer_in_interview(cast, fresh(survivor), "Priya signs.")

    assert fresh(asked).merged_into == survivor
    assert inbox(cast.successor) == ["Your question “Whose signature?” has been answered"]


def test_merging_never_buries_an_open_question(cast):
    asked = question_ask(member=cast.successor, text="Who signs?")
    aside, private = found(cast, "Who?", status=Status.DEPRIORITIZED), found(cast, "Who, then?", audience=Audience.TEAM)

    assert "the other way round" in bulk(cast, f"merge:{private.pk}", asked).text
    question_merge_by_hand(member=cast.manager, question=asked, into=aside)
    assert fresh(aside).status == Status.OPEN
