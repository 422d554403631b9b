from django.apps import AppConfig


class QaConfig(AppConfig):
    name = "qa"
    verbose_name = "Q&A"

    def ready(self) -> None:
        from core import hooks
        from qa.erasure import erase_from_ledger

        hooks.files_erased.connect(erase_from_ledger)
