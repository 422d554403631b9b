from django.urls import path

from offboarding.analysis import views

app_name = "pipeline"
urlpatterns = [
    path("w/<uuid:workspace_id>/files/", views.files, name="files"),
    path("w/<uuid:workspace_id>/files/<int:document_id>/", views.file, name="file"),
    path("w/<uuid:workspace_id>/files/<int:document_id>/analyse/", views.retry_file, name="retry-file"),
    path("w/<uuid:workspace_id>/files/<int:document_id>/remove/", views.remove, name="remove"),
    path("w/<uuid:workspace_id>/files/<int:document_id>/role/", views.choose_role, name="role"),
    path("w/<uuid:workspace_id>/analysis/", views.analysis, name="analysis"),
    path("w/<uuid:workspace_id>/analysis/questions/", views.backlog, name="backlog"),
    path("w/<uuid:workspace_id>/analysis/questions/<int:question_id>/", views.overrule, name="overrule"),
    path("w/<uuid:workspace_id>/analysis/retry/", views.retry, name="retry"),
    path("w/<uuid:workspace_id>/analysis/again/", views.restart, name="restart"),
]
