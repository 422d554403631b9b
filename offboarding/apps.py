from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class OffboardingConfig(AppConfig):
    name = "offboarding"
    verbose_name = "Handovers"

    def ready(self) -> None:
        for part in ("analysis", "job", "interview", "review", "transfer"):
            import_module(f"offboarding.{part}.receivers")
        from offboarding.erasure import erase_from_handover
        from offboarding.review.upgrade import finish_upgrade
        from qa.hooks import questions_erased

        questions_erased.connect(erase_from_handover)
        post_migrate.connect(finish_upgrade, sender=self)
