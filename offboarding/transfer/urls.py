from django.urls import path

from offboarding.transfer import views

app_name = "transfer"
ROOT = "w/<uuid:workspace_id>/transfer/"
urlpatterns = [
    path(ROOT, views.page, name="page"),
    path(f"{ROOT}rest/", views.assign_the_rest, name="assign-rest"),
    path(f"{ROOT}rows/<int:row_id>/", views.assign, name="assign"),
    path(f"{ROOT}rows/<int:row_id>/tick/", views.tick, name="tick"),
]
