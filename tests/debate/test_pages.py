import pytest
from django.urls import reverse

from core.evidence.spoken import words_record, words_retire
from core.jobs import drain
from core.models import Audience, Passage, State, Workspace
from debate.forms import SetUpForm
from debate.models import Debate
from tests.debate.documents import add_files, results, standings
from tests.fixtures import client_for

RIVALS = {"a.txt": "Backups are kept for 30 days.", "b.txt": "Backups are kept for 90 days."}
KEPT = "How long are backups kept?"


def set_up(cast, who, documents, **more):
    fields = {"document": [each.pk for each in documents], "question": KEPT, "question_count": 5, "rounds": 2}
    response = client_for(who).post(cast.url("debate:new"), fields | more)
    drain(strict=True)
    return response


@pytest.fixture
def documents(cast):
    return cast.add(RIVALS)


@pytest.fixture
def debate(cast, documents):
    set_up(cast, cast.manager, documents, output_name='../"back ups"')
    return Debate.objects.get()


@pytest.fixture
def spoken(cast):
    return words_record(
        member=cast.leaver,
        origin=Passage.Origin.INTERVIEW,
        text="Backups are kept for 14 days.",
        question="What happens to backups?",
        source="Interview with Lee Varga",
        locator="turn 1",
        audience=Audience.TEAM,
    )


def test_a_finished_debate_leads_with_answers_and_offers_the_dispute(cast, debate):
    page = client_for(cast.successor).get(debate.get_absolute_url()).text
    assert page.index("The documents disagree") < page.index("Add to Q&amp;A") < page.index("Opening answers")
    assert "Reset" not in page
    assert "1 of 1 disputed" in client_for(cast.manager).get(cast.url("debate:list")).text


def test_the_download_has_a_safe_form_of_the_chosen_name(cast, debate):
    response = client_for(cast.reviewer).get(cast.url("debate:download", debate.pk) + "?transcript")
    assert response["Content-Disposition"] == 'attachment; filename="back ups.md"'
    assert "### Opening answers" in response.text


def test_debate_this_fills_the_form_in(cast, documents):
    query = {"document": [documents[1].pk, "nonsense"], "question": "<b>Which?</b>"}
    page = client_for(cast.manager).get(cast.url("debate:new"), query).text
    assert f'value="{documents[1].pk}" checked' in page and f'value="{documents[0].pk}" checked' not in page
    assert "&lt;b&gt;Which?" in page


def test_a_new_upload_is_ticked_and_earlier_choices_are_kept(cast, documents):
    [third] = cast.add({"c.txt": "More."})
    query = {"document": documents[0].pk, "newest": documents[1].pk}
    page = client_for(cast.manager, htmx=True).get(cast.url("debate:choices"), query).text
    assert [f'value="{each.pk}" checked' in page for each in (*documents, third)] == [True, False, True]


def test_an_upload_that_arrives_while_the_list_is_drawn_is_ticked_by_the_next_drawing(cast, documents):
    form = SetUpForm(cast.manager, initial={"document": []})
    form.tick_uploads(str(documents[1].pk))
    [late] = cast.add({"c.txt": "More."})
    page = client_for(cast.manager, htmx=True).get(cast.url("debate:choices"), {"newest": form.newest}).text
    assert f'value="{late.pk}" checked' in page


def test_a_refused_set_up_says_why_and_keeps_what_was_typed(cast, documents):
    page = set_up(cast, cast.manager, []).text
    assert "Choose at least one document" in page and KEPT in page


def test_another_workspaces_file_cannot_be_seated(cast, owner):
    assert "no longer here" in set_up(cast, cast.manager, add_files(owner, RIVALS)).text
    assert not Debate.objects.exists()


def test_an_outsider_finds_nothing_and_a_successor_cannot_run_anothers_debate(cast, debate):
    for route in ("page", "download", "change"):
        assert client_for(cast.outsider).get(cast.url(f"debate:{route}", debate.pk)).status_code == 404
    for route in ("start", "stop", "reset", "delete"):
        assert client_for(cast.outsider).post(cast.url(f"debate:{route}", debate.pk)).status_code == 404
        assert client_for(cast.successor).post(cast.url(f"debate:{route}", debate.pk)).status_code == 403
    assert debate.lines.exists()


def test_the_set_up_can_be_changed_only_after_a_reset(cast, debate, documents):
    client, change = client_for(cast.manager), cast.url("debate:change", debate.pk)
    fields = {"document": documents[0].pk, "question": KEPT, "question_count": 5, "rounds": 0}
    assert "Reset it to change" in client.post(change, fields).text
    client.post(cast.url("debate:reset", debate.pk))
    client.post(change, fields)
    drain(strict=True)
    assert standings(results(debate)[0].verdict) == {"30 days": "leading"}


def test_the_interview_can_be_a_party_and_is_then_kept_from_successors(cast, documents, spoken):
    assert "no interview answers" in set_up(cast, cast.successor, documents, interview="on").text
    set_up(cast, cast.manager, documents, interview="on")
    debate = Debate.objects.get()
    assert "14 days (Interview with Lee Varga)" in results(debate)[0].verdict.final_answer
    successor = client_for(cast.successor)
    assert successor.get(debate.get_absolute_url()).status_code == 404
    assert KEPT not in successor.get(cast.url("debate:list")).text
    words_retire(spoken, State.WITHDRAWN)
    assert "14 days" not in client_for(cast.manager).get(debate.get_absolute_url()).text


def test_a_debate_needs_no_handover(cast):
    response = client_for(cast.outsider).post(reverse("debate:begin"), {"name": "Backups"}, follow=True)
    assert "Set up a debate" in response.text
    workspace = Workspace.objects.get(kind=Workspace.Kind.DEBATE)
    assert client_for(cast.manager).get(workspace.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("name", ["debate", "seat", "debatequestion", "line"])
def test_the_admin_shows_staff_only_their_own_debates(cast, debate, name):
    for user, is_shown in ((cast.manager.user, True), (cast.outsider, False)):
        user.is_staff = True
        user.save()
        assert (KEPT in client_for(user).get(reverse(f"admin:debate_{name}_changelist")).text) is is_shown
