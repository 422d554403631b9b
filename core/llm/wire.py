"""What passes between the gateway and a protocol's module, and the HTTP failures that both protocols share."""

import hashlib
import json
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from email.utils import parsedate_to_datetime
from typing import Any

from core.llm.errors import Cause, ModelError

OnText = Callable[[str], None]

# Lets a proxy, or a test's server, tell the steps apart.
STEP_HEADER = "x-handover-step"
TOO_LONG = re.compile(r"too long|too large|context[ _](length|size|window|limit)|maximum context", re.IGNORECASE)
NO_CREDIT = re.compile(r"credit balance|insufficient_quota|billing", re.IGNORECASE)
UNKNOWN_MODEL = re.compile(r"model\b.{0,120}(not found|does not exist)|(invalid|unknown) model", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    engine: str
    model: str
    step: str
    effort: str
    system: str
    shared: str
    own: str
    schema: dict[str, Any]
    max_tokens: int

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps(asdict(self), sort_keys=True).encode()).hexdigest()


@dataclass
class Response:
    """Filled in as the stream arrives, so that a call which fails half-way is still accounted for."""

    text: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    overran: bool = False


def http_failure(status: int, body: object, headers: Mapping[str, str], model: str, key_name: str) -> ModelError:
    """A status of 200 means that the error arrived in mid-stream."""
    said = str(body)
    if status == 402 or NO_CREDIT.search(said):
        return ModelError(Cause.NO_CREDIT)
    if status in (401, 403):
        return ModelError(Cause.WRONG_KEY, key_name)
    if status == 429:
        return ModelError(Cause.RATE_LIMITED, retry_after=_retry_after(headers))
    if status == 404 or UNKNOWN_MODEL.search(said):
        return ModelError(Cause.WRONG_MODEL, model)
    if status == 413 or TOO_LONG.search(said):
        return ModelError(Cause.TOO_LONG)
    if status in (200, 408, 409) or status >= 500:
        return ModelError(Cause.OVERLOADED, retry_after=_retry_after(headers))
    return ModelError(Cause.REJECTED, _message_in(body)[:300])


def _message_in(body: object) -> str:
    if isinstance(body, dict):
        return _message_in(body.get("error") or body.get("message") or "no reason was given.")
    return str(body)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    value = headers.get("retry-after", "").strip()
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except ValueError:
        return None
