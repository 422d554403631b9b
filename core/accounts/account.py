"""A person's own page: how they sign in, their tokens, and the lines that connect an assistant."""

import json
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.accounts.forms import TokenForm
from core.accounts.identities import is_connected
from core.credentials.tokens import token_create
from core.errors import Problem
from core.pages import go_to


class Recipe(NamedTuple):
    program: str
    where: str
    text: str


@never_cache
def page(request: Any) -> HttpResponse:
    """A new secret is shown in the reply itself, since a redirect would have to store it on the way."""
    form, secret = TokenForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        try:
            secret, form = token_create(user=request.user, **form.cleaned_data), TokenForm()
        except Problem as problem:
            form.add_error("name", str(problem))
    context = {
        "form": form,
        "secret": secret,
        "tokens": request.user.tokens.all(),
        "is_connected": is_connected(request.user),
        "recipes": _recipes(secret or "YOUR_TOKEN"),
    }
    return render(request, "accounts/account.html", context)


@require_POST
def revoke(request: Any, token_id: int) -> HttpResponse:
    token = get_object_or_404(request.user.tokens, pk=token_id)
    token.delete()
    messages.success(request, f"“{token.name}” was revoked, and no longer works.")
    return go_to(request, reverse("account"))


def _recipes(secret: str) -> list[Recipe]:
    """A command is one line, since Windows and Unix shells continue a line differently."""
    header, url = f'--header "Authorization: Bearer {secret}"', f"{settings.SITE_URL}{reverse('mcp')}"
    server = {"url": url, "headers": {"Authorization": f"Bearer {secret}"}}
    assistants = [
        Recipe(
            "Claude Code",
            "Run this in a terminal.",
            f"claude mcp add --scope user --transport http handover {url} {header}",
        ),
        Recipe(
            "Copilot in VS Code",
            "Run “MCP: Open User Configuration” from the command palette, and add this.",
            json.dumps({"servers": {"handover": {"type": "http", **server}}}, indent=2),
        ),
        Recipe("Cursor", "Add this to ~/.cursor/mcp.json.", json.dumps({"mcpServers": {"handover": server}}, indent=2)),
    ]
    handovers = f"{settings.SITE_URL}{reverse('api:list_handovers')}"
    script = Recipe("Your own program", "This lists your handovers.", f"curl {handovers} {header}")
    return [*assistants, script] if settings.MCP_ENABLED else [script]
