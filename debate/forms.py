from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict

from core.access import Member, visible_documents
from core.engines import OffersModelChoices
from core.models import Document, State
from debate.models import MOST_QUESTIONS, MOST_ROUNDS, Debate
from debate.services import SetUp, interview_name


class WorkspaceForm(OffersModelChoices, forms.Form):
    name = forms.CharField(max_length=300, label="What is the debate about?")
    local_only = forms.BooleanField(required=False, label="Keep the files on this server: use no language model")


class SetUpForm(forms.Form):
    """Its field names are those of the address that "Debate this" links to."""

    document = forms.ModelMultipleChoiceField(
        Document.objects.none(),
        required=False,
        error_messages={"invalid_choice": "One of the chosen files is no longer here, or could not be read."},
    )
    interview = forms.BooleanField(required=False)
    question_document = forms.ModelChoiceField(Document.objects.none(), required=False)
    question_count = forms.IntegerField(min_value=1, max_value=MOST_QUESTIONS, initial=5)
    question = forms.CharField(required=False, widget=forms.Textarea({"rows": 3}))
    rounds = forms.IntegerField(min_value=0, max_value=MOST_ROUNDS, initial=2)
    output_name = forms.CharField(max_length=100, required=False, initial="debate.md")

    def __init__(self, member: Member, data: QueryDict | None = None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.member = member
        self.interview_name = interview_name(member)
        # An archive has no text of its own, and a file that is still being read may yet have some.
        empty = Q(stage=Document.Stage.READ, passage_count=0)
        self.documents = visible_documents(member, superseded=True).exclude(empty)
        for name in ("document", "question_document"):
            self.fields[name].queryset = self.documents.exclude(stage=Document.Stage.FAILED)  # type: ignore[attr-defined]

    @cached_property
    def _listed(self) -> list[Document]:
        """Read once, or a file that arrives between two readings would be listed without ever being ticked."""
        return list(self.documents)

    @cached_property
    def choices(self) -> list[dict[str, Any]]:
        ticked, setter = set(map(str, self["document"].value() or [])), str(self["question_document"].value())
        return [
            {"document": each, "ticked": str(each.pk) in ticked, "sets_questions": str(each.pk) == setter}
            for each in sorted(self._listed, key=lambda each: str(each.pk) not in ticked)
        ]

    @property
    def newest(self) -> int:
        return max((choice["document"].pk for choice in self.choices), default=0)

    def tick_uploads(self, newest: str) -> None:
        """Whatever this person has uploaded since the form was drawn is meant for this debate."""
        if newest.isdecimal() and len(newest) < 19:
            added = (each for each in self._listed if each.pk > int(newest) and each.state == State.CURRENT)
            own = [each.pk for each in added if self.member.user and each.uploaded_by_id == self.member.user.pk]
            self.initial["document"] = [*self.initial["document"], *own]

    def setup(self) -> SetUp:
        chosen = self.cleaned_data
        return SetUp(
            documents=list(chosen["document"]),
            questions=chosen["question"].splitlines(),
            **{name: chosen[name] for name in ("interview", "question_document", "question_count", "rounds")},
            output_name=chosen["output_name"],
        )


def initial_from(query: QueryDict) -> dict[str, Any]:
    named = {name: query.get(name) for name in ("interview", "question", "question_document")}
    return {"document": query.getlist("document"), **named}


def initial_of(debate: Debate) -> dict[str, Any]:
    return {
        "document": [seat.document_id for seat in debate.seats.all()],
        "interview": debate.hears_interview,
        "question": "\n".join(debate.typed_questions),
        "question_document": debate.question_document_id,
        **{name: getattr(debate, name) for name in ("question_count", "rounds", "output_name")},
    }
