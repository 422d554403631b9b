from urllib.parse import parse_qs, urlsplit

import pytest
from django.contrib.auth import authenticate, get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from config.operations.doctor import FAULT, OK, check_sign_on
from core.accounts.resetting import reset_link
from core.credentials.models import Identity
from core.workspaces.invitations import first_administrator_link, invitation_create, invitation_find
from tests.browser.site import free_port
from tests.fixtures import PASSWORD, client_for
from tests.integrations.calling import Program

SAM = {"email": "sam@example.com", "name": "Sam Whitlock"}


@pytest.fixture(autouse=True)
def _set_up(provider, settings, db):
    for name, value in provider.register(settings.SITE_URL).items():
        setattr(settings, name, value)


@pytest.fixture
def sign_on(provider):
    """Goes to the provider as a subject with these claims, and gives the page that it ends on."""

    def go(subject, *, client=None, by=None, onward="", **claims):
        client = client or Client()
        address = client.post(by).context["address"] if by else client.get("/sign-on/", {"next": onward}).url
        return come_back(client, provider.answer(address, subject, **claims))

    return go


def come_back(client, address):
    return client.get(f"/sign-on/return/?{urlsplit(address).query}", follow=True)


def who(page):
    return get_user(page.client).username


def invited(cast, role="reviewer"):
    return reverse("sign-on-join", args=[invitation_create(member=cast.manager, role=role)])


def test_an_invitation_makes_an_account_which_its_subject_then_opens_whatever_the_address(cast, sign_on):
    page = sign_on("n-1", by=(link := invited(cast)), preferred_username="Nia@Example.com", name="Nia de Vries")
    user = get_user(page.client)
    assert (user.username, user.last_name, user.has_usable_password()) == ("nia@example.com", "de Vries", False)
    assert [(each.workspace, each.role) for each in user.memberships.all()] == [(cast.workspace, "reviewer")]
    assert "has been used" in Client().post(link).text

    again = sign_on("n-1", onward="/inbox/", email="maya@example.com", email_verified=True)
    assert (who(again), again.request["PATH_INFO"]) == ("nia@example.com", "/inbox/")
    assert who(sign_on("n-1", by=invited(cast, "successor"))) == "nia@example.com"
    assert user.memberships.count() == 2


def test_the_first_administrator_can_come_through_the_provider(sign_on):
    page = sign_on("a-1", by=f"{first_administrator_link()}sign-on/", **SAM)
    assert get_user(page.client).is_superuser


def test_a_colleague_with_no_invitation_gets_no_account(sign_on):
    assert "open your invitation" in sign_on("s-1", **SAM, email_verified=True).text
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "claims",
    [
        SAM,
        SAM | {"email_verified": False},
        SAM | {"email_verified": "false"},
        {"preferred_username": "sam@example.com", "email_verified": True},
        {"preferred_username": "sam@example.com", "email": "not an address", "email_verified": True},
        SAM | {"only_in_userinfo": {"sub": "somebody else", "email_verified": True}},
    ],
)
def test_an_unverified_address_takes_over_nothing_even_with_an_invitation(cast, sign_on, claims):
    link = invited(cast)
    for page in (sign_on("m-1", **claims), sign_on("m-1", by=link, **claims)):
        assert (who(page), "has not verified that address" in page.text) == ("", True)
    assert invitation_find(link.split("/")[2])
    assert not Identity.objects.exists()


def test_a_letter_that_only_looks_like_the_real_one_matches_nobody(cast, sign_on):
    User.objects.create_user("kim@example.com")
    assert who(sign_on("k-1", email="\N{KELVIN SIGN}im@example.com", email_verified=True)) == ""


@pytest.mark.parametrize(
    "claims", [{"email_verified": True}, {"xms_edov": True}, {"only_in_userinfo": {"email_verified": True}}]
)
def test_a_verified_address_claims_its_account_and_shuts_out_whoever_typed_it(cast, sign_on, claims):
    session, program = client_for(cast.successor), Program(cast.successor)
    page = sign_on("s-1", **SAM, **claims)

    assert (who(page), "no longer work" in page.text) == ("sam@example.com", True)
    assert (session.get("/").status_code, program.get("handovers").status_code) == (302, 401)
    assert not User.objects.get(username="sam@example.com").check_password(PASSWORD)
    assert "a different sign-on" in sign_on("next-holder", **SAM, email_verified=True).text


def test_someone_with_a_password_connects_from_their_account_page(cast, sign_on):
    connect = reverse("sign-on-connect")
    assert "You can now sign in" in sign_on("s-1", client=client_for(cast.successor), by=connect, **SAM).text
    assert who(sign_on("s-1", **SAM)) == "sam@example.com"
    assert "another account" in sign_on("s-1", client=client_for(cast.manager), by=connect).text


def test_the_same_subject_at_another_issuer_is_somebody_else(cast, sign_on):
    Identity.objects.create(user=cast.manager.user, issuer="https://old.example.com", subject="s-1")
    assert who(sign_on("s-1")) == ""


def test_an_account_that_is_switched_off_stays_shut(cast, sign_on):
    User.objects.filter(username="sam@example.com").update(is_active=False)
    assert "switched off" in sign_on("s-1", **SAM, email_verified=True).text
    assert not Identity.objects.exists()


def test_joining_names_what_is_missing(cast, sign_on, provider):
    assert "gave no email address" in sign_on("n-1", by=invited(cast)).text
    address = (client := Client()).post(invited(cast)).context["address"]
    cast.workspace.invitations.all().delete()
    assert "has been used" in come_back(client, provider.answer(address, "n-1", email="nia@example.com")).text


def test_a_reply_works_once_in_the_browser_that_asked_and_leads_to_no_other_site(cast, provider):
    address = (client := Client()).get("/sign-on/", {"next": "//elsewhere.invalid/"}).url
    assert parse_qs(urlsplit(address).query)["code_challenge_method"] == ["S256"]
    reply = provider.answer(address, "s-1", **SAM, email_verified=True)

    assert "begun in another browser" in come_back(Client(), reply).text
    assert come_back(client, reply).redirect_chain == [("/", 302)]
    assert "That sign-on is over" in come_back(client, reply).text


def test_a_token_made_for_another_attempt_is_refused(cast, provider):
    address = (client := Client()).get("/sign-on/").url.replace("nonce=", "nonce=other")
    page = come_back(client, provider.answer(address, "s-1", **SAM, email_verified=True))
    assert (who(page), "nonce" in page.text) == ("", True)


def test_trouble_with_the_provider_is_named(sign_on, settings):
    assert check_sign_on().level == OK
    state = parse_qs(urlsplit((client := Client()).get("/sign-on/").url).query)["state"][0]
    assert "access_denied" in come_back(client, f"?error=access_denied&state={state}").text
    settings.OIDC_CLIENT_SECRET = "mistyped"
    assert "invalid_client" in sign_on("s-1").text
    settings.OIDC_ISSUER = f"http://127.0.0.1:{free_port()}"
    assert "gave no usable answer" in Client().get("/sign-on/").text
    assert check_sign_on().level == FAULT


def test_with_passwords_off_no_form_takes_or_sets_one(cast, settings, rf):
    User.objects.update(is_staff=True)
    earlier_link, join = reset_link(cast.manager.user), invited(cast).removesuffix("sign-on/")
    settings.PASSWORDS = False
    client, typed = Client(), {"username": "maya@example.com", "password": PASSWORD}

    assert authenticate(rf.post("/"), **typed) is None
    assert client.post("/admin/login/", typed).url == "/sign-in/?next=/admin/"
    assert client.post(join, {"name": "Nia", "email": "nia@example.com", "password": PASSWORD}).status_code == 403
    assert {client.post(each, typed).status_code for each in ("/sign-in/", "/password/forgot/", earlier_link)} == {403}
    assert client_for(cast.manager).get("/password/").status_code == 403
    assert [each for each in ("/sign-in/", join) if 'type="password"' in client.get(each).text] == []
    assert not get_user(client).is_authenticated


def test_the_admin_turns_others_away_without_going_round_in_circles(cast):
    assert client_for(cast.manager).get("/admin/", follow=True).status_code == 403


def test_with_passwords_off_a_link_signs_in_once_with_no_provider(cast, settings):
    settings.PASSWORDS, settings.OIDC_ISSUER = False, f"http://127.0.0.1:{free_port()}"
    link = reset_link(cast.manager.user)
    assert who(Client().get(link)) == ""
    assert who(Client().post(link.replace(f"/{cast.manager.user.pk}/", f"/{cast.outsider.pk}/"))) == ""
    assert who(Client().post(link, follow=True)) == "maya@example.com"
    assert "has been used" in Client().post(link).text
