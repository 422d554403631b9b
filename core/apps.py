from django.apps import AppConfig
from django.db.backends.signals import connection_created


class CoreConfig(AppConfig):
    name = "core"
    verbose_name = "Workspaces"

    def ready(self) -> None:
        from core import hooks, turnstile
        from core.documents.erasure import erasure_queue

        hooks.removal_overtaken.connect(erasure_queue)
        connection_created.connect(turnstile.install)
