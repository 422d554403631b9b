"""What the map's editors send."""

import calendar
import re
from typing import Any

from django import forms
from django.http import QueryDict

from core.errors import Problem
from core.language.recurrence import CADENCES, LAST, PERIODS, PLACES, Recurrence
from offboarding.job.rows import Verdict


def verdicts_in(sent: QueryDict) -> list[Verdict]:
    """From `job/review.html`, with any line that was typed but not yet added."""
    kept = sent.getlist("keep")
    lines = zip(sent.getlist("row"), sent.getlist("title"), strict=False)
    verdicts = [Verdict(int(key) if key.isdecimal() else None, title, key in kept) for key, title in lines]
    return [*verdicts, *(Verdict(None, title) for title in sent.getlist("new") if title.strip())]


class ScheduleForm(forms.Form):
    cadence = forms.ChoiceField(choices=[(name, f"Every {PERIODS[name]}") for name in CADENCES])
    weekdays = forms.TypedMultipleChoiceField(
        coerce=int, choices=list(enumerate(calendar.day_abbr)), required=False, widget=forms.CheckboxSelectMultiple
    )
    since = forms.DateField(required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    by = forms.ChoiceField(
        choices=[("days", "On dates"), ("working", "On a working day"), ("weekday", "On a weekday")], required=False
    )
    days = forms.CharField(required=False, widget=forms.TextInput({"placeholder": "1, 15, last"}))
    working = forms.TypedChoiceField(
        coerce=int, choices=[*((n, f"Working day {n}") for n in range(1, 21)), (LAST, "The last")], required=False
    )
    place = forms.TypedChoiceField(
        coerce=int,
        choices=[*((n, f"The {word}") for n, word in enumerate(PLACES[:4], 1)), (LAST, "The last")],
        required=False,
    )
    weekday = forms.TypedChoiceField(coerce=int, choices=list(enumerate(calendar.day_name)), required=False)
    months = forms.TypedMultipleChoiceField(
        coerce=int,
        choices=list(enumerate(calendar.month_abbr))[1:],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    @classmethod
    def showing(cls, recurs: Recurrence | None, row_id: int) -> "ScheduleForm":
        initial: dict[str, Any] = {"cadence": "monthly"}
        if recurs:
            by = "days" if not recurs.position else "weekday" if recurs.weekdays else "working"
            days = ", ".join("last" if day == LAST else str(day) for day in recurs.days)
            place = {"working": recurs.position, "place": recurs.position, "weekday": (recurs.weekdays or (0,))[0]}
            initial = dict(recurs) | place | {"by": by, "days": days}
        return cls(initial=initial, auto_id=f"when-{row_id}-%s")

    def recurrence(self) -> Recurrence:
        if not self.is_valid():
            raise Problem(f"The schedule's {next(iter(self.errors))} could not be read.")
        given = self.cleaned_data
        cadence, weekdays = given["cadence"], tuple(sorted(given["weekdays"]))
        if cadence == "fortnightly" and given["since"]:
            return Recurrence(cadence=cadence, weekdays=(given["since"].weekday(),), since=given["since"])
        if cadence in ("daily", "weekly", "fortnightly"):
            return Recurrence(cadence=cadence, weekdays=weekdays if cadence == "weekly" else ())
        months = tuple(sorted(given["months"])) if cadence != "monthly" else ()
        if cadence == "quarterly" and len(months) == 1:
            months = tuple(range((months[0] - 1) % 3 + 1, 13, 3))
        if given["by"] == "working":
            return Recurrence(cadence=cadence, months=months, position=given["working"] or 1)
        if given["by"] == "weekday":
            day = (given["weekday"] or 0,)
            return Recurrence(cadence=cadence, months=months, position=given["place"] or 1, weekdays=day)
        return Recurrence(cadence=cadence, months=months, days=_days(given["days"]))


def _days(typed: str) -> tuple[int, ...]:
    days = {LAST if day == "last" else int(day) for day in re.findall(r"\d{1,3}|last", typed.lower())}
    if typed.strip() and not (days and all(day == LAST or 1 <= day <= 31 for day in days)):
        raise Problem("Give days of the month from 1 to 31, or “last”, with commas between them.")
    return tuple(sorted(days, key=lambda day: day % 40))
