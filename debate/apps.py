from importlib import import_module

from django.apps import AppConfig


class DebateConfig(AppConfig):
    name = "debate"

    def ready(self) -> None:
        import_module("debate.receivers")
