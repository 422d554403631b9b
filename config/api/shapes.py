"""What the API and MCP both give out. Later releases may add fields, but never change one."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from pydantic import BaseModel, ConfigDict, Field

from core.evidence.citations import Citations
from core.evidence.sight import Sight
from core.evidence.trust import Label, earned_by


class Given(BaseModel):
    """What a caller sends. A misspelt field is refused, not passed over."""

    model_config = ConfigDict(extra="forbid")


class Error(BaseModel):
    error: str = Field(description="A sentence that names the cause.")


class Citation(BaseModel):
    file: str
    locator: str
    quote: str
    label: Label
    url: str = Field(description="Opens the source at the quote, for a member who is signed in.")


def link(path: str) -> str:
    return f"{settings.SITE_URL}{path}"


def citations(sight: Sight, evidence: Iterable[Any]) -> list[Citation]:
    return [
        Citation(
            file=each.evidence.file,
            locator=each.evidence.locator,
            quote=each.evidence.quote,
            label=earned_by([each.evidence]),
            url=link(each.url),
        )
        for each in Citations(sight).number(evidence)
    ]
