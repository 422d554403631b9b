from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from config.mcp.views import endpoint
from core.accounts.views import admin_sign_in
from offboarding.overview.views import home

# The first release's duties and contacts are rows of the job map.
to_job_map_rows = login_not_required(RedirectView.as_view(pattern_name="admin:offboarding_row_changelist"))

urlpatterns = [
    path("", home, name="home"),
    path("admin/login/", admin_sign_in, name="admin-login"),
    re_path(r"^admin/offboarding/duty/", to_job_map_rows, name="admin-duties"),
    re_path(r"^admin/offboarding/contact/", to_job_map_rows, name="admin-contacts"),
    path("admin/", admin.site.urls),
    path("api/v1/", include("config.api.urls")),
    re_path(r"^mcp/?$", endpoint, name="mcp"),
    path("", include("config.connecting.urls")),
    path("", include("config.operations.urls")),
    path("", include("core.accounts.urls")),
    path("", include("core.workspaces.urls")),
    path("", include("core.documents.urls")),
    path("", include("core.viewer.urls")),
    path("", include("core.speech.urls")),
    path("", include("qa.urls")),
    path("", include("qa.ask.urls")),
    path("", include("offboarding.overview.urls")),
    path("", include("offboarding.analysis.urls")),
    path("", include("offboarding.job.urls")),
    path("", include("offboarding.interview.urls")),
    path("", include("offboarding.showing.urls")),
    path("", include("offboarding.review.urls")),
    path("", include("offboarding.transfer.urls")),
    path("", include("offboarding.example.urls")),
    path("", include("debate.urls")),
]
