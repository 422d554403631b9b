"""Accounts in the admin, with a reset link for sites that have no mail server."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.db.models import QuerySet
from django.http import HttpRequest

from core.accounts.resetting import reset_link

admin.site.unregister([User, Group])  # Roles in a workspace take the place of groups and permissions.


@admin.register(User)
class AccountAdmin(UserAdmin):
    actions = ["make_reset_links"]
    fieldsets = [
        (None, {"fields": ["username", "password", "first_name", "last_name", "email"]}),
        ("Access", {"fields": ["is_active", "is_staff", "is_superuser"]}),
    ]
    list_filter = ["is_staff", "is_superuser", "is_active"]

    def has_reset_permission(self, request: Any) -> bool:
        return bool(request.user.is_superuser)

    @admin.action(description="Make a password reset link", permissions=["reset"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            self.message_user(
                request, f"Give {user} this link, which works once: {request.build_absolute_uri(reset_link(user))}"
            )
