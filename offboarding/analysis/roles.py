"""Storing what each file is, and letting the leaver or the manager say otherwise."""

from collections.abc import Mapping
from functools import lru_cache

from django.db import transaction

from core.access import Member
from core.audit import audit
from core.documents.roles import role_set
from core.engines import calls_a_model
from core.errors import Problem
from core.models import Document, FileRole, Role, State, Workspace
from offboarding.analysis.models import CONSULTED
from offboarding.findings.across import roles


def keep_back_if_personal(document: Document) -> None:
    """As soon as it is read, and before any successor can search it. A copy is settled in a web process."""
    [role] = roles.roles_by_path([document.path], by_words=document.copy_of_id is not None)
    if document.role == FileRole.PERSONAL or (role.name == FileRole.PERSONAL and not document.role_by):
        role_set(document, FileRole.PERSONAL, reason=role.reason, by=document.role_by)


def may_be_current(document: Document) -> bool:
    """Until the files have been compared, only their names can tell."""
    document.refresh_from_db(fields=["role", "role_reason", "role_by"])
    if document.role != FileRole.CURRENT or document.role_reason or not calls_a_model(document.workspace.engine):
        return document.role == FileRole.CURRENT
    paths = document.workspace.documents.filter(state=State.CURRENT).order_by("path").values_list("path", flat=True)
    return _by_name(tuple(paths)).get(document.path, roles.Role(roles.CURRENT)).name == roles.CURRENT


def paths_at_work(workspace: Workspace) -> list[str]:
    """Of the files that, as far as can be told so far, are current work or consulted in it."""
    stored = dict(workspace.documents.filter(state=State.CURRENT).order_by("path").values_list("path", "role"))
    guessed = _by_name(tuple(stored))
    return [
        path
        for path, role in stored.items()
        if role in CONSULTED and guessed.get(path, roles.Role(roles.CURRENT)).name in CONSULTED
    ]


@lru_cache(maxsize=2)
def _by_name(paths: tuple[str, ...]) -> dict[str, roles.Role]:
    return roles.roles_of([], paths, {})


def roles_fixed(workspace: Workspace) -> dict[str, str]:
    """Analysis changes no role that a person chose, and never opens a file that it has kept back."""
    current = workspace.documents.filter(state=State.CURRENT)
    return dict((current.exclude(role_by="") | current.filter(role=FileRole.PERSONAL)).values_list("path", "role"))


def roles_store(workspace: Workspace, found: Mapping[str, roles.Role]) -> None:
    for document in workspace.documents.filter(state=State.CURRENT, role_by="").exclude(role=FileRole.PERSONAL):
        if (role := found.get(document.path)) and (role.name, role.reason) != (document.role, document.role_reason):
            role_set(document, role.name, reason=role.reason)


@transaction.atomic
def role_choose(*, member: Member, document: Document, role: str) -> None:
    member.require(Role.MANAGER, Role.LEAVER)
    if role not in FileRole.values:
        raise Problem("Choose one of the kinds of file that are listed.")
    role_set(document, role, reason=f"{member.name} says so.", by=member.name)
    audit(member, f"marked as {FileRole(role).label.lower()}", document.path)
