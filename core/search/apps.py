from django.apps import AppConfig


class SearchConfig(AppConfig):
    name = "core.search"

    def ready(self) -> None:
        from core import hooks
        from core.search import indexing

        hooks.document_settled.connect(indexing.on_document_settled)
        hooks.words_recorded.connect(indexing.on_words_recorded)
        hooks.encoders_arrived.connect(indexing.on_encoders_arrived)
