"""The audit trail."""

from core.access import Member
from core.models import AuditEntry


def audit(member: Member, action: str, subject: str = "") -> None:
    """Record that the member did something. It reads as a sentence: Sam *uploaded* *Rates.xlsx*."""
    AuditEntry.objects.create(
        workspace=member.workspace,
        workspace_name=member.workspace.name,
        user=member.user,
        actor=member.name,
        action=action,
        subject=subject[:600],
    )
