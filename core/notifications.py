"""A person's inbox, copied to mail where a mail server is set."""

from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.utils import timezone
from django.utils.text import Truncator

from core.errors import Problem
from core.jobs import enqueue, job
from core.language.quotes import squeeze
from core.models import Notification, Workspace


def notify(workspace: Workspace, users: Iterable[User | None], text: str, url: str, *, by: User | None = None) -> None:
    """Tell each of the users, except whoever caused it and anybody who has since left the workspace."""
    members = set(workspace.memberships.values_list("user_id", flat=True))
    for user in {user for user in users if user and user != by and user.pk in members}:
        notification = Notification.objects.create(workspace=workspace, user=user, text=text, url=url)
        if settings.MAIL_ENABLED and user.email and not workspace.is_example:
            enqueue(mail_notification, workspace, notification_id=notification.pk)


@job("send-mail", "Sending mail")
def mail_notification(notification_id: int) -> None:
    notification = Notification.objects.filter(pk=notification_id, mailed_at=None).first()
    if notification is None:
        return
    subject = Truncator(squeeze(f"{notification.workspace.name}: {notification.text}")).chars(120)
    try:
        send_mail(
            subject, f"{notification.text}\n\n{settings.SITE_URL}{notification.url}\n", None, [notification.user.email]
        )
    except OSError as error:
        raise Problem(f"The mail server did not take the message ({type(error).__name__}).") from error
    Notification.objects.filter(pk=notification_id).update(mailed_at=timezone.now())
