"""Going to the provider and coming back: to sign in, to join by invitation, or to connect an account."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from core.accounts import provider
from core.accounts.identities import account_match, identity_connect
from core.accounts.passwords import sign_in
from core.errors import Problem
from core.workspaces import invitations


@login_not_required
@require_GET
@never_cache
def start(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next", "")
    onward = wanted if url_has_allowed_host_and_scheme(wanted, allowed_hosts=None) else "/"
    if request.user.is_authenticated:
        return HttpResponseRedirect(onward)
    return HttpResponseRedirect(provider.begin(request, {"next": onward}))


@login_not_required
@require_POST
def join(request: HttpRequest, token: str) -> HttpResponse:
    if (invitation := invitations.invitation_find(token)) is None:
        raise Problem(invitations.SPENT)
    return _leave(request, {"invitation": invitation.pk})


@require_POST
def connect(request: HttpRequest) -> HttpResponse:
    return _leave(request, {"connect": request.user.pk})


def _leave(request: HttpRequest, purpose: dict[str, Any]) -> HttpResponse:
    """By a page, since `form-action` covers a form's redirects, and a provider may pass people on to any host."""
    return render(request, "accounts/leaving.html", {"address": provider.begin(request, purpose)})


@login_not_required
@require_GET
@never_cache
def finish(request: HttpRequest) -> HttpResponse:
    try:
        person, purpose = provider.finish(request)
        return _connected(request, person, purpose) if "connect" in purpose else _signed_in(request, person, purpose)
    except Problem as problem:
        messages.error(request, str(problem))
        return redirect("account" if request.user.is_authenticated else "login")


def _connected(request: Any, person: provider.Person, purpose: dict[str, Any]) -> HttpResponse:
    if request.user.pk != purpose["connect"]:
        raise Problem("You were signed out meanwhile, so nothing was connected.")
    identity_connect(user=request.user, person=person)
    messages.success(request, f"You can now sign in with {settings.OIDC_NAME}.")
    return redirect("account")


def _signed_in(request: HttpRequest, person: provider.Person, purpose: dict[str, Any]) -> HttpResponse:
    invitation = invitations.usable_invitations().filter(pk=purpose.get("invitation", 0)).first()
    if "invitation" in purpose and invitation is None:
        raise Problem(invitations.SPENT)
    match = account_match(person=person, invitation=invitation)
    sign_in(request, match.user)
    if match.is_claimed:
        ended = "Your old password, and any tokens, no longer work."
        messages.info(request, f"From now on you sign in with {settings.OIDC_NAME}. {ended}")
    return redirect(invitation.workspace or "home") if invitation else HttpResponseRedirect(purpose["next"])
