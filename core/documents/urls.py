from django.urls import path

from core.documents import views

app_name = "documents"
urlpatterns = [
    path("w/<uuid:workspace_id>/documents/", views.document_list, name="list"),
    path("w/<uuid:workspace_id>/documents/upload/", views.upload, name="upload"),
    path("w/<uuid:workspace_id>/documents/<int:document_id>/retry/", views.retry, name="retry"),
    path("w/<uuid:workspace_id>/documents/<int:document_id>/remove/", views.remove, name="remove"),
]
