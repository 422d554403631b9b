"""The admin's forms. They save nothing themselves: they gather changes for the same services as the table's."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db import transaction
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from core.access import Member
from core.admin.base import admin_member
from core.errors import Problem
from core.models import name_of
from qa.admin.viewpoint import Viewpoint
from qa.ledger import notices
from qa.ledger.editing import question_ask, question_edit, statuses_for
from qa.ledger.stamps import FIELDS, ConflictError, Value, stamp_of, values_of
from qa.models import Priority, Question
from qa.table.listing import is_id


def person_choices(people: Iterable[User | None]) -> list[tuple[Any, str]]:
    return [("", "Nobody"), *sorted(((user.pk, name_of(user)) for user in set(people) if user), key=lambda c: c[1])]


@lru_cache(maxsize=256)
def _options(choices: tuple[Any, ...], chosen: tuple[str, ...]) -> SafeString:
    rows = ((key, " selected" * (str(key) in chosen), label) for key, label in choices)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


class PlainSelect(forms.Select):
    """Django draws each option through a template of its own, which took most of the time of a list of questions."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choices: tuple[Any, ...] = tuple(self.choices)
        options = _options(choices, tuple(self.format_value(value) or [""]))
        return format_html("<select{}>{}</select>", flatatt({"name": name, **self.attrs, **(attrs or {})}), options)


class ServiceForm(forms.ModelForm):
    """It tries its change and rolls it back, so that a refusal is shown beside all that was typed."""

    viewpoint: Viewpoint

    def apply(self) -> Question:
        raise NotImplementedError

    def refuse(self, problem: Problem) -> None:
        self.add_error(None, str(problem))

    def clean(self) -> None:
        if self.errors or not self.has_changed():
            return
        try:
            with transaction.atomic():
                self.apply()
                transaction.set_rollback(True)
        except Problem as problem:
            self.refuse(problem)


class NewQuestionForm(ServiceForm):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["workspace"].queryset = self.viewpoint.workspaces.filter(archived_at=None)  # type: ignore[attr-defined]

    def apply(self) -> Question:
        data = self.cleaned_data
        member: Member = admin_member(self.viewpoint.request, data["workspace"])
        question = question_ask(member=member, text=data["text"], context=data["context"])
        question_edit(member=member, question=question, changes={"priority": data["priority"]})
        notices.tell_of_new(member, [question])
        return question


class QuestionForm(ServiceForm):
    """Serves a question's page and a row of the list. Each field carries the value that it was drawn with."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        question, fields = self.instance, self.fields
        self.editable = [name for name in FIELDS if name in fields]
        if question.pk is None:  # The list's blank template form.
            return
        for name in self.editable:
            fields[name].show_hidden_initial = True
        if "answer" in fields:
            seen = values_of(question, self.viewpoint.sight(question))
            self.initial = {**self.initial, "answer": seen["answer"], "context": seen["context"]}
        else:  # A row of the list, which has no labels and little room.
            fields["priority"].choices = [(value, value) for value in Priority.values]  # type: ignore[attr-defined]
            for name in self.editable:
                fields[name].widget.attrs["aria-label"] = FIELDS[name]
        if "status" in fields:
            people = [*self.viewpoint.people[question.workspace_id], question.assignee]
            fields["assignee"].choices = person_choices(people)  # type: ignore[attr-defined]
            fields["status"].choices = [(s.value, s.label) for s in statuses_for(question)]  # type: ignore[attr-defined]
            fields["status"].validate = lambda value: None  # type: ignore[method-assign]  # It may have moved on since.

    def apply(self) -> Question:
        question = Question.objects.get(pk=self.instance.pk)
        changes = {name: self.cleaned_data[name] for name in self.editable}
        stamp = stamp_of({name: self._drawn_with(name) for name in self.editable})
        question_edit(member=self.viewpoint.member(self.instance), question=question, changes=changes, stamp=stamp)
        return question

    def refuse(self, problem: Problem) -> None:
        if not isinstance(problem, ConflictError):
            super().refuse(problem)
            return
        self.data = dict(self.data.items())
        for each in problem.conflicts:
            now = each.now_shown or "(empty)"
            self.add_error(each.field, f"Somebody else has changed this to: {now}. Save again to replace it.")
            self.data[self[each.field].html_initial_name] = getattr(each.now, "pk", each.now)

    def _drawn_with(self, name: str) -> Value:
        value = str(self.data.get(self[name].html_initial_name) or "")
        return User(pk=int(value)) if name == "assignee" and is_id(value) else value
