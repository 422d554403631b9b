from django.urls import path

from offboarding.job import views

app_name = "job"
ROOT = "w/<uuid:workspace_id>/map/"
urlpatterns = [
    path(ROOT, views.page, name="page"),
    path(f"{ROOT}rows/<int:row_id>/", views.card, name="card"),
    path(f"{ROOT}rows/<int:row_id>/change/", views.change, name="change"),
    path(f"{ROOT}lists/<str:kind>/", views.review, name="review"),
]
