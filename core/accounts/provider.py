"""The OpenID Connect provider, through Authlib, which is imported only when somebody signs on."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.http import HttpRequest
from django.urls import reverse

from core.errors import Problem

LONGEST_ADDRESS = 150
LONGEST_SUBJECT = 255
SECONDS = 15


@dataclass(frozen=True)
class Person:
    """Whom the provider has signed on. `address` is empty if it gave none."""

    issuer: str
    subject: str
    name: str
    address: str
    is_verified: bool


def return_address() -> str:
    return f"{settings.SITE_URL}{reverse('sign-on-return')}"


def discover() -> None:
    with _talking() as client:
        client.load_server_metadata()


def begin(request: HttpRequest, purpose: dict[str, Any]) -> str:
    """The provider's address for this attempt. The session keeps its state, nonce, PKCE verifier and purpose."""
    with _talking() as client:
        attempt = client.create_authorization_url(return_address())
        client.save_authorize_data(request, redirect_uri=return_address(), purpose=purpose, **attempt)
    return str(attempt["url"])


def finish(request: Any) -> tuple[Person, dict[str, Any]]:
    """Who came back, and the purpose that they left with."""
    with _talking() as client:
        if not (attempt := client.framework.get_state_data(request.session, request.GET.get("state"))):
            raise Problem("That sign-on is over, or was begun in another browser. Start again.")
        ours = {"aud": {"essential": True, "values": [settings.OIDC_CLIENT_ID]}}
        token = client.authorize_access_token(request, claims_options=ours)
        if not (claims := token.get("id_token") and token.get("userinfo")):
            raise Problem("The sign-on provider sent no ID token. It must allow this site the openid scope.")
    return _person(claims, {} if _is_verified(claims) else _user_info(token)), attempt["purpose"]


def _user_info(token: Any) -> Mapping[str, Any]:
    """Some providers keep the ID token short, and give the rest here. Signing on does not depend on it."""
    with suppress(Problem), _talking() as client:
        if client.load_server_metadata().get("userinfo_endpoint"):
            return dict(client.userinfo(token=token))
    return {}


def _person(claims: Mapping[str, Any], more: Mapping[str, Any]) -> Person:
    if not 0 < len(subject := str(claims["sub"])) <= LONGEST_SUBJECT:
        raise Problem(f"The sign-on provider's subject must have from 1 to {LONGEST_SUBJECT} characters.")
    verified = [each.get("email") for each in (claims, more) if _is_verified(each)]
    # Entra often gives the address only as the name that the person signs in with.
    offered = [*verified, claims.get("email"), more.get("email"), claims.get("preferred_username")]
    address = next(filter(_is_an_address, offered), "")
    name = " ".join(str(claims.get("name") or more.get("name") or "").replace("\0", "").split())
    return Person(claims["iss"], subject, name, str(address).lower(), bool(address) and address in verified)


def _is_verified(claims: Mapping[str, Any]) -> bool:
    """`xms_edov` is Entra's optional claim that the address is in a domain which the tenant has proved its own."""
    return claims.get("email_verified", claims.get("xms_edov")) in (True, "true")


def _is_an_address(value: object) -> bool:
    """In ASCII, since some other letters become another person's address in lower case."""
    if not (isinstance(value, str) and value.isascii() and len(value) <= LONGEST_ADDRESS):
        return False
    try:
        validate_email(value)
    except ValidationError:
        return False
    return True


@contextmanager
def _talking() -> Iterator[Any]:
    if not settings.OIDC_ISSUER:
        raise Problem("Single sign-on is not set up on this site.")
    from authlib.common.errors import AuthlibBaseError
    from requests import RequestException

    try:
        yield _client(settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET)
    except AuthlibBaseError as error:
        raise Problem(f"Signing on failed: {str(error.description or '')[:300]} ({str(error.error)[:60]})") from error
    except RequestException as error:
        how = "gave no usable answer" if error.response is None else f"answered {error.response.status_code}"
        raise Problem(f"The sign-on provider at {settings.OIDC_ISSUER} {how} ({type(error).__name__}).") from error


@cache
def _client(issuer: str, client_id: str, secret: str) -> Any:
    """Kept, since it remembers the provider's description and keys."""
    from authlib.integrations.django_client import OAuth

    return OAuth().register(
        "company",
        client_id=client_id,
        client_secret=secret,
        server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256", "default_timeout": SECONDS},
    )
