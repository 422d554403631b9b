"""One prompt's journey to a model and back: waiting its turn, backing off, and one repair. No database here."""

import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from typing import Generic

from django.conf import settings
from pydantic import ValidationError

from core.llm.errors import Cause, ModelError
from core.llm.material import Material
from core.llm.prompt import Prompt, Reply, reply_allowance
from core.llm.rambling import CAPS, shortened
from core.llm.shapes import parse, schema_of, text_so_far
from core.llm.wire import OnText, Request, Response

PROTOCOLS = {"anthropic": "core.llm.claude", "openai": "core.llm.compatible"}
ATTEMPTS = 4
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 90.0
REPAIR_EXCERPT = 2_000


class AbandonedError(Exception):
    """Nobody is waiting for the reply any more."""


@cache
def _slots(count: int) -> threading.BoundedSemaphore:
    return threading.BoundedSemaphore(count)


def request_for(engine: str, prompt: Prompt[Reply]) -> Request:
    quick = prompt.tier == "quick"
    return Request(
        engine=engine,
        model=settings.QUICK_MODEL if quick else settings.ANALYSIS_MODEL,
        step=prompt.step,
        effort="low" if quick else "high",
        system=prompt.system_text,
        shared=prompt.shared_text,
        own=prompt.own_text,
        schema=schema_of(prompt.reply),
        max_tokens=reply_allowance(),
    )


@dataclass
class Exchange(Generic[Reply]):
    prompt: Prompt[Reply]
    request: Request
    on_text: OnText | None = None
    abandoned: threading.Event = field(default_factory=threading.Event)
    earlier_overruns: int = 0
    responses: list[Response] = field(default_factory=list)
    seconds: float = 0.0
    _shown: str = ""

    def run(self) -> Reply:
        request = shortened(self.request, self.earlier_overruns)
        try:
            return self._ask(request)
        except ValueError as fault:
            repair = replace(request, own=f"{self._repair_note(fault)}\n\n{request.own}")
        if self.responses[-1].overran:  # A model that loops fills whatever room it is given.
            repair = shortened(self.request, len(CAPS))
        try:
            return self._ask(repair)
        except ValueError:
            raise ModelError(Cause.MALFORMED) from None

    def _ask(self, request: Request) -> Reply:
        """Raises ValueError for a reply that a repair might mend."""
        send = import_module(PROTOCOLS[request.engine]).send
        for attempt in range(1, ATTEMPTS + 1):
            try:
                self._send(send, request)
                break
            except ModelError as error:
                if error.cause is Cause.TRUNCATED:
                    self.responses[-1].overran = True
                if error.cause is Cause.MALFORMED:
                    raise ValueError("It did not follow the schema.") from None
                backoff = FIRST_WAIT_SECONDS * 2 ** (attempt - 1) * random.uniform(1, 1.5)
                wait = max(error.retry_after or 0, backoff)
                if not error.may_pass or attempt == ATTEMPTS or wait > LONGEST_WAIT_SECONDS:
                    raise
                self.abandoned.wait(wait)
        return parse(self.responses[-1].text, self.prompt.reply)

    def _send(self, send: Callable[[Request, Response, OnText], None], request: Request) -> None:
        with _slots(settings.MODEL_CONCURRENCY):
            if self.abandoned.is_set():
                raise AbandonedError
            self.responses.append(Response())
            started = time.monotonic()
            try:
                send(request, self.responses[-1], self._show)
            finally:
                self.seconds += time.monotonic() - started

    def _show(self, partial_json: str) -> None:
        if self.abandoned.is_set():
            raise AbandonedError
        if self.on_text and self.prompt.streams:
            text = text_so_far(partial_json, self.prompt.streams)
            if text and text != self._shown:
                self._shown = text
                self.on_text(text)

    def _repair_note(self, fault: ValueError) -> str:
        faults = str(fault)
        if isinstance(fault, ValidationError):
            faults = "\n".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in fault.errors()[:10])
        texts = {"start-of-reply": self.responses[-1].text[:REPAIR_EXCERPT], "faults": faults}
        note = Material.of_texts("Your last reply to this task", texts).render()
        return f"{note}\nThat reply could not be used. Give the whole reply again, without those faults."
