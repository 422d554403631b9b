import pytest

from core.access import Member
from core.errors import Problem
from core.evidence.sight import Sight
from core.models import Audience, State
from core.workspaces.services import member_add
from offboarding.handovers.services import handover_create
from offboarding.job.fields import NOTES
from offboarding.job.models import Kind
from qa.ledger.answers import question_answer
from qa.ledger.disputes import question_dispute
from qa.ledger.editing import question_delete, question_edit
from qa.ledger.history import history_of
from qa.models import Status
from tests.fixtures import client_for, make_user
from tests.qa.table.steps import answer_in_interview, found, fresh, inbox, said

TOLD = "Sam Whitlock marked the answer to “Who signs?” as wrong"


@pytest.fixture
def question(cast):
    question = found(cast, "Who signs?")
    question_answer(member=cast.reviewer, question=question, text="Priya signs.")
    return fresh(question)


def history(member, question):
    return [(line.who, line.did, line.detail) for line in history_of(fresh(question), Sight(member))]


def test_a_successor_reopens_it_once_with_a_note_and_hears_the_next_answer(cast, question):
    words = question.answer_passage
    for note in ("", "Priya <b>left</b>.", ""):
        assert question_dispute(member=cast.successor, passage=words, note=note) == question

    assert (fresh(question).status, fresh(question).answer) == (Status.OPEN, "")
    assert history(cast.successor, question)[:3] == [
        ("Sam Whitlock", "marked the answer as wrong", "Priya <b>left</b>."),
        ("Sam Whitlock", "reopened it", ""),
        ("Ravi Nair", "answered it", "Priya signs."),
    ]
    assert "Priya &lt;b&gt;left" in client_for(cast.leaver).get(question.get_absolute_url()).text
    assert (inbox(cast.reviewer), inbox(cast.leaver)) == ([TOLD], [])
    words.refresh_from_db()
    assert words.state == State.CURRENT

    question_answer(member=cast.leaver, question=question, text="Tom signs.")
    words.refresh_from_db()
    assert (words.state, inbox(cast.successor)) == (State.SUPERSEDED, ["Lee Varga answered “Who signs?”"])
    assert question_dispute(member=cast.successor, passage=words, note="Again.") is None
    assert fresh(question).answer == "Tom signs."

    question_dispute(member=cast.successor, passage=fresh(question).answer_passage, note="Nor Tom.")
    assert fresh(question).status == Status.OPEN


def test_marking_it_as_answered_upholds_the_old_answer(cast, question):
    duty = cast.workspace.handover.rows.create(kind=Kind.DUTY, title="Rebates", label="USER_SAID")
    duty.placements.create(question=question, field=NOTES)
    question_answer(member=cast.reviewer, question=question, text="Tom signs.")
    words = question.answer_passage
    question_dispute(member=cast.successor, passage=words, note="")
    question_answer(member=cast.reviewer, question=question)

    question = fresh(question)
    assert (question.answer, question.answer_passage) == ("Tom signs.", words)
    assert question.answer_passage.state == State.CURRENT
    assert [detail.text for detail in duty.details.all()] == ["Tom signs."]


def test_the_assignee_is_told_before_the_author_and_the_leaver_when_both_have_gone(cast, question):
    question_edit(member=cast.manager, question=question, changes={"assignee": cast.manager.user})
    question_dispute(member=cast.successor, passage=question.answer_passage, note="")
    assert (inbox(cast.manager), inbox(cast.reviewer)) == ([TOLD], [])

    cast.workspace.memberships.filter(user=cast.reviewer.user).delete()
    question_dispute(member=cast.manager, passage=question.history.first().passage, note="")
    assert inbox(cast.leaver) == ["Maya Okafor marked the answer to “Who signs?” as wrong"]


def test_a_note_is_for_its_author_and_the_team(cast, question):
    member_add(member=cast.manager, user=(user := make_user("Nia Cole")), role="successor")
    other, words = Member(user, cast.workspace, frozenset(["successor"])), question.answer_passage
    question_dispute(member=cast.manager, passage=words, note="Lee told us otherwise.")
    question_dispute(member=other, passage=words, note="She said no.")

    notes = [[said for _, did, said in history(each, question) if "wrong" in did] for each in (cast.leaver, other)]
    assert notes == [["She said no.", "Lee told us otherwise."], ["She said no.", ""]]


def test_what_the_member_cannot_see_is_as_if_it_were_not_there(cast, question):
    unpublished, hidden = found(cast, "Why?"), found(cast, "When?")
    question_answer(member=cast.leaver, question=hidden, text="Fridays.")
    hidden.audience = Audience.SEALED
    hidden.save()
    for words in (answer_in_interview(cast, unpublished, "Because."), hidden.answer_passage):
        assert question_dispute(member=cast.successor, passage=words, note="No.") is None
    stranger = handover_create(
        user=cast.outsider, leaver_name="A", role_title="B", last_day=cast.workspace.handover.last_day
    )
    assert question_dispute(member=stranger, passage=question.answer_passage, note="No.") is None
    assert question_dispute(member=cast.manager, passage=said(cast, "By the way."), note="No.") is None
    assert all(fresh(each).is_answered for each in (question, unpublished, hidden))


def test_deleting_a_disputed_question_still_withdraws_its_answer(cast, question):
    words = question.answer_passage
    with pytest.raises(Problem, match="at most"):
        question_dispute(member=cast.successor, passage=words, note="x" * 20_001)
    question_dispute(member=cast.successor, passage=words, note="Not Priya.")
    question_delete(member=cast.manager, question=question)

    words.refresh_from_db()
    assert words.state == State.WITHDRAWN
    assert "Priya" not in str(history(cast.manager, question))
