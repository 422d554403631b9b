from django.urls import path

from debate import views

DEBATES = "w/<uuid:workspace_id>/debates/"
ONE = f"{DEBATES}<int:debate_id>/"

app_name = "debate"
urlpatterns = [
    path("debates/new/", views.begin, name="begin"),
    path(DEBATES, views.debate_list, name="list"),
    path(f"{DEBATES}new/", views.set_up, name="new"),
    path(f"{DEBATES}new/files/", views.choices, name="choices"),
    path(ONE, views.page, name="page"),
    path(f"{ONE}set-up/", views.set_up, name="change"),
    path(f"{ONE}download/", views.download, name="download"),
    *(path(f"{ONE}{name}/", views.act, {"action": name}, name=name) for name in ("start", "stop", "reset", "delete")),
]
