"""Forms that are sent twice, and settings that two forms share."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from core.models import Invitation, Workspace
from core.workspaces.services import workspace_archive
from debate.models import Debate
from qa.models import Question
from tests.fixtures import client_for

DETAILS = {"leaver_name": "Ana Silva", "role_title": "Clerk", "last_day": "2099-01-02"}


@pytest.mark.parametrize(
    ("route", "values", "model"),
    [
        ("handovers:new", DETAILS, Workspace),
        ("workspaces:new-collection", {"name": "Policies"}, Workspace),
        ("debate:begin", {"name": "Policies"}, Workspace),
        ("workspaces:invite", {"role": "reviewer"}, Invitation),
        ("debate:new", {"question": "What is the rate?", "rounds": 0, "question_count": 1}, Debate),
        ("admin:qa_question_add", {"text": "Who pays?", "priority": "P1"}, Question),
    ],
)
def test_a_form_sent_twice_creates_one_thing_and_one_filled_in_afresh_creates_another(cast, route, values, model):
    [document] = cast.add({"rates.txt": "The rate is 4%."})
    cast.manager.user.is_staff = True
    cast.manager.user.save()
    client, before = client_for(cast.manager), model.objects.count()
    address = cast.url(route) if model in (Invitation, Debate) else reverse(route)
    values = values | {"document": document.pk, "workspace": cast.workspace.pk}
    first, again = (client.post(address, values | {"csrfmiddlewaretoken": "drawn once"}) for _ in range(2))
    assert (again.url, model.objects.count()) == (first.url, before + 1)
    client.post(address, values | {"csrfmiddlewaretoken": "drawn again"})
    assert model.objects.count() == before + 2


def test_an_invitation_is_shown_once_and_reloading_makes_no_other(cast):
    client = client_for(cast.manager)
    page = client.post(cast.url("workspaces:invite"), {"role": "reviewer"}, follow=True)
    assert "/join/" in page.text
    assert "/join/" not in client.get(page.request["PATH_INFO"]).text
    assert Invitation.objects.count() == 1


def test_a_different_file_of_the_same_name_is_asked_about_and_can_be_kept_beside_the_first(cast):
    def send(text, **fields):
        file = SimpleUploadedFile("notes.txt", text.encode())
        return client_for(cast.manager).post(cast.url("documents:upload"), {"file": file, **fields}).json()

    first = send("One.", if_taken="ask")
    assert send("One.", if_taken="ask") == first
    assert send("Two.", if_taken="ask") == {"taken": True}
    assert [send("Two.", if_taken="keep-both")["path"] for _ in range(2)] == ["notes (2).txt"] * 2
    assert cast.workspace.documents.get(pk=send("Three.")["id"]).version == 2


def test_the_name_follows_the_details_until_somebody_chooses_one(cast):
    client = client_for(cast.manager)
    client.post(cast.url("handovers:edit"), DETAILS)
    assert Workspace.objects.get().name == "Clerk: Ana Silva"
    client.post(cast.url("workspaces:settings"), {"name": "The seed desk"})
    client.post(cast.url("handovers:edit"), DETAILS | {"role_title": "Grower"})
    assert Workspace.objects.get().name == "The seed desk"


def test_an_archived_handover_waits_for_nobody(cast):
    cast.add({"rates.txt": "The rate is 4%."})
    client, overview = client_for(cast.leaver), cast.url("handovers:overview")
    assert "Waiting for <strong>you" in client.get(overview).text
    workspace_archive(member=cast.manager, archived=True)
    assert "Waiting for" not in client.get(overview).text
