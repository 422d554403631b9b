"""Trust labels, and the only ways to come by one."""

from collections.abc import Iterable, Sequence

from django.db import models
from pydantic import BaseModel

from core.evidence import Evidence


class Label(models.TextChoices):
    """From the weakest to the strongest."""

    UNKNOWN = "UNKNOWN", "Unknown"
    ASSUMED = "ASSUMED", "Assumed"
    FILE_SAYS = "FILE_SAYS", "In the files"
    USER_SAID = "USER_SAID", "Said by a person"


def strength(label: str) -> int:
    return Label.values.index(label)


def weakest(labels: Iterable[str]) -> Label:
    """The label of whatever is derived from sources with these labels."""
    return Label(min(labels, key=strength, default=Label.UNKNOWN))


def earned_by(evidence: Sequence[Evidence]) -> Label:
    """The best label that a statement resting on all of this evidence can have."""
    if not evidence:
        return Label.ASSUMED
    return weakest(Label.USER_SAID if item.spoken else Label.FILE_SAYS for item in evidence)


def relabel(current: str, wanted: str, *, had: Sequence[Evidence] = (), new: Sequence[Evidence] = ()) -> Label:
    """The one way a label changes. It can always fall; it rises only as far as evidence not seen before carries it."""
    if strength(wanted) <= strength(current):
        return Label(wanted)
    fresh = [item for item in new if item not in had]
    if not fresh:
        return Label(current)
    return Label(max(current, weakest([wanted, earned_by(fresh)]), key=strength))


class Claim(BaseModel):
    """A statement, how far it can be trusted, and why."""

    text: str
    label: Label
    evidence: list[Evidence] = []
    unsupported: bool = False  # It was offered with a quote that its source does not hold.

    @classmethod
    def stated(cls, text: str, evidence: Sequence[Evidence], *, failed_quotes: bool = False) -> "Claim":
        """Something that its evidence says outright."""
        unsupported = failed_quotes or not evidence
        label = Label.ASSUMED if unsupported else earned_by(evidence)
        return cls(text=text, label=label, evidence=list(evidence), unsupported=unsupported)

    @classmethod
    def inferred(cls, text: str, evidence: Sequence[Evidence] = ()) -> "Claim":
        return cls(text=text, label=Label.ASSUMED, evidence=list(evidence))

    @classmethod
    def unknown(cls, text: str, evidence: Sequence[Evidence] = ()) -> "Claim":
        return cls(text=text, label=Label.UNKNOWN, evidence=list(evidence))
