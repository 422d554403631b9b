from django import forms

from core.engines import OffersModelChoices
from core.models import Role, Workspace


class CollectionForm(OffersModelChoices, forms.Form):
    name = forms.CharField(max_length=300, label="What are these documents about?")
    local_only = forms.BooleanField(required=False, label="Keep the files on this server: use no language model")


class InvitationForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices)


class SettingsForm(OffersModelChoices, forms.ModelForm):
    class Meta:
        model = Workspace
        fields = ["name", "interview_shared", "local_only", "token_limit"]
        labels = {
            "interview_shared": "Share interview answers with successors now",
            "local_only": "Keep everything on this server",
            "token_limit": "Token budget",
        }
        help_texts = {
            "interview_shared": "Otherwise they see only the words that a published package holds.",
            "local_only": "From now on, no file or answer goes to a language model.",
            "token_limit": "Model calls stop at this total. Leave it empty for the site's budget.",
        }
