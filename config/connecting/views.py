from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from config.connecting import services
from config.connecting.forms import FORMS
from core.access import Member, member_view
from core.credentials.connection import site_connection
from core.credentials.models import SavedConnection
from core.errors import Problem
from core.llm.errors import CHECK_THE_PAGE
from core.models import Role
from core.pages import go_to, is_fragment


@sensitive_post_parameters("key")
@never_cache
def page(request: Any) -> HttpResponse:
    """A failure comes back as a fragment, so that the key stays in its field without being sent back."""
    _require_administrator(request)
    current = site_connection()
    kind = FORMS.get(request.GET.get("engine", current.engine), FORMS["anthropic"])
    form = kind(request.POST if request.method == "POST" else None, current)
    if form.is_valid():
        try:
            messages.success(request, f"Saved. {services.model_connect(form.connection())}")
            return go_to(request, reverse("connecting:page"))
        except Problem as problem:
            form.add_error(None, str(problem).replace(CHECK_THE_PAGE, ""))
    has_a_key = SavedConnection.objects.filter(pk=current.saved_as).exclude(encrypted_key="").exists()
    context = {
        "form": form,
        "current": current,
        "is_fixed": settings.ENGINE_IS_FIXED,
        "is_key_lost": has_a_key and not current.key,
    }
    return render(request, "connecting/page.html" + "#faults" * is_fragment(request), context)


@require_POST
def disconnect(request: Any) -> HttpResponse:
    _require_administrator(request)
    services.model_disconnect()
    messages.success(request, "The model was disconnected, and its key deleted.")
    return go_to(request, reverse("connecting:page"))


@member_view(Role.MANAGER)
def offer(request: HttpRequest, member: Member) -> HttpResponse:
    if (connection := services.model_on_offer(member.workspace)) is None:
        return redirect("workspaces:settings", member.workspace.pk)
    if request.method != "POST":
        return render(request, "connecting/offer.html", {"offered": connection})
    agrees, shown = request.POST.get("agrees") == "yes", request.POST.get("shown", "")
    services.offer_answer(member=member, shown=shown, agrees=agrees, analyse_again="again" in request.POST)
    messages.success(request, "The model will be used from now on." if agrees else "It stays on the local engine.")
    return redirect(member.workspace)


def _require_administrator(request: Any) -> None:
    if not request.user.is_superuser:
        raise PermissionDenied("Only this site's administrator can choose its language model.")
