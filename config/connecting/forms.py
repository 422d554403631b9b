from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.validators import RegexValidator

from core.credentials.connection import SETTINGS, Connection, overrides

FITS_A_HEADER = RegexValidator(r"\A[!-~]*\Z", "A key has no spaces, and only plain letters, digits and signs.")
ADDRESS = "Give an address such as http://host:11434/v1, with no name, password or query in it."


class ConnectionForm(forms.Form):
    engine: str
    essentials: tuple[str, ...]

    base_url = forms.CharField(max_length=500, label="Address", help_text="Such as http://host:11434/v1.")
    analysis_model = forms.CharField(max_length=200, label="Model")
    key = forms.CharField(
        max_length=4000,
        required=False,
        label="API key",
        validators=[FITS_A_HEADER],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    context_tokens = forms.IntegerField(
        min_value=2_048, max_value=10**8, label="Context, in tokens", help_text="No more than the model really holds."
    )
    quick_model = forms.CharField(
        max_length=200, required=False, label="Quick model", help_text="For steps that somebody is waiting on."
    )
    concurrency = forms.IntegerField(min_value=1, max_value=64, label="Calls at once")

    def __init__(self, data: Any, current: Connection) -> None:
        self.saved = current if current.engine == self.engine else None
        initial = {name: getattr(current, name) for name in SETTINGS} if self.saved else {}
        if initial and initial["quick_model"] == initial["analysis_model"]:
            initial["quick_model"] = ""
        super().__init__(data, initial=settings.MODEL_DEFAULTS[self.engine] | initial | overrides(self.engine))
        self.describe()
        if self.saved and self.saved.key:
            self.fields["key"].widget.attrs["placeholder"] = "Leave it empty to keep the saved key"
        for name in overrides(self.engine):
            self.fields[name].disabled, self.fields[name].help_text = True, "The server's environment sets this."

    def describe(self) -> None:
        self.fields["key"].help_text = "Only if your server wants one. It is encrypted, and never shown again."

    def first_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.essentials]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self.essentials]

    def clean_base_url(self) -> str:
        address = str(self.cleaned_data["base_url"])
        if not address or self.fields["base_url"].disabled:
            return address
        try:
            parts = urlsplit(address)
            is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            is_sound = False
        if not (is_sound and address.isascii() and address.isprintable()) or set(address) & set("@?# "):
            raise forms.ValidationError(ADDRESS)
        return address.rstrip("/")

    def clean_key(self) -> str:
        """A saved key goes to no other address, or whoever has this page could collect it."""
        is_same_place = self.saved and self.saved.base_url == self.cleaned_data.get("base_url")
        return str(self.cleaned_data["key"] or (self.saved.key if self.saved and is_same_place else ""))

    def connection(self) -> Connection:
        quick_model = self.cleaned_data["quick_model"] or self.cleaned_data["analysis_model"]
        return Connection(engine=self.engine, **self.cleaned_data | {"quick_model": quick_model})


class ServerForm(ConnectionForm):
    engine = "openai"
    essentials = ("base_url", "analysis_model", "key", "context_tokens")


class ClaudeForm(ConnectionForm):
    engine = "anthropic"
    essentials = ("key",)
    field_order = ["analysis_model", "quick_model", "context_tokens", "concurrency"]

    base_url = forms.CharField(
        max_length=500, required=False, label="Gateway address", help_text="Only if your company goes through one."
    )

    def describe(self) -> None:
        self.fields["key"].help_text = "From the Claude Console. It is encrypted, and never shown again."

    def clean_key(self) -> str:
        if not (key := super().clean_key()):
            raise forms.ValidationError("Paste one in.")
        return key


FORMS: dict[str, type[ConnectionForm]] = {"anthropic": ClaudeForm, "openai": ServerForm}
