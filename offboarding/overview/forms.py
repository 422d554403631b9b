from django import forms

from core.engines import OffersModelChoices
from offboarding.handovers.models import Handover


class HandoverForm(forms.ModelForm):
    class Meta:
        model = Handover
        fields = ["leaver_name", "role_title", "last_day", "successor_starts"]
        labels = {
            "leaver_name": "Who is leaving?",
            "role_title": "Their role",
            "last_day": "Their last day",
            "successor_starts": "Their successor’s first day, if you know it",
        }
        widgets = {
            day: forms.DateInput({"type": "date"}, format="%Y-%m-%d") for day in ("last_day", "successor_starts")
        }


class NewHandoverForm(OffersModelChoices, HandoverForm):
    is_leaver = forms.BooleanField(
        required=False, label="I am the one leaving", help_text="Otherwise you will invite them to the interview."
    )
    local_only = forms.BooleanField(required=False, label="Keep the files on this server: use no language model")
