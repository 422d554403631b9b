from django.apps import AppConfig


class CredentialsConfig(AppConfig):
    name = "core.credentials"
