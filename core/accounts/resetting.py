from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode


def reset_link(user: User) -> str:
    """The path at which the user sets a new password, for sites with no mail server."""
    identity = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[identity, default_token_generator.make_token(user)])
