from django.urls import include, path

from offboarding.dry_run import views as dry_run
from offboarding.review.views import deciding, entries, reading

app_name = "package"
routes = [
    path("", reading.page, name="page"),
    path("history/", reading.history, name="history"),
    path("dry-run/", dry_run.page, name="dry-run"),
    path("dry-run/start/", dry_run.start, name="dry-run-start"),
    path("dry-run/probes/<int:probe_id>/ask/", dry_run.ask, name="dry-run-ask"),
    path("generate/", deciding.generate, name="generate"),
    path("approvals/", deciding.approvals, name="approvals"),
    path("revisions/<int:number>/print/", reading.paper, name="print"),
    path("revisions/<int:number>/download.<slug:extension>", reading.download, name="download"),
    path("revisions/<int:number>/review/", deciding.request_review, name="request-review"),
    path("revisions/<int:number>/verdict/", deciding.verdict, name="verdict"),
    path("revisions/<int:number>/publish/", deciding.publish, name="publish"),
    path("requests/<int:verdict_id>/close/", deciding.close_request, name="close-request"),
    path("entries/<slug:key>/", entries.entry, name="entry"),
    path("entries/<slug:key>/edit/", entries.edit, name="edit"),
    path("entries/<slug:key>/confirm/", entries.confirm, name="confirm"),
    path("entries/<slug:key>/move/", entries.move, name="move"),
    path("entries/<slug:key>/done/", dry_run.did_it, name="did-it"),
    path("entries/<slug:key>/remove/", entries.remove, name="remove"),
    path("entries/<slug:key>/restore/", deciding.restore, name="restore"),
    path("entries/<slug:key>/comment/", entries.comment, name="comment"),
    path("threads/<int:thread_id>/reply/", entries.reply, name="reply"),
    path("threads/<int:thread_id>/resolve/", entries.resolve, name="resolve"),
]
urlpatterns = [path("w/<uuid:workspace_id>/package/", include(routes))]
