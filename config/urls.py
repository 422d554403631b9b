from importlib import import_module

from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from offboarding.handovers.views import home

urlpatterns: list[URLPattern | URLResolver] = [path("", home, name="home"), path("admin/", admin.site.urls)]
for module in (
    "core.accounts.urls",
    "core.workspaces.urls",
    "core.documents.urls",
    "core.viewer.urls",
    "qa.urls",
    "qa.ask.urls",
    "offboarding.handovers.urls",
    "offboarding.pipeline.urls",
    "offboarding.interview.urls",
    "offboarding.package.urls",
    "offboarding.example.urls",
    "debate.urls",
    "config.operations.urls",
):
    try:
        urlpatterns.append(path("", include(import_module(module))))
    except ModuleNotFoundError as error:
        if not module.startswith(str(error.name)):
            raise
