"""One prompt's journey to a model and back: waiting its turn, backing off, and one repair. No database here."""

import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from typing import Generic

from core.credentials.connection import Connection
from core.llm.errors import Cause, ModelError
from core.llm.material import Material
from core.llm.prompt import Prompt, Reply, reply_allowance
from core.llm.rambling import CAPS, shortened
from core.llm.shapes import faults_of, parse, schema_of, text_so_far
from core.llm.wire import OnText, Request, Response

PROTOCOLS = {"anthropic": "core.llm.claude", "openai": "core.llm.compatible"}
ATTEMPTS = 4
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 90.0
REPAIR_EXCERPT = 2_000


class AbandonedError(Exception):
    """Nobody is waiting for the reply any more."""


class ToolsWanted(Exception):  # noqa: N818
    """The model called tools instead of replying."""

    def __init__(self, response: Response) -> None:
        self.response = response


class ToolsUnusableError(Exception):
    """A request with tools came to nothing, and one without them may do better."""


_servers_without_tools: set[tuple[str, str]] = set()


@cache
def _slots(count: int) -> threading.BoundedSemaphore:
    return threading.BoundedSemaphore(count)


def request_for(connection: Connection, prompt: Prompt[Reply]) -> Request:
    quick = prompt.tier == "quick"
    return Request(
        connection=connection,
        model=connection.quick_model if quick else connection.analysis_model,
        step=prompt.step,
        effort="low" if quick else "high",
        system=prompt.system_text,
        shared=prompt.shared_text,
        own=prompt.own_text,
        schema=schema_of(prompt.reply),
        max_tokens=reply_allowance(connection),
        tools=prompt.tools,
        rounds=prompt.rounds,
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
    shown: str = ""

    def run(self) -> Reply:
        if self.request.tools:
            return self._ask_with_tools()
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

    def _ask_with_tools(self) -> Reply:
        """It is never reworded to mend or shorten a reply: what stands before a thinking block may not change."""
        server = (self.request.connection.base_url, self.request.model)
        if server in _servers_without_tools or self.earlier_overruns:
            raise ToolsUnusableError
        try:
            return self._ask(self.request)
        except ValueError:
            raise ToolsUnusableError from None
        except ModelError as error:
            if self._rejects_tools(error) and not self.request.rounds:
                _servers_without_tools.add(server)
            if self._rejects_tools(error) or error.cause is Cause.REJECTED:
                raise ToolsUnusableError from None
            raise

    def _rejects_tools(self, error: ModelError) -> bool:
        """Some servers give that as a fault of their own."""
        is_refusal = error.cause in (Cause.REJECTED, Cause.OVERLOADED)
        return bool(self.request.tools) and is_refusal and "tool" in error.said.lower()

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
                if (
                    not error.may_pass
                    or attempt == ATTEMPTS
                    or request.connection.is_on_trial
                    or wait > LONGEST_WAIT_SECONDS
                    or self._rejects_tools(error)
                ):
                    raise
                self.abandoned.wait(wait)
        if request.tools and self.responses[-1].calls:
            raise ToolsWanted(self.responses[-1])
        return parse(self.responses[-1].text, self.prompt.reply)

    def _send(self, send: Callable[[Request, Response, OnText], None], request: Request) -> None:
        with _slots(request.connection.concurrency):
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
            if text and text != self.shown:
                self.shown = text
                self.on_text(text)

    def _repair_note(self, fault: ValueError) -> str:
        texts = {"start-of-reply": self.responses[-1].text[:REPAIR_EXCERPT], "faults": faults_of(fault)}
        note = Material.of_texts("Your last reply to this task", texts).render()
        return f"{note}\nThat reply could not be used. Give the whole reply again, without those faults."
