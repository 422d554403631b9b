from django.urls import path

from core.workspaces import views

app_name = "workspaces"
urlpatterns = [
    path("collections/new/", views.collection_create, name="new-collection"),
    path("w/<uuid:workspace_id>/people/", views.people, name="people"),
    path("w/<uuid:workspace_id>/people/invite/", views.invite, name="invite"),
    path("w/<uuid:workspace_id>/people/invitations/<int:invitation_id>/revoke/", views.revoke, name="revoke"),
    path("w/<uuid:workspace_id>/people/<int:membership_id>/remove/", views.remove_member, name="remove-member"),
    path("w/<uuid:workspace_id>/settings/", views.edit_settings, name="settings"),
    path("w/<uuid:workspace_id>/settings/archive/", views.archive, name="archive"),
    path("w/<uuid:workspace_id>/settings/delete/", views.delete, name="delete"),
    path("w/<uuid:workspace_id>/settings/trail/", views.trail, name="trail"),
    path("w/<uuid:workspace_id>/status/", views.status, name="status"),
    path("w/<uuid:workspace_id>/jobs/<int:job_id>/retry/", views.retry_job, name="retry-job"),
]
