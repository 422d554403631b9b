from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from core.access import find_member
from core.accounts.resetting import reset_link
from core.errors import Problem
from core.models import AuditEntry, Invitation, Passage
from core.throttle import throttle
from core.workspaces.invitations import first_administrator_link, invitation_create
from core.workspaces.services import member_remove, workspace_archive
from tests.fixtures import PASSWORD, client_for

pytestmark = pytest.mark.django_db


def account(email):
    return {"name": "Noor Haddad", "email": email, "password": PASSWORD}


def test_the_first_link_makes_one_administrator_and_then_is_spent():
    link = first_administrator_link()
    assert Client().post(link, account("Noor@example.com")).status_code == 302
    assert User.objects.get(username="noor@example.com").is_superuser
    assert Client().post(link, account("second@example.com")).status_code == 404
    assert first_administrator_link() is None


def test_an_invitation_gives_its_role_once(cast):
    link = reverse("join", args=[invitation_create(member=cast.manager, role="reviewer")])
    assert Client().get(link).status_code == 200
    Client().post(link, account("noor@example.com"))
    user = User.objects.get(username="noor@example.com")
    assert find_member(user, cast.workspace.pk).roles == {"reviewer"}
    assert not user.is_staff
    assert client_for(cast.outsider).post(link).status_code == 404


def test_an_invitation_expires(cast):
    link = reverse("join", args=[invitation_create(member=cast.manager, role="leaver")])
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client_for(cast.outsider).post(link).status_code == 404


def test_guessing_passwords_locks_the_account(cast, settings):
    client = Client()
    for _ in range(settings.AXES_FAILURE_LIMIT):
        client.post(reverse("login"), {"username": "maya@example.com", "password": "wrong"})
    assert client.post(reverse("login"), {"username": "Maya@example.com", "password": PASSWORD}).status_code == 429


def test_a_reset_comes_by_mail_or_from_an_administrator(cast, settings, mailoutbox):
    assert b"administrator" in Client().get(reverse("password_reset")).content
    settings.MAIL_ENABLED = True
    Client().post(reverse("password_reset"), {"email": "lee@example.com"})
    assert "/password/reset/" in mailoutbox[0].body

    client = Client()
    form = client.get(reset_link(cast.leaver.user)).url
    client.post(form, {"new_password1": "another long phrase", "new_password2": "another long phrase"})
    assert User.objects.get(username="lee@example.com").check_password("another long phrase")


def test_the_last_manager_stays(cast):
    with pytest.raises(Problem, match="last manager"):
        member_remove(member=cast.manager, membership=cast.workspace.memberships.get(role="manager"))


def test_an_archived_workspace_can_be_read_but_not_changed(cast):
    workspace_archive(member=cast.manager, archived=True)
    client = client_for(cast.manager)
    assert client.get(cast.url("workspaces:people")).status_code == 200
    assert client.post(cast.url("workspaces:invite"), {"role": "leaver"}).status_code == 422


def test_deleting_takes_the_files_and_leaves_the_trail(cast, settings):
    cast.add({"notes.txt": "Rent is due on the 3rd."})
    client_for(cast.manager).post(cast.url("workspaces:delete"), {"confirm": "delete"})
    cast.add({})
    assert not Passage.objects.exists()
    assert not list(settings.MEDIA_ROOT.rglob("*"))
    assert AuditEntry.objects.filter(action="deleted", actor="Maya Okafor").exists()


def test_costly_requests_are_limited_for_each_person(cast, settings, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda now=timezone.now(): now)  # noqa: B008
    settings.MAX_COSTLY_PER_MINUTE = 1
    throttle(cast.manager)
    throttle(cast.leaver)
    with pytest.raises(Problem, match="in a minute"):
        throttle(cast.manager)
