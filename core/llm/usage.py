"""The record of calls: what they cost, what they answered, and the budget that they must stay within."""

from dataclasses import dataclass

from django.db.models import Count, F, Sum
from pydantic import ValidationError

from core.llm.errors import Cause, ModelError
from core.llm.exchange import Exchange
from core.llm.prompt import Reply
from core.llm.wire import Request
from core.models import ModelCall, Workspace


@dataclass(frozen=True)
class StepUsage:
    """`cached_tokens` are the part of `input_tokens` that the service read from its cache."""

    step: str
    calls: int
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    seconds: float

    @property
    def label(self) -> str:
        return self.step.replace("_", " ").replace(".", ": ").capitalize()

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


@dataclass(frozen=True)
class Usage:
    steps: list[StepUsage]
    total: StepUsage
    budget: int


FIGURES = ("input_tokens", "output_tokens", "cached_tokens", "seconds")


def usage_of(workspace: Workspace) -> Usage:
    """Totals by step, dearest first."""
    calls = ModelCall.objects.filter(workspace=workspace).order_by().values_list("step")
    rows = calls.annotate(Count("pk"), *(Sum(figure) for figure in FIGURES))
    steps = sorted((StepUsage(*row) for row in rows), key=lambda step: -step.tokens)
    total = StepUsage("total", *(sum(getattr(step, figure) for step in steps) for figure in ("calls", *FIGURES)))
    return Usage(steps, total, workspace.token_budget)


def check_budget(workspace: Workspace, wanted: int) -> None:
    if not workspace.token_budget:
        return
    spent = ModelCall.objects.filter(workspace=workspace).aggregate(all=Sum(F("input_tokens") + F("output_tokens")))
    if (spent["all"] or 0) + wanted > workspace.token_budget:
        raise ModelError(Cause.OVER_BUDGET, f"{workspace.token_budget:,}")


def remembered(workspace: Workspace, request: Request, shape: type[Reply]) -> Reply | None:
    """The reply to this very request, if the workspace has already paid for one."""
    calls = ModelCall.objects.filter(workspace=workspace, request_hash=request.fingerprint, reply__isnull=False)
    reply = calls.order_by("-pk").values_list("reply", flat=True).first()
    try:
        return None if reply is None else shape.model_validate(reply)
    except ValidationError:
        return None


def overruns(workspace: Workspace, request: Request) -> int:
    """How many replies to this very request were cut off or ran in a loop. Asked alike, the next would be too."""
    calls = ModelCall.objects.filter(workspace=workspace, request_hash=request.fingerprint)
    return calls.aggregate(all=Sum("overruns"))["all"] or 0


def record(workspace: Workspace, exchange: Exchange[Reply], reply: Reply | None) -> None:
    """A failed call counts towards the totals, but has no reply to be remembered by."""
    request, responses = exchange.request, exchange.responses
    ModelCall.objects.create(
        workspace=workspace,
        step=request.step,
        engine=request.engine,
        model=request.model,
        request_hash=request.fingerprint,
        reply=None if reply is None else reply.model_dump(mode="json", by_alias=True),
        input_tokens=sum(response.input_tokens for response in responses),
        output_tokens=sum(response.output_tokens for response in responses),
        cached_tokens=sum(response.cached_tokens for response in responses),
        overruns=sum(response.overran for response in responses),
        seconds=exchange.seconds,
    )
