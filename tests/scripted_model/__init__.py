"""A stand-in for a model service, on loopback, that the real SDKs talk to.

    def test_a_step(model, workspace):               # the `model` fixture puts the site on the anthropic engine
        model.on("deep_dive", {"summary": "…"})      # every call of that step
        model.on("reconcile", lambda call: {"keep": list(call.items)})
        model.queue(Failure.TRUNCATED, "not JSON")   # the next calls, whatever their step
        model.on("ask", Use("search", query="rent"), reply)  # a tool call, or a list of them, and then the reply
        ...
        assert "1.08" in model.calls_of("deep_dive")[0].text

A call that nothing was scripted for gets a made-up reply of the right shape and no worth. It is the same in every
run, and a test should pass with any other: `NONSENSE_SEED=7 ./run test`. A field that a scripted reply leaves out is
left out. `model.speak("openai")` changes protocol, and `model.latency` delays every reply.
"""

from tests.scripted_model.calls import Call, Failure, Thinks, Use
from tests.scripted_model.nonsense import made_up
from tests.scripted_model.server import ScriptedModel

__all__ = ["Call", "Failure", "ScriptedModel", "Thinks", "Use", "made_up"]
