"""Signing in, joining by invitation, and the inbox."""

from typing import Any

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from core.access import workspaces_of
from core.accounts.forms import AccountForm, SignInForm
from core.models import Notification
from core.workspaces import invitations


class SignInView(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(is_new_site=not User.objects.exists(), **kwargs)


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
    if request.method == "POST" and (is_known or form.is_valid()):
        user = request.user if is_known else form.unsaved_user()
        invitations.invitation_accept(invitation=invitation, user=user)
        if not is_known:
            login(request, user, backend="django.contrib.auth.backends.ModelBackend")
        return redirect(invitation.workspace or "home")
    return render(request, "accounts/join.html", {"form": form, "invitation": invitation})


def inbox(request: Any) -> HttpResponse:
    mine = Notification.objects.filter(user=request.user)
    shown = mine.filter(workspace__in=workspaces_of(request.user)).select_related("workspace")
    page = Paginator(shown, 50).get_page(request.GET.get("page"))
    notifications = list(page)
    mine.filter(read_at=None).update(read_at=timezone.now())
    return render(request, "accounts/inbox.html", {"page": page, "notifications": notifications})
