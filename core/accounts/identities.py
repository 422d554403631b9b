"""Which account belongs to a person whom the provider has signed on."""

from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from core.accounts.provider import Person
from core.credentials.models import Identity
from core.errors import Problem
from core.models import Invitation
from core.workspaces.invitations import invitation_accept

LONGEST_NAME = 150


class Match(NamedTuple):
    user: User
    is_claimed: bool = False  # Found by its address just now.


@transaction.atomic
def account_match(*, person: Person, invitation: Invitation | None = None) -> Match:
    """By issuer and subject, or else by a verified address. Only an invitation makes a new account."""
    if known := _identity_of(person):
        match = Match(known.user)
    elif person.address and (namesake := User.objects.filter(username__iexact=person.address).first()):
        match = Match(_claimed(namesake, person), is_claimed=True)
    elif invitation:
        match = Match(_created(person))
    else:
        raise Problem(f"No account here is connected to that sign-on. If you are new, open your invitation. {_how()}")
    if not match.user.is_active:
        raise Problem("Your account has been switched off. Ask this site's administrator.")
    if invitation:
        invitation_accept(invitation=invitation, user=match.user)
    return match


@transaction.atomic
def identity_connect(*, user: User, person: Person) -> None:
    """It takes the place of any identity that the user had."""
    if (known := _identity_of(person)) and known.user != user:
        raise Problem("That sign-on is connected to another account here already.")
    Identity.objects.update_or_create(user=user, defaults={"issuer": person.issuer, "subject": person.subject})


def is_connected(user: User) -> bool:
    issuer = settings.OIDC_ISSUER.rstrip("/")
    return Identity.objects.filter(user=user, issuer__in=[issuer, f"{issuer}/"]).exists()


def _identity_of(person: Person) -> Identity | None:
    return Identity.objects.filter(issuer=person.issuer, subject=person.subject).select_related("user").first()


def _claimed(user: User, person: Person) -> User:
    if is_connected(user):
        raise Problem(f"The account for {person.address} is connected to a different sign-on. {_how()}")
    if not person.is_verified:
        raise Problem(f"{person.address} has an account, but the provider has not verified that address. {_how()}")
    # Whoever made the account only typed its address, and may be someone else. A new password hash ends sessions too.
    user.set_unusable_password()
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    identity_connect(user=user, person=person)
    return user


def _created(person: Person) -> User:
    if not person.address:
        raise Problem("The sign-on provider gave no email address for you. Its administrator can add the email claim.")
    first, _, last = person.name[:LONGEST_NAME].partition(" ")
    user = User.objects.create_user(person.address, person.address, first_name=first, last_name=last)
    identity_connect(user=user, person=person)
    return user


def _how() -> str:
    way_in = "sign in with its password" if settings.PASSWORDS else "ask this site's administrator for a sign-in link"
    return f"To connect an account that is yours, {way_in}, then choose Connect on your account page."
