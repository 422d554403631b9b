"""A workspace is the boundary of access and of search."""

import uuid
from functools import cached_property

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse

from core.credentials.connection import Connection, agreed_connection, connection_in_the_environment


def name_of(user: User | None) -> str:
    return (user.get_full_name() or user.get_username()) if user else "Handover"


class Role(models.TextChoices):
    MANAGER = "manager"
    LEAVER = "leaver"
    REVIEWER = "reviewer"
    SUCCESSOR = "successor"


class Workspace(models.Model):
    class Kind(models.TextChoices):
        HANDOVER = "handover"
        COLLECTION = "collection"
        DEBATE = "debate"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=300)
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.HANDOVER)
    local_only = models.BooleanField(default=False, help_text="No file or answer goes to a language model.")
    token_limit = models.PositiveBigIntegerField(null=True, blank=True, help_text="Empty for the site's budget.")
    interview_shared = models.BooleanField(default=False, help_text="Successors see answers before publication.")
    is_example = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    archived_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        home = {"handover": "handovers:overview", "collection": "documents:list", "debate": "debate:list"}
        return reverse(home[self.kind], args=[self.pk])

    @property
    def engine(self) -> str:
        return connection.engine if (connection := self.connection) else "local"

    @property
    def connection(self) -> Connection | None:
        """The language model that its words may be sent to."""
        if self.local_only:
            return None
        if settings.ENGINE_IS_FIXED:
            return None if settings.ENGINE == "local" else connection_in_the_environment()
        return self._agreed_connection

    @cached_property
    def _agreed_connection(self) -> Connection | None:
        """Read once, so that a page or a job sees one engine throughout. The gateway watches for a change."""
        return agreed_connection(self.pk)

    @property
    def token_budget(self) -> int:
        return self.token_limit or int(settings.TOKEN_BUDGET)


class Membership(models.Model):
    """One role of one person. Someone who hands over their own job is both manager and leaver."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "user", "role"], name="one_row_for_each_role")]

    def __str__(self) -> str:
        return f"{name_of(self.user)}, {self.role}"


class Invitation(models.Model):
    """A single-use link. With no workspace, it creates the first administrator. Only its hash is kept."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=20, choices=Role, blank=True)
    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    invited_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Invitation as {self.role or 'administrator'}"
