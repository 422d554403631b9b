"""Every way in which a model call fails, in words that say what to do about it."""

from enum import Enum

from django.conf import settings

from core.errors import Problem


class Cause(Enum):
    NOT_CONFIGURED = "No language model is set up. An administrator needs to set {detail}."
    HELD_LOCAL = "This work is held to the local engine, so nothing was sent to a language model."
    WRONG_KEY = "The model service did not accept the API key. An administrator needs to check {detail}."
    FORBIDDEN = (
        "The model service, or a proxy before it, does not allow this request. An administrator needs to check the "
        "account’s permissions and the network’s rules."
    )
    WRONG_ADDRESS = "No model service answers at that address. An administrator needs to check HANDOVER_MODEL_BASE_URL."
    WRONG_MODEL = (
        "The model service does not know the model “{detail}”. An administrator needs to check "
        "HANDOVER_ANALYSIS_MODEL, HANDOVER_QUICK_MODEL and HANDOVER_MODEL_BASE_URL."
    )
    NO_CREDIT = "The account with the model service has run out of credit. Add some, then retry."
    RATE_LIMITED = "The model service’s rate limit was reached, and waiting did not clear it. Retry in a few minutes."
    OVERLOADED = "The model service is overloaded or at fault. Retry in a few minutes."
    UNREACHABLE = "The model service could not be reached. Check the network and that it is running, then retry."
    TIMED_OUT = "The model service took too long to answer. Retry in a few minutes."
    ENDED_EARLY = "The connection to the model service ended before the reply was complete. Retry."
    TRUNCATED = "The model’s reply was cut off at its length limit, so it was not used. Retry asks for a shorter one."
    ONLY_THOUGHT = (
        "The model spent its whole reply on thinking. An administrator needs to turn thinking off on the model "
        "server, or raise HANDOVER_CONTEXT_TOKENS and the server’s context with it."
    )
    REFUSED = "The model refused to answer. Retry, or use the local engine for this material."
    TOO_LONG = (
        "The material is too long for the model’s context. An administrator needs to set HANDOVER_CONTEXT_TOKENS "
        "to what the model really holds, or choose a model that holds more."
    )
    MALFORMED = "The model’s reply was not in the shape asked for, even after it was asked to mend it. Retry."
    REJECTED = "The model service rejected the request."
    OVER_BUDGET = "The budget of {detail} tokens does not cover the next model call. Raise the budget, then retry."


PASSING = {Cause.RATE_LIMITED, Cause.OVERLOADED, Cause.UNREACHABLE, Cause.ENDED_EARLY}
# Where the model was connected in the browser, there is no variable to check.
CHECK_THE_PAGE = " Check it on the Language model page."
ON_THE_PAGE = {
    Cause.NOT_CONFIGURED: "The saved API key cannot be read. It must be pasted in again on the Language model page.",
    Cause.WRONG_KEY: "The model service did not accept the API key." + CHECK_THE_PAGE,
    Cause.WRONG_ADDRESS: "No model service answers at that address." + CHECK_THE_PAGE,
    Cause.WRONG_MODEL: "The model service does not know the model “{detail}”." + CHECK_THE_PAGE,
    Cause.ONLY_THOUGHT: (
        "The model spent its whole reply on thinking. Turn thinking off on the model server, or raise the context "
        "there and on the Language model page."
    ),
    Cause.TOO_LONG: "The material is too long for the model. Set its real context on the Language model page.",
}


class ModelError(Problem):
    def __init__(self, cause: Cause, detail: str = "", retry_after: float | None = None, said: str = "") -> None:
        """`said` is the service's own account of it."""
        wording = cause.value if settings.ENGINE_IS_FIXED else ON_THE_PAGE.get(cause, cause.value)
        super().__init__(wording.format(detail=detail) + (f" The service said: {said}" if said else ""))
        self.said = said
        self.cause = cause
        self.retry_after = retry_after

    @property
    def may_pass(self) -> bool:
        """Whether the same request is worth sending again after a wait."""
        return self.cause in PASSING
