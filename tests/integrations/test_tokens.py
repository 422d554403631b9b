from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from core.credentials.models import Token
from tests.fixtures import client_for
from tests.integrations.calling import Program, refused
from tests.security.successor import kept, places_holding

FORM = {"name": "Laptop", "days": 90}


def test_a_token_is_shown_once_and_stored_nowhere(cast):
    client = client_for(cast.successor)
    made = client.post("/account/", FORM | {"read_only": "on"})
    secret = made.context["secret"]

    assert all(secret in recipe.text for recipe in made.context["recipes"])
    assert "no-store" in made["Cache-Control"]
    assert secret not in client.get("/account/").text
    assert places_holding(secret.lower(), kept() | {"session": str(dict(client.session)).lower()}) == []
    assert Program(secret=secret).get("handovers").json()["count"] == 1
    assert Token.objects.values_list("read_only", "last_used_on").get() == (True, timezone.localdate())


def test_sending_the_form_again_makes_no_second_token(cast):
    client = client_for(cast.successor)
    client.post("/account/", FORM)
    assert "called “Laptop” already" in client.post("/account/", FORM).text
    assert Token.objects.count() == 1


def test_only_its_owner_revokes_a_token_and_then_it_stops(cast):
    program = Program(cast.successor)
    revoke = reverse("revoke-token", args=[Token.objects.get().pk])
    assert client_for(cast.manager).post(revoke).status_code == 404
    assert program.get("handovers").status_code == 200
    client_for(cast.successor).post(revoke)
    assert refused(program.get("handovers"))[0] == 401


def test_a_token_stops_when_it_expires_or_its_account_is_switched_off(cast):
    assert refused(Program(cast.manager, days=0).get("handovers"))[1].startswith("That token has expired")
    program = Program(cast.leaver)
    User.objects.update(is_active=False)
    assert refused(program.get("handovers"))[0] == 401


def test_a_token_opens_no_page(cast):
    assert Program(cast.manager).client.get("/account/").status_code == 302
