from importlib import import_module

from django.apps import AppConfig


class OffboardingConfig(AppConfig):
    name = "offboarding"
    verbose_name = "Handovers"

    def ready(self) -> None:
        for part in ("pipeline", "interview", "package"):
            import_module(f"offboarding.{part}.receivers")
