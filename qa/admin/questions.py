"""The ledger in the admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.db.models import Case, F, QuerySet, Value, When
from django.utils.decorators import method_decorator
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from core.admin.base import ReadOnlyAdmin
from core.evidence.citations import Citations
from core.models import State, name_of
from core.once import once
from qa.admin.actions import ACTIONS
from qa.admin.forms import NewQuestionForm, PlainSelect, QuestionForm, ServiceForm
from qa.admin.viewpoint import Viewpoint
from qa.ledger.history import history_of
from qa.models import Question
from qa.table.listing import SHELVES


class Shelf(admin.SimpleListFilter):
    """As in the table, merged, set aside and deleted questions are hidden until they are asked for."""

    title = "status"
    parameter_name = "shelf"

    def lookups(self, request: Any, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, label) for name, (label, _) in SHELVES.items() if name]

    def queryset(self, request: Any, queryset: QuerySet) -> QuerySet:
        return queryset.filter(SHELVES.get(self.value() or "", SHELVES[""])[1])


@admin.register(Question)
class QuestionAdmin(ReadOnlyAdmin):
    list_display = ["text", "priority", "assignee", "status", "workspace", "short_source", "created_at"]
    list_editable = ["priority", "assignee", "status"]
    list_filter = [
        Shelf,
        "priority",
        "origin",
        ("workspace", admin.RelatedOnlyFieldListFilter),
        ("assignee", admin.RelatedOnlyFieldListFilter),
    ]
    list_per_page = 15
    list_select_related = ["assignee"]
    show_full_result_count = False
    search_fields = ["text", "source", "key", "standing_answer"]
    ordering = ["priority", "-stake", "pk"]
    show_facets = admin.ShowFacets.NEVER
    actions = ACTIONS
    formfield_overrides = {models.TextField: {"widget": forms.Textarea({"rows": 4, "class": "vLargeTextField"})}}

    class Media:
        css = {"all": ["css/qa-admin.css"]}

    def get_queryset(self, request: Any) -> QuerySet:
        # Joined in, a workspace would be fetched for every question before the few on the page were picked.
        return super().get_queryset(request).prefetch_related("workspace")

    def get_search_results(self, request: Any, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        if search_term:
            withdrawn = When(answer_passage__state=State.WITHDRAWN, then=Value(""))
            queryset = queryset.alias(
                standing_answer=Case(withdrawn, default=F("answer"), output_field=models.TextField())
            )
        return super().get_search_results(request, queryset, search_term)

    def get_object(self, request: Any, object_id: str, from_field: str | None = None) -> Any:
        """Read-only fields are given no request, so the question carries what its reader may see."""
        if question := super().get_object(request, object_id, from_field):
            question.sight = Viewpoint.of(request).sight(question)
        return question

    @method_decorator(once)
    def add_view(self, request: Any, form_url: str = "", extra_context: Any = None) -> Any:
        return super().add_view(request, form_url, extra_context)

    def has_add_permission(self, request: Any) -> bool:
        return self.has_view_permission(request)

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        return self.has_view_permission(request)

    def get_fieldsets(self, request: Any, obj: Any = None) -> Any:
        if obj is None:
            return [(None, {"fields": ["workspace", "text", "context", "priority"]})]
        return [
            (None, {"fields": ["text", "context", "answer", "status", "priority", "assignee"]}),
            ("Where it came from", {"fields": ["workspace", "source", "origin", "asker", "quotes"]}),
            ("History", {"fields": ["changes"]}),
        ]

    def get_readonly_fields(self, request: Any, obj: Any = None) -> list[str]:
        return ["workspace", "source", "origin", "asker", "quotes", "changes"] if obj else []

    def get_form(self, request: Any, obj: Any = None, change: bool = False, **options: Any) -> Any:
        return super().get_form(
            request, obj, change, form=_bound(QuestionForm if obj else NewQuestionForm, request), **options
        )

    def get_changelist_instance(self, request: Any) -> Any:
        listing = super().get_changelist_instance(request)
        if request.method == "GET":
            Viewpoint.of(request).on_the_page = {question.workspace_id for question in listing.result_list}
        return listing

    def get_changelist_form(self, request: Any, **options: Any) -> Any:
        return super().get_changelist_form(request, form=_bound(QuestionForm, request), **options)

    def formfield_for_dbfield(self, db_field: Any, request: Any, **options: Any) -> Any:
        """Plain lists, without the buttons that would add or change a user."""
        if db_field.is_relation or db_field.choices:
            return db_field.formfield(widget=PlainSelect)
        return super().formfield_for_dbfield(db_field, request, **options)

    def save_model(self, request: Any, obj: Question, form: Any, change: bool) -> None:
        obj.pk = form.apply().pk
        obj.refresh_from_db()

    @admin.display(description="Source", ordering="source")
    def short_source(self, question: Question) -> str:
        return Truncator(question.source.partition(", ")[0].rpartition("/")[2]).chars(40)

    @admin.display(description="Asked by")
    def asker(self, question: Question) -> str:
        return name_of(question.asked_by)

    @admin.display(description="Evidence")
    def quotes(self, question: Any) -> SafeString:
        cited = Citations(question.sight).number([*question.evidence, *question.answer_evidence])
        rows = ((citation.url, citation.place, citation.evidence.quote[:600]) for citation in cited)
        return format_html_join("", '<p><a href="{}">{}</a><br>{}</p>', rows)

    @admin.display(description="Changes")
    def changes(self, question: Any) -> SafeString:
        lines = history_of(question, question.sight)
        rows = ((line.who, line.did, line.time, line.detail) for line in lines)
        return format_html_join("", '<p><strong>{}</strong> {}, {}<br><span class="quiet">{}</span></p>', rows)


def _bound(form: type[ServiceForm], request: Any) -> type[ServiceForm]:
    return type(form.__name__, (form,), {"viewpoint": Viewpoint.of(request)})
