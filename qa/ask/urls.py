from django.urls import path

from qa.ask import views

app_name = "ask"
urlpatterns = [
    path("w/<uuid:workspace_id>/ask/", views.home, name="home"),
    path("w/<uuid:workspace_id>/ask/<int:conversation_id>/", views.conversation, name="conversation"),
    path("w/<uuid:workspace_id>/ask/<int:conversation_id>/delete/", views.delete, name="delete"),
    path("w/<uuid:workspace_id>/ask/turns/<int:turn_id>/judge/", views.judge, name="judge"),
    path("w/<uuid:workspace_id>/ask/turns/<int:turn_id>/retry/", views.retry, name="retry"),
    path("w/<uuid:workspace_id>/ask/turns/<int:turn_id>/rework/", views.rework, name="rework"),
]
