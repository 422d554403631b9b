"""Actions on the chosen questions. Those that need a value ask for it on a page of their own."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import FileResponse, HttpResponse
from django.shortcuts import render

from core.access import Member
from qa.admin.forms import person_choices
from qa.admin.viewpoint import Viewpoint
from qa.ledger import editing
from qa.ledger.answers import question_answer
from qa.ledger.bulk import Outcome, for_each, questions_edit
from qa.models import Priority, Question, Status
from qa.sheets.writing import questions_export
from qa.table.listing import Row, with_people

Questions = QuerySet[Question]


@admin.action(description="Answer, or mark as answered")
def answer(model_admin: admin.ModelAdmin, request: Any, questions: Questions) -> HttpResponse | None:
    hint = "Ask will quote it under your name. Leave it empty only to mark them as answered."
    form = _form(request, answer=forms.CharField(required=False, widget=forms.Textarea, help_text=hint))
    if not form.is_valid():
        return _ask(model_admin, request, questions, form, "Answer")
    text = form.cleaned_data["answer"]

    def give(member: Member, chosen: list[Question]) -> Outcome:
        if not text:
            return for_each(chosen, partial(question_answer, member=member))
        # With an empty stamp only a blank is filled, so nobody's answer is replaced unseen.
        return questions_edit(
            member=member, questions=chosen, changes={"answer": text}, stamps={q.pk: "" for q in chosen}
        )

    _run(request, questions, "answered", give)
    return None


@admin.action(description="Merge")
def merge(model_admin: admin.ModelAdmin, request: Any, questions: Questions) -> HttpResponse | None:
    if questions.count() < 2 or questions.order_by().values("workspace").distinct().count() > 1:
        messages.error(request, "Choose two or more questions of one workspace to merge.")
        return None
    form = _form(request, keep=forms.ModelChoiceField(questions, widget=forms.RadioSelect, label="Keep this wording"))
    if not form.is_valid():
        return _ask(model_admin, request, questions, form, "Merge")
    into = form.cleaned_data["keep"]
    _run(request, questions.exclude(pk=into.pk), "merged", _each(editing.question_merge_by_hand, into=into))
    return None


@admin.action(description="Change the priority")
def reprioritise(model_admin: admin.ModelAdmin, request: Any, questions: Questions) -> HttpResponse | None:
    form = _form(request, priority=forms.ChoiceField(choices=Priority.choices, widget=forms.RadioSelect))
    if not form.is_valid():
        return _ask(model_admin, request, questions, form, "Change the priority")
    _run(request, questions, f"set to {form.cleaned_data['priority']}", _edit(**form.cleaned_data))
    return None


@admin.action(description="Assign")
def assign(model_admin: admin.ModelAdmin, request: Any, questions: Questions) -> HttpResponse | None:
    people = Viewpoint.of(request).people
    choices = person_choices(user for pk in set(questions.values_list("workspace", flat=True)) for user in people[pk])
    form = _form(request, assignee=forms.ChoiceField(choices=choices, required=False))
    if not form.is_valid():
        return _ask(model_admin, request, questions, form, "Assign")
    assignee = User.objects.get(pk=chosen) if (chosen := form.cleaned_data["assignee"]) else None
    _run(request, questions, "assigned" if assignee else "unassigned", _edit(assignee=assignee))
    return None


@admin.action(description="Reopen")
def reopen(model_admin: admin.ModelAdmin, request: Any, questions: Questions) -> None:
    _run(request, questions, "reopened", _edit(status=Status.OPEN))


@admin.action(description="Delete (can be undone)")
def delete(model_admin: admin.ModelAdmin, request: Any, questions: Questions) -> None:
    _run(request, questions, "deleted", _each(editing.question_delete))


@admin.action(description="Restore deleted questions")
def restore(model_admin: admin.ModelAdmin, request: Any, questions: Questions) -> None:
    _run(request, questions, "restored", _each(editing.question_restore))


@admin.action(description="Export to Excel")
def export_xlsx(model_admin: admin.ModelAdmin, request: Any, questions: Questions) -> FileResponse:
    return _export(request, questions, "xlsx")


@admin.action(description="Export as CSV")
def export_csv(model_admin: admin.ModelAdmin, request: Any, questions: Questions) -> FileResponse:
    return _export(request, questions, "csv")


ACTIONS = [answer, merge, reprioritise, assign, reopen, export_xlsx, export_csv, delete, restore]
Work = Callable[[Member, list[Question]], Outcome]


def _export(request: Any, questions: Questions, extension: str) -> FileResponse:
    viewpoint = Viewpoint.of(request)
    return questions_export(
        [Row(question, viewpoint.sight(question)) for question in with_people(questions)], extension
    )


def _each(service: Callable[..., object], **arguments: Any) -> Work:
    return lambda member, chosen: for_each(chosen, partial(service, member=member, **arguments))


def _edit(**changes: Any) -> Work:
    return lambda member, chosen: questions_edit(member=member, questions=chosen, changes=changes)


def _run(request: Any, questions: Questions, participle: str, work: Work) -> None:
    total = Outcome()
    for _, group in groupby(list(questions.order_by("workspace", "pk")), key=lambda question: question.workspace_id):
        chosen = list(group)
        outcome = work(Viewpoint.of(request).member(chosen[0]), chosen)
        total.done += outcome.done
        total.refusals += outcome.refusals
    messages.add_message(request, messages.WARNING if total.refusals else messages.SUCCESS, total.sentence(participle))


def _form(request: Any, **fields: forms.Field) -> forms.Form:
    form = forms.Form(request.POST if "confirmed" in request.POST else None)
    form.fields.update(fields)
    return form


def _ask(
    model_admin: admin.ModelAdmin, request: Any, questions: Questions, form: forms.Form, title: str
) -> HttpResponse:
    carried = [
        (name, value)
        for name in ("action", "select_across", "_selected_action")
        for value in request.POST.getlist(name)
    ]
    context = {"title": title, "opts": model_admin.opts, "form": form, "questions": questions, "carried": carried}
    return render(request, "qa/admin_action.html", model_admin.admin_site.each_context(request) | context)
