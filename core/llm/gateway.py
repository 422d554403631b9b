"""Completing prompts for a workspace. Only the network is used in threads: the database and callbacks never are."""

import logging
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic

from django.db import DatabaseError, connection

from core.errors import StartAgain
from core.jobs import standing_aside
from core.llm.errors import Cause, ModelError
from core.llm.exchange import Exchange, request_for
from core.llm.prompt import Prompt, Reply
from core.llm.usage import check_budget, overruns, record, remembered
from core.llm.wire import OnText
from core.models import Workspace

log = logging.getLogger(__name__)

HOLD_CHECK_SECONDS = 0.25  # Shorter than the wait before any retry.


@dataclass(frozen=True)
class Outcome(Generic[Reply]):
    """How the prompt at `index` ended: with a reply or with an error."""

    index: int
    reply: Reply | None = None
    error: ModelError | None = None


def complete(workspace: Workspace, prompt: Prompt[Reply], on_text: OnText | None = None) -> Reply:
    """`on_text` gets the whole of the streamed field so far, not the latest piece, since a retry starts it afresh.

    It is also called while the model is silent, with the same text, so that it can raise to cancel the call.
    """
    [outcome] = complete_each(workspace, [prompt], (lambda _, text: on_text(text)) if on_text else None)
    return _replies([outcome])[0]


def complete_all(workspace: Workspace, prompts: Sequence[Prompt[Reply]]) -> list[Reply]:
    """In parallel, with the replies in order. A failure is raised once the rest are in, so a retry pays only for it."""
    return _replies(sorted(complete_each(workspace, prompts), key=lambda outcome: outcome.index))


def complete_each(
    workspace: Workspace, prompts: Sequence[Prompt[Reply]], on_text: Callable[[int, str], None] | None = None
) -> Generator[Outcome[Reply], None, None]:
    """In parallel, yielding each as it ends. One failure does not stop the rest; closing the generator does."""
    # A test's own enclosing transaction does not count, just as for Django's durable blocks.
    if any(not getattr(block, "_from_testcase", False) for block in connection.atomic_blocks):
        raise RuntimeError("A model must not be called inside a transaction: it would hold the database's lock.")
    batch = _Batch(workspace, prompts, on_text)
    try:
        while batch.waiting or batch.running:
            has_room = batch.waiting and len(batch.running) < batch.most_at_once
            if outcome := (batch.start_next() if has_room else batch.await_ending()):
                yield outcome
    finally:
        batch.abandon()


def _replies(outcomes: Sequence[Outcome[Reply]]) -> list[Reply]:
    for outcome in outcomes:
        if outcome.error:
            raise outcome.error
    return [outcome.reply for outcome in outcomes if outcome.reply is not None]


class _Batch(Generic[Reply]):
    def __init__(
        self, workspace: Workspace, prompts: Sequence[Prompt[Reply]], on_text: Callable[[int, str], None] | None
    ) -> None:
        self.workspace = workspace
        self.connection = workspace.connection
        self.most_at_once = self.connection.concurrency if self.connection else 1
        self.on_text = on_text
        self.waiting = deque(enumerate(prompts))
        self.running: dict[int, Exchange[Reply]] = {}
        self.news: queue.SimpleQueue[tuple[int, str | Reply | Exception]] = queue.SimpleQueue()
        self.abandoned = threading.Event()
        self.checked_at = time.monotonic()

    def start_next(self) -> Outcome[Reply] | None:
        """The outcome, where it is known without asking the model."""
        index, prompt = self.waiting.popleft()
        if self.connection is None:
            return Outcome(index, error=ModelError(Cause.HELD_LOCAL))
        self._stop_if_held()
        request = request_for(self.connection, prompt)
        if (reply := remembered(self.workspace, request, prompt.reply)) is not None:
            self._show_whole(index, prompt, reply)
            return Outcome(index, reply)
        try:
            # Some servers drop the start of a prompt that is too long, and say nothing.
            if prompt.tokens > self.connection.context_tokens:
                raise ModelError(Cause.TOO_LONG)
            check_budget(self.workspace, prompt.tokens + sum(each.prompt.tokens for each in self.running.values()))
        except ModelError as error:
            return Outcome(index, error=error)
        forward = (lambda text: self.news.put((index, text))) if self.on_text else None
        self.running[index] = Exchange(prompt, request, forward, self.abandoned, overruns(self.workspace, request))
        threading.Thread(target=self._run, args=(index, self.running[index]), daemon=True).start()
        return None

    def await_ending(self) -> Outcome[Reply]:
        with standing_aside():
            try:
                index, news = self._next_ending()
            except BaseException:
                self.abandoned.set()  # Now, since the job may have to wait to get its place back.
                raise
        exchange = self.running.pop(index)
        record(self.workspace, exchange, None if isinstance(news, Exception) else news)
        if isinstance(news, ModelError):
            log.warning("Step %s failed in workspace %s: %s", exchange.request.step, self.workspace.pk, news.cause.name)
            return Outcome(index, error=news)
        if isinstance(news, Exception):
            raise news
        return Outcome(index, news)

    def _next_ending(self) -> tuple[int, Reply | Exception]:
        while True:
            if time.monotonic() - self.checked_at > HOLD_CHECK_SECONDS:
                self._stop_if_held()
            try:
                index, news = self.news.get(timeout=HOLD_CHECK_SECONDS)
            except queue.Empty:
                index = next(iter(self.running))
                news = self.running[index].shown
            if not isinstance(news, str):
                return index, news
            if self.on_text:
                self.on_text(index, news)

    def abandon(self) -> None:
        """Calls that are under way end at their next sign of life. What they have cost so far still counts."""
        self.abandoned.set()
        with suppress(DatabaseError):  # The workspace may have been deleted, or the database may be the cause.
            for exchange in self.running.values():
                record(self.workspace, exchange, None)

    def _stop_if_held(self) -> None:
        """Long after a job has loaded the workspace, its manager may hold it back, or the site's model may change."""
        self.checked_at = time.monotonic()
        now = Workspace.objects.filter(pk=self.workspace.pk).first()
        if now and now.connection != self.connection:
            raise StartAgain(Cause.HELD_LOCAL.value)

    def _run(self, index: int, exchange: Exchange[Reply]) -> None:
        try:
            self.news.put((index, exchange.run()))
        except Exception as error:
            self.news.put((index, error))

    def _show_whole(self, index: int, prompt: Prompt[Reply], reply: Reply) -> None:
        if self.on_text and prompt.streams:
            self.on_text(index, getattr(reply, prompt.streams))
