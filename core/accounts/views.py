"""Signing in, joining by invitation, and the inbox."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from core.access import workspaces_of
from core.accounts.forms import AccountForm, SignInForm
from core.accounts.passwords import require_passwords, sign_in
from core.accounts.resetting import user_of_link
from core.errors import Problem
from core.models import Notification
from core.workspaces import invitations


class SignInView(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(is_new_site=not User.objects.exists(), **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        require_passwords()
        return super().post(request, *args, **kwargs)


@login_not_required
def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """The admin's own form knows only passwords, so a site with single sign-on uses the usual page."""
    if not settings.OIDC_ISSUER:
        return admin.site.login(request)
    if request.user.is_authenticated and not request.user.is_staff:
        raise PermissionDenied("The admin is for this site's administrators.")
    return auth_views.redirect_to_login(request.GET.get("next") or reverse("admin:index"))


@login_not_required
def sign_in_by_link(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    """Like an invitation, it is spent by its button and not by being opened."""
    if (user := user_of_link(user_id, token)) is None:
        raise Problem(invitations.SPENT)
    if request.method != "POST":
        return render(request, "accounts/sign_in_by_link.html", {"owner": user})
    sign_in(request, user)
    return redirect("account")


@login_not_required
def forgot_password(request: HttpRequest) -> Any:
    if not settings.MAIL_ENABLED:
        return render(request, "accounts/reset_by_administrator.html")
    return auth_views.PasswordResetView.as_view(template_name="accounts/reset.html")(request)


@login_not_required
def join(request: Any, token: str) -> HttpResponse:
    """Opening the link spends nothing, since mail scanners and chat previews open links too."""
    invitation = invitations.invitation_find(token)
    if invitation is None:
        return render(request, "problem.html", {"message": invitations.SPENT}, status=404)
    form = AccountForm(request.POST or None)
    is_known = request.user.is_authenticated
    if request.method == "POST" and not is_known:
        require_passwords()
    if request.method == "POST" and (is_known or form.is_valid()):
        user = request.user if is_known else form.unsaved_user()
        invitations.invitation_accept(invitation=invitation, user=user)
        if not is_known:
            sign_in(request, user)
        return redirect(invitation.workspace or "home")
    return render(request, "accounts/join.html", {"form": form, "invitation": invitation, "token": token})


def inbox(request: Any) -> HttpResponse:
    mine = Notification.objects.filter(user=request.user)
    shown = mine.filter(workspace__in=workspaces_of(request.user)).select_related("workspace")
    page = Paginator(shown, 50).get_page(request.GET.get("page"))
    notifications = list(page)
    mine.filter(read_at=None).update(read_at=timezone.now())
    return render(request, "accounts/inbox.html", {"page": page, "notifications": notifications})
