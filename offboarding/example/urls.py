from django.urls import path

from offboarding.example import views

app_name = "example"
urlpatterns = [
    path("example/", views.start, name="start"),
    path("w/<uuid:workspace_id>/example/view-as/", views.view_as, name="view-as"),
    path("w/<uuid:workspace_id>/example/sample/", views.sample, name="sample"),
    path("w/<uuid:workspace_id>/example/step/", views.step, name="step"),
]
