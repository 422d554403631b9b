from core.admin import records, users
from core.admin.base import ReadOnlyAdmin, admin_member

__all__ = ["ReadOnlyAdmin", "admin_member", "records", "users"]
