"""What `member_view` does for a page, for a token. MCP comes through here too."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from ninja.security import HttpBearer

from core.access import Member, find_member
from core.credentials.models import Token
from core.credentials.tokens import token_presented
from core.models import Role
from qa.ledger.permissions import require_changeable


class Request(HttpRequest):
    auth: Token


class PersonalToken(HttpBearer):
    """Cookies count for nothing here, which is why these routes need no CSRF token."""

    def __call__(self, request: HttpRequest) -> Token:
        return self.authenticate(request, request.headers.get("Authorization", ""))

    def authenticate(self, request: HttpRequest, token: str) -> Token:
        return token_presented(token)


def require_writer(token: Token) -> None:
    if token.read_only:
        raise PermissionDenied("This token is for reading only. Make another on your account page.")


def reader(token: Token, workspace_id: UUID, *roles: str) -> Member:
    member = find_member(token.user, workspace_id)
    if member is None:
        raise Http404("There is no such handover, or you are not in it.")
    member.require(*(roles or Role.values))
    return member


def writer(token: Token, workspace_id: UUID, *roles: str) -> Member:
    member = reader(token, workspace_id, *roles)
    require_writer(token)
    require_changeable(member)
    return member
