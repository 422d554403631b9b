from django.urls import path

from offboarding.overview import views

app_name = "handovers"
urlpatterns = [
    path("handovers/new/", views.create, name="new"),
    path("w/<uuid:workspace_id>/", views.overview, name="overview"),
    path("w/<uuid:workspace_id>/settings/details/", views.edit, name="edit"),
]
