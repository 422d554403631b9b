from django.urls import path

from core.viewer import views

app_name = "viewer"
urlpatterns = [
    path("w/<uuid:workspace_id>/source/<int:passage_id>/", views.passage, name="passage"),
    path("w/<uuid:workspace_id>/documents/<int:document_id>/", views.document, name="document"),
    path("w/<uuid:workspace_id>/documents/<int:document_id>/download/", views.download, name="download"),
    path("w/<uuid:workspace_id>/documents/<int:document_id>/pages/<int:number>/", views.page_picture, name="page"),
    path("w/<uuid:workspace_id>/documents/<int:document_id>/play/", views.recording, name="recording"),
    path("w/<uuid:workspace_id>/source/<int:passage_id>/screenshot/", views.screenshot, name="screenshot"),
    path("w/<uuid:workspace_id>/source/<int:passage_id>/clip/", views.clip, name="clip"),
]
