"""People sign in with their email address, in any case."""

from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User

from core.credentials.tokens import LIFETIMES


class SignInForm(AuthenticationForm):
    error_messages = {**AuthenticationForm.error_messages, "invalid_login": "That email and password do not match."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Email"

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        return typed.lower() if "@" in typed else typed


class AccountForm(forms.Form):
    name = forms.CharField(max_length=150, label="Your name", widget=forms.TextInput({"autocomplete": "name"}))
    email = forms.EmailField(max_length=150, widget=forms.EmailInput({"autocomplete": "username"}))
    password = forms.CharField(
        strip=False, help_text="At least 10 characters.", widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        if User.objects.filter(username=email).exists():
            raise forms.ValidationError("That address has an account already. Sign in with it instead.")
        return email

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

    def unsaved_user(self) -> User:
        first, _, last = self.cleaned_data["name"].partition(" ")
        user = User(
            username=self.cleaned_data["email"], email=self.cleaned_data["email"], first_name=first, last_name=last
        )
        user.set_password(self.cleaned_data["password"])
        return user


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, label="What is it for?", help_text="Such as “Claude on my laptop”.")
    days = forms.TypedChoiceField(choices=LIFETIMES, coerce=int, initial=90, label="It works for")
    read_only = forms.BooleanField(
        required=False, label="Reading only", help_text="It can search and ask, but add and change nothing."
    )
