from django.urls import path

from core.speech import views

app_name = "speech"
urlpatterns = [
    path("w/<uuid:workspace_id>/speech/", views.readiness, name="readiness"),
    path("w/<uuid:workspace_id>/speech/dictate/", views.dictate, name="dictate"),
]
