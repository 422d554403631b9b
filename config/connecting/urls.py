from django.urls import path

from config.connecting import views

app_name = "connecting"
urlpatterns = [
    path("model/", views.page, name="page"),
    path("model/disconnect/", views.disconnect, name="disconnect"),
    path("w/<uuid:workspace_id>/settings/model/", views.offer, name="offer"),
]
