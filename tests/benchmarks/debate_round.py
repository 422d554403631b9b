"""How a round of debate grows with the number of documents, on a model that always takes the same time."""

import argparse
import os
import time
from statistics import median

from config.commands.scratch import scratch_site
from tests.benchmarks import Figure
from tests.scripted_model import ScriptedModel

REPEATS = 3


def run(arguments: list[str]) -> list[Figure]:
    parser = argparse.ArgumentParser(prog="./run benchmark debate_round")
    parser.add_argument("--latency", type=float, default=1.0, help="seconds for each model call")
    with ScriptedModel(latency=parser.parse_args(arguments).latency) as model:
        os.environ.update(model.environment(), HANDOVER_ENCODERS="off")
        model.on("debate_answer", _challenge)
        with scratch_site():
            two, eight = (median(_round_seconds(documents) for _ in range(REPEATS)) for documents in (2, 8))
    return [
        Figure("A round of debate between 2 documents", two, "s"),
        Figure("A round of debate between 8 documents", eight, "s"),
        Figure("A round with 8 documents against a round with 2", eight / two, "times", at_most=1.5),
    ]


def _challenge(call):
    name, text = next(iter(call.items.items()))
    reply = {"message": f"My document is plain about this. {text}", "move": "challenges", "about": ""}
    return reply | {"answer": text.partition("for ")[2], "evidence": [{"passage": name, "quote": text}]}


def _round_seconds(count):
    """From the call to round 1 until its last turn is stored."""
    from core.documents.intake import document_add
    from core.jobs import drain
    from core.workspaces.services import workspace_create
    from debate.running import conduct
    from debate.services import SetUp, debate_set_up, debate_start

    member = workspace_create(user=None, name="Benchmark", kind="debate")
    filler = "\n\n".join(f"Room {room} has a window and {room + 2} chairs around its table." for room in range(60))
    texts = [f"Backups are kept for {30 + number} days.\n\n{filler}" for number in range(count)]
    documents = [document_add(member=member, path=f"{n}.txt", data=text.encode()) for n, text in enumerate(texts)]
    drain(strict=True)
    setup = SetUp(documents=documents, questions=["How long are backups kept?"], rounds=1)
    debate = debate_start(member=member, debate=debate_set_up(member=member, setup=setup))
    moments = [time.monotonic() for _, message in conduct(debate) if message.round == 1]
    assert len(moments) == count + 1
    return moments[-1] - moments[0]
