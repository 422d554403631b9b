from django.urls import path

from qa.views import suggestions, table

app_name = "qa"
urlpatterns = [
    path("w/<uuid:workspace_id>/qa/", table.table, name="table"),
    path("w/<uuid:workspace_id>/qa/<int:question_id>/", table.table, name="question"),
    path("w/<uuid:workspace_id>/qa/raise/", suggestions.raise_question, name="raise"),
    path("w/<uuid:workspace_id>/qa/suggestions/<int:suggestion_id>/", suggestions.decide, name="suggestion"),
]
