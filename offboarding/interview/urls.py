from django.urls import path

from offboarding.interview import views

app_name = "interview"
ROOT = "w/<uuid:workspace_id>/interview/"
urlpatterns = [
    path(ROOT, views.page, name="page"),
    path(f"{ROOT}start/", views.start, name="start"),
    path(f"{ROOT}end/", views.end, name="end"),
    path(f"{ROOT}volunteer/", views.volunteer, name="volunteer"),
    path(f"{ROOT}turns/<int:turn_id>/", views.respond, name="respond"),
    path(f"{ROOT}turns/<int:turn_id>/revise/", views.revise_answer, name="revise-answer"),
    path(f"{ROOT}turns/<int:turn_id>/undo/", views.undo, name="undo"),
    path(f"{ROOT}turns/<int:turn_id>/move/", views.move, name="move"),
    path(f"{ROOT}questions/", views.insert, name="insert"),
    path(f"{ROOT}questions/<int:question_id>/place/", views.place, name="place"),
    path(f"{ROOT}items/<int:item_id>/", views.revise_item, name="revise-item"),
    path(f"{ROOT}contradictions/", views.contradictions, name="contradictions"),
    path(f"{ROOT}contradictions/<int:contradiction_id>/", views.reclassify, name="reclassify"),
]
