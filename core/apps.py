from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "core"
    verbose_name = "Workspaces"

    def ready(self) -> None:
        from core import hooks
        from core.documents.erasure import erasure_queue

        hooks.removal_overtaken.connect(erasure_queue)
