from django.urls import reverse

from core.access import VIEW_AS, find_member
from core.models import Role
from offboarding.example.services import example_create
from offboarding.handovers.models import Handover
from offboarding.overview.stages import progress_of
from tests.fixtures import client_for
from tests.offboarding.interview.talk import Talk


def step(cast):
    [progress] = progress_of(Handover.objects.filter(pk=cast.workspace.pk))
    return progress.step.stage, progress.step.action, progress.step.waiting_for


def test_the_next_step_follows_the_handover(cast):
    assert step(cast) == ("Files", "Add the files", "")
    cast.add({"notes.txt": "Rent is due on the 3rd."})
    assert step(cast) == ("Interview", "Start the interview", "Lee Varga")
    talk = Talk(cast)
    talk.start()
    talk.say("Every Monday I send the stock report.")
    assert step(cast)[1] == "Continue the interview"
    talk.skip(), talk.skip()
    talk.end()
    assert step(cast) == ("Review", "Send the package for review", "Maya Okafor")


def test_the_first_page_shows_only_ones_own_handovers_and_a_successor_none_of_the_teams_figures(cast):
    assert "Add the files" in client_for(cast.manager).get(reverse("home")).text
    assert "Lee Varga" not in client_for(cast.outsider).get(reverse("home")).text
    page = client_for(cast.successor).get(reverse("home")).text
    assert "Lee Varga" in page
    assert "P0 open" not in page


def test_view_as_changes_roles_in_the_example_and_nowhere_else(cast):
    user = cast.manager.user
    example = example_create(user=user).workspace
    cast.workspace.memberships.create(user=user, role="successor")
    session = {VIEW_AS: {str(example.pk): "successor", str(cast.workspace.pk): "successor"}}
    assert find_member(user, example.pk, session).roles == {"successor"}
    assert find_member(user, cast.workspace.pk, session).is_manager
    assert client_for(user).post(cast.url("example:view-as"), {"role": "leaver"}).status_code == 404


def test_each_role_is_offered_what_it_can_do_and_the_pages_that_it_needs(cast):
    cast.add({"notes.txt": "Rent is due on the 3rd."})
    pages = {role: client_for(getattr(cast, role)).get(cast.url("handovers:overview")).text for role in Role.values}

    assert [role for role, page in pages.items() if "Start the interview" in page] == ["leaver"]
    needed = {role: page.partition('<details class="more"')[0] for role, page in pages.items()}
    assert [role for role, page in needed.items() if cast.url("ask:home") in page] == ["successor"]
    assert all(cast.url("ask:home") in page for page in pages.values())
