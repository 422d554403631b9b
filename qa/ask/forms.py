"""Changing how a question was read against a table."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundField

from core.errors import Problem
from core.evidence.spoken import storable
from core.tables import Operation
from qa.ask.answering import Working
from qa.ask.answering.tables.working import OPERATIONS
from qa.ask.models import Turn

LONGEST_FILTER = 4000


class WorkingForm(forms.Form):
    """It has one blank filter more than the answer had."""

    def __init__(self, turn: Turn, data: Any = None) -> None:
        super().__init__(data, auto_id=f"working-{turn.pk}-%s")
        self.working = working = Working.model_validate(turn.working)
        headings = list(working.headings.items())
        several = ",".join(map(str, working.columns))
        across = [(several, f"{len(working.columns)} columns together")] * (len(working.columns) > 1)
        self.fields["table"] = forms.ChoiceField(choices=list(working.tables.items()), initial=working.table)
        self.fields["operation"] = forms.ChoiceField(
            choices=list(OPERATIONS.items()), initial=working.operation, label="Work out"
        )
        self.fields["columns"] = forms.ChoiceField(
            choices=[("", "the rows"), *across, *headings], initial=several, required=False, label="Of"
        )
        for place, (column, words) in enumerate([*working.filters, ("", "")]):
            self.fields[f"column{place}"] = forms.ChoiceField(
                choices=[("", "–"), *headings], initial=column, required=False, label="And where" if place else "Where"
            )
            self.fields[f"words{place}"] = forms.CharField(
                max_length=LONGEST_FILTER, initial=words, required=False, label="Is"
            )

    @property
    def filters(self) -> list[tuple[BoundField, BoundField]]:
        return [(self[f"column{place}"], self[f"words{place}"]) for place in range(len(self.working.filters) + 1)]

    def chosen(self) -> Working:
        if not self.is_valid():
            raise Problem("That is not among the choices for this table. Reload the page and choose again.")
        data = self.cleaned_data
        if data["table"] != self.working.table:
            return Working(table=data["table"], tables=self.working.tables)
        columns, operation = [int(each) for each in data["columns"].split(",") if each], Operation(data["operation"])
        by = self.working.by if operation in (Operation.LARGEST, Operation.SMALLEST) else None
        if not columns and by is None and operation not in (Operation.COUNT, Operation.VALUE):
            raise Problem("Choose the column to work that out from.")
        typed = ((data[column.name], data[words.name]) for column, words in self.filters)
        filters = [(int(column), storable(words)) for column, words in typed if column and words.strip("; ")]
        chosen = {"operation": operation, "columns": columns, "filters": filters, "by": by}
        return self.working.model_copy(update=chosen)
