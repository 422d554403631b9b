from django.urls import path

from offboarding.showing import views

app_name = "showing"
SHOWING = "w/<uuid:workspace_id>/show/<int:showing_id>/"
urlpatterns = [
    path("w/<uuid:workspace_id>/map/<int:row_id>/show/", views.start, name="start"),
    path(SHOWING, views.page, name="page"),
    path(f"{SHOWING}piece/", views.piece, name="piece"),
    path(f"{SHOWING}change/", views.change, name="change"),
    path(f"{SHOWING}discard/", views.discard, name="discard"),
    path(f"{SHOWING}play/", views.whole_recording, name="recording"),
    path(f"{SHOWING}steps/<int:step_id>/", views.screenshot, name="screenshot"),
]
