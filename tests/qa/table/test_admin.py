import lxml.html
import pytest

from core.evidence.spoken import words_retire
from core.models import State, Workspace
from core.workspaces.services import workspace_archive, workspace_create
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_ask, question_edit
from qa.models import Question, Status
from tests.fixtures import client_for
from tests.qa.table.steps import answer_in_interview, found, fresh, inbox

LIST = "/admin/qa/question/"


def as_staff(member):
    member.user.is_staff = True
    member.user.save()
    return client_for(member)


@pytest.fixture
def staff(cast):
    return as_staff(cast.reviewer)


def filled(response, **typed):
    """The page's form as a browser would send it."""
    form = lxml.html.fromstring(response.text).xpath("//div[@id='content']//form[@method='post']")[0]
    return dict(form.form_values()) | {"_save": "Save"} | typed


def act(client, action, *questions, **fields):
    chosen = {"action": action, "_selected_action": [question.pk for question in questions]}
    return client.post(LIST, chosen | fields, follow=True)


def test_an_answer_typed_in_the_admin_goes_through_the_same_service(cast, staff):
    question = question_ask(member=cast.successor, text="Who signs?")
    page = f"{LIST}{question.pk}/change/"

    assert staff.post(page, filled(staff.get(page), answer="Priya.")).status_code == 302

    assert (fresh(question).status, fresh(question).answer_passage.author) == (Status.ANSWERED_BY_PERSON, "Ravi Nair")
    assert inbox(cast.successor) == ["Ravi Nair answered “Who signs?”"]
    assert question.history.count() == 1
    assert "answered it" in staff.get(page).text


def test_a_conflict_keeps_what_was_typed_and_a_second_save_replaces_knowingly(cast, staff):
    question = found(cast, "Who signs?")
    page = f"{LIST}{question.pk}/change/"
    form = filled(staff.get(page), answer="Tom.")
    question_edit(member=cast.manager, question=question, changes={"answer": "Priya.", "priority": "P0"})

    held = staff.post(page, form)
    assert "Somebody else has changed this to: Priya." in held.text
    assert fresh(question).answer == "Priya."

    staff.post(page, filled(held))
    assert (fresh(question).answer, fresh(question).priority) == ("Tom.", "P0")


def test_editing_in_the_list_writes_only_what_was_touched(cast, staff):
    first, second = found(cast, "One?"), found(cast, "Two?")
    form = filled(staff.get(LIST), **{"form-0-assignee": cast.leaver.user.pk, "form-0-status": "DEFERRED"})
    question_edit(member=cast.manager, question=first, changes={"priority": "P0"})
    question_answer(member=cast.manager, question=second, text="Two.")

    assert staff.post(LIST, form).status_code == 302

    first = fresh(first)
    assert (first.assignee, first.status, first.priority) == (cast.leaver.user, Status.DEFERRED, "P0")
    assert fresh(second).answer == "Two."


def test_a_question_can_be_added(cast, staff):
    staff.post(f"{LIST}add/", {"workspace": cast.workspace.pk, "text": "Who signs?", "priority": "P0"})
    assert list(Question.objects.values_list("text", "priority", "asked_by")) == [
        ("Who signs?", "P0", cast.reviewer.user.pk)
    ]


def test_the_actions(cast, staff):
    first, second, third = (found(cast, text) for text in ("One?", "Two?", "Three?"))
    asking = act(staff, "reprioritise", first, second)
    assert (fresh(first).priority, "Change the priority" in asking.text) == ("P1", True)

    act(staff, "reprioritise", first, second, priority="P0", confirmed="yes")
    act(staff, "assign", first, assignee=cast.leaver.user.pk, confirmed="yes")
    act(staff, "merge", first, second, keep=first.pk, confirmed="yes")
    act(staff, "answer", first, answer="Because.", confirmed="yes")
    again = act(staff, "answer", first, third, answer="Otherwise.", confirmed="yes")
    act(staff, "delete", third)

    first = fresh(first)
    assert (first.priority, first.assignee, first.answer) == ("P0", cast.leaver.user, "Because.")
    assert "1 left as it was" in again.text
    assert (fresh(second).merged_into, bool(fresh(third).deleted_at)) == (first, True)
    assert "One?,Because.,Ravi Nair" in act(staff, "export_csv", first).getvalue().decode()


def test_staff_see_only_workspaces_whose_team_they_are_on(cast, staff):
    elsewhere = workspace_create(user=cast.outsider, name="Walrus works", kind=Workspace.Kind.COLLECTION)
    foreign, own = question_ask(member=elsewhere, text="Why the walrus?"), found(cast, "Who signs?")

    assert "alrus" not in staff.get(LIST).text + staff.get(f"{LIST}add/").text
    assert staff.get(f"{LIST}{foreign.pk}/change/").status_code == 302
    act(staff, "delete", foreign)
    staff.post(f"{LIST}add/", {"workspace": elsewhere.workspace.pk, "text": "Mine?", "priority": "P0"})
    assert list(elsewhere.workspace.questions.kept()) == [foreign]
    assert own.text not in as_staff(cast.successor).get(LIST).text

    cast.reviewer.user.is_superuser = True
    assert foreign.text in as_staff(cast.reviewer).get(LIST).text


def test_withdrawn_words_and_archived_workspaces_are_respected(cast, staff):
    question = found(cast, "Why late?")
    words_retire(answer_in_interview(cast, question, "The walrus is slow."), State.WITHDRAWN)
    workspace_archive(member=cast.manager, archived=True)
    page = f"{LIST}{question.pk}/change/"

    assert "walrus" not in staff.get(page).text
    assert question.text not in staff.get(LIST, {"q": "walrus"}).text
    assert "This is archived" in staff.post(page, filled(staff.get(page), priority="P0")).text
