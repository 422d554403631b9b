"""What passes between the gateway and a protocol's module, and the HTTP failures that both protocols share."""

import hashlib
import json
import re
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any

from core.credentials.connection import Connection
from core.language.composing import shortened
from core.llm.errors import Cause, ModelError
from core.llm.plain_text import plain_text

OnText = Callable[[str], None]

# Lets a proxy, or a test's server, tell the steps apart.
STEP_HEADER = "x-handover-step"
TRIAL_SECONDS = 120
TOO_LONG = re.compile(r"too long|too large|context[ _](length|size|window|limit)|maximum context", re.IGNORECASE)
NO_CREDIT = re.compile(r"credit balance|insufficient_quota|billing", re.IGNORECASE)
UNKNOWN_MODEL = re.compile(r"model\b.{0,120}(not found|does not exist)|(invalid|unknown) model", re.IGNORECASE)


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: dict[str, Any]


@dataclass
class ToolCall:
    id: str = ""
    name: str = ""
    arguments: str = ""  # JSON, if the model wrote it well.


@dataclass(frozen=True)
class ToolResult:
    call: ToolCall
    text: str
    failed: bool


@dataclass(frozen=True)
class Round:
    """A turn in which the model called tools, and what they gave."""

    text: str
    blocks: list[dict[str, Any]]
    results: list[ToolResult]


@dataclass(frozen=True)
class Request:
    connection: Connection
    model: str
    step: str
    effort: str
    system: str
    shared: str
    own: str
    schema: dict[str, Any]
    max_tokens: int
    tools: Sequence[ToolSpec] = ()
    rounds: Sequence[Round] = ()

    @property
    def engine(self) -> str:
        return self.connection.engine

    @property
    def limits(self) -> dict[str, Any]:
        """For either SDK. Their own timeouts suit a job, but not a page."""
        return {"timeout": TRIAL_SECONDS} if self.connection.is_on_trial else {}

    @property
    def fingerprint(self) -> str:
        asked = asdict(self) | {"engine": self.engine}
        del asked["connection"]  # A reply that was paid for stays good under a new key.
        return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()


@dataclass
class Response:
    """Filled in as the stream arrives, so that a call which fails half-way is still accounted for."""

    text: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    overran: bool = False
    calls: list[ToolCall] = field(default_factory=list)
    blocks: list[dict[str, Any]] = field(default_factory=list)  # Claude's, which go back to it exactly as they came.


def http_failure(status: int, body: object, headers: Mapping[str, str], request: Request, key_name: str) -> ModelError:
    """A status of 200 means that the error arrived in mid-stream."""
    cause = _cause_of(status, str(body))
    said = " ".join(_message_in(body).split())
    if key := request.connection.key:
        said = said.replace(key, "[the key]")
    detail = key_name if cause is Cause.WRONG_KEY else request.model
    return ModelError(cause, detail, _retry_after(headers), shortened(plain_text(said[:2000]), 300))


def _cause_of(status: int, body: str) -> Cause:
    if status == 402 or NO_CREDIT.search(body):
        return Cause.NO_CREDIT
    if cause := {401: Cause.WRONG_KEY, 403: Cause.FORBIDDEN, 429: Cause.RATE_LIMITED}.get(status):
        return cause
    if UNKNOWN_MODEL.search(body) or (status == 404 and "model" in body.lower()):
        return Cause.WRONG_MODEL
    if status in (404, 405):
        return Cause.WRONG_ADDRESS
    if status == 413 or TOO_LONG.search(body):
        return Cause.TOO_LONG
    return Cause.OVERLOADED if status in (200, 408, 409) or status >= 500 else Cause.REJECTED


def _message_in(body: object) -> str:
    if isinstance(body, dict):
        return _message_in(body.get("error") or body.get("message") or body.get("detail"))
    return str(body or "")


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except ValueError:
        return None
