from django.urls import include, path

from qa.sheets import views as sheets
from qa.table.views import question, suggestions, table

app_name = "qa"
routes = [
    path("", table.table, name="table"),
    path("bulk/", table.bulk, name="bulk"),
    path("<int:question_id>/", question.page, name="question"),
    path("<int:question_id>/edit/", question.edit, name="edit"),
    path("<int:question_id>/merge/", question.merge_choices, name="merge-choices"),
    path("raise/", suggestions.raise_question, name="raise"),
    path("suggestions/<int:suggestion_id>/", suggestions.decide, name="suggestion"),
    path("export.<slug:extension>", sheets.export, name="export"),
    path("import/", sheets.upload, name="import"),
    path("import/<int:import_id>/", sheets.preview, name="import-preview"),
    path("import/<int:import_id>/apply/", sheets.apply, name="import-apply"),
]
urlpatterns = [path("w/<uuid:workspace_id>/qa/", include(routes))]
