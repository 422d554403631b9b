"""A standing cast, and the ways that tests give it files."""

import shutil
from dataclasses import dataclass
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from core.access import Member, find_member
from core.documents.intake import document_add
from core.jobs import drain
from core.models import Workspace
from core.search import encoders
from core.speech import model as speech
from core.workspaces.services import member_add
from offboarding.handovers.services import handover_create

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.load_profile("seeded")

PASSWORD = "correct horse battery"


@pytest.fixture(autouse=True)
def _own_files_and_encoders(request, settings, tmp_path):
    """Tests run on word matching unless they are marked `encoders`."""
    settings.MEDIA_ROOT = tmp_path / "stored-files"
    settings.ENCODERS = bool(request.node.get_closest_marker("encoders"))
    if settings.ENCODERS and not encoders.available():
        pytest.skip("The local models are not downloaded. Run: ./run models")
    if request.node.get_closest_marker("speech") and (speech.bundle().missing or not shutil.which("espeak-ng")):
        pytest.skip("Install espeak-ng, and run: HANDOVER_SPEECH_MODEL=base ./run models --speech")


def make_user(name):
    first, _, last = name.partition(" ")
    email = f"{first.lower()}@example.com"
    return User.objects.create_user(email, email, PASSWORD, first_name=first, last_name=last)


@dataclass
class Cast:
    workspace: Workspace
    manager: Member
    leaver: Member
    reviewer: Member
    successor: Member
    outsider: User

    def url(self, route, *arguments):
        return reverse(route, args=[self.workspace.pk, *arguments])

    def add(self, files):
        """Upload {path: text or bytes} and do all the work that follows."""
        documents = [
            document_add(member=self.manager, path=path, data=data.encode() if isinstance(data, str) else data)
            for path, data in files.items()
        ]
        drain(strict=True)
        for document in filter(None, documents):
            document.refresh_from_db()
        return documents


def client_for(who, *, htmx=False):
    client = Client(headers={"HX-Request": "true"} if htmx else {})
    client.force_login(getattr(who, "user", who), backend="django.contrib.auth.backends.ModelBackend")
    return client


def make_cast():
    last_day = timezone.localdate() + timedelta(days=14)
    first = handover_create(
        user=make_user("Maya Okafor"), leaver_name="Lee Varga", role_title="Analyst", last_day=last_day
    )
    members = [find_member(first.user, first.workspace.pk)]
    for name, role in (("Lee Varga", "leaver"), ("Ravi Nair", "reviewer"), ("Sam Whitlock", "successor")):
        member_add(member=first, user=(user := make_user(name)), role=role)
        members.append(Member(user, members[0].workspace, frozenset([role])))
    return Cast(members[0].workspace, *members, outsider=make_user("Olga Brandt"))


@pytest.fixture
def cast(db, request):
    """A handover with one member in each role, and an outsider. In a story or a world, it is that one's cast."""
    staged = next((name for name in ("story", "world") if name in request.fixturenames), None)
    return request.getfixturevalue(staged).cast if staged else make_cast()
