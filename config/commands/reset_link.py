"""`handover reset-link`: the way back in for an administrator whose password or provider fails them."""

import argparse

from core.errors import Problem


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("email", help="the address that the person signs in with")


def run(options: argparse.Namespace) -> None:
    import django

    django.setup()
    from django.conf import settings
    from django.contrib.auth.models import User

    from core.accounts.resetting import reset_link

    user = User.objects.filter(username__iexact=options.email).first()
    if user is None:
        raise Problem(f"No account has the address {options.email}.")
    print(f"{settings.SITE_URL}{reset_link(user)}")
