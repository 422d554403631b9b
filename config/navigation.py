"""The sidebar. It lives here because only `config` knows every app."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.urls import reverse

from config.connecting.services import has_answered, model_on_offer
from core.access import TEAM, Member
from core.credentials.connection import Connection
from core.models import Notification, Role, Workspace

HANDOVER, COLLECTION, DEBATE = Workspace.Kind.HANDOVER, Workspace.Kind.COLLECTION, Workspace.Kind.DEBATE


@dataclass(frozen=True)
class Tab:
    label: str
    icon: str
    route: str
    kinds: tuple[str, ...] = (HANDOVER, COLLECTION, DEBATE)
    roles: tuple[Role, ...] = tuple(Role)
    needed_by: tuple[Role, ...] = tuple(Role)  # For the others it is under More.


MANAGER, LEAVER, REVIEWER, SUCCESSOR = Role.MANAGER, Role.LEAVER, Role.REVIEWER, Role.SUCCESSOR
TABS = (
    Tab("Overview", "home", "handovers:overview", (HANDOVER,)),
    Tab("Files", "folder", "pipeline:files", (HANDOVER,), needed_by=(MANAGER, LEAVER, SUCCESSOR)),
    Tab("Job map", "map", "job:page", (HANDOVER,), TEAM),
    Tab("Interview", "talk", "interview:page", (HANDOVER,), TEAM, (MANAGER, LEAVER)),
    Tab("Package", "book", "package:page", (HANDOVER,)),
    Tab("Transfer", "check", "transfer:page", (HANDOVER,), needed_by=(MANAGER, LEAVER, SUCCESSOR)),
    Tab("Files", "folder", "documents:list", (COLLECTION, DEBATE)),
    Tab("Ask", "search", "ask:home", needed_by=(SUCCESSOR,)),
    Tab("Q&A", "table", "qa:table"),
    Tab("People", "people", "workspaces:people", needed_by=(MANAGER,)),
    Tab("Analysis", "flow", "pipeline:analysis", (HANDOVER,), TEAM, ()),
    Tab("Debates", "scales", "debate:list", needed_by=()),
    Tab("Settings", "sliders", "workspaces:settings", roles=(MANAGER,), needed_by=()),
)


def navigation(request: Any) -> dict[str, Any]:
    """Template context. Its values are callables, so a fragment that shows no sidebar pays for none."""
    member: Member | None = getattr(request, "member", None)
    context: dict[str, Any] = {
        "unread_count": lambda: Notification.objects.filter(user_id=request.user.pk, read_at=None).count(),
        "provider_name": settings.OIDC_NAME if settings.OIDC_ISSUER else "",
        "passwords_are_on": settings.PASSWORDS,
    }
    if member:
        context |= {"member": member, "workspace": member.workspace, "tabs": lambda: _tabs(member, request.path)}
        context["model_offer"] = lambda: _model_offer(member, request.path)
    return context


def _model_offer(member: Member, path: str) -> Connection | None:
    """On the first page until a manager has answered, and in the settings until one agrees."""
    workspace = member.workspace
    is_settings = path == reverse("workspaces:settings", args=[workspace.pk])
    if not (member.is_manager and (is_settings or path == workspace.get_absolute_url())):
        return None
    offered = model_on_offer(workspace)
    return offered if offered and (is_settings or not has_answered(workspace)) else None


def _tabs(member: Member, path: str) -> dict[str, Any]:
    shown = [tab for tab in TABS if member.workspace.kind in tab.kinds and member.has(*tab.roles)]
    addresses = [reverse(tab.route, args=[member.workspace.pk]) for tab in shown]
    current = max((address for address in addresses if path.startswith(address)), key=len, default="")
    if current == member.workspace.get_absolute_url() != path and member.workspace.kind == HANDOVER:
        current = ""  # Every address begins with the overview's.
    needed, more = list[dict[str, Any]](), list[dict[str, Any]]()
    for tab, address in zip(shown, addresses, strict=True):
        is_needed = member.workspace.kind != HANDOVER or member.has(*tab.needed_by)
        link = {"label": tab.label, "icon": tab.icon, "url": address, "current": address == current}
        (needed if is_needed else more).append(link)
    return {"needed": needed, "more": more, "is_in_more": any(link["current"] for link in more)}
