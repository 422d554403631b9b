"""Kills the web process or a worker at seeded random moments of a handover and a debate.

FAULT_RUNS=20 ./run test tests/operations/test_faults.py -s
"""

import os
import random
import threading
import time
from contextlib import suppress

import httpx2
import psutil
import pytest

from tests.operations.deployment import eventually, within
from tests.operations.leaver import EXAMPLE, Leaver, insist
from tests.operations.visitor import administrator

pytestmark = pytest.mark.services

RUNS = int(os.environ.get("FAULT_RUNS", "1"))
ROUNDS, LISTS = 5, 2  # Going through a list of the map takes a round too.
QUESTIONS = "What is the overbake?\nWhen must orders be placed?\nWho changes the labels?"


class Saboteur:
    def __init__(self, deployment, seed):
        self.deployment = deployment
        self.random = random.Random(seed)
        self.moments = {"upload", "package", "debate", *(f"answer {n}" for n in self.random.sample(range(ROUNDS), 2))}
        self.is_calm = seed is None
        self.kills = []
        self._thread = None

    def strike_during(self, moment):
        """Returns at once, so that the blow falls on what the caller does next."""
        self.wait()
        if moment in self.moments and not self.is_calm:
            strike = self.random.choice([self._kill_web, self._kill_worker, self._kill_worker])
            self._thread = threading.Thread(target=strike, args=(moment, self.random.random(), self.random.random()))
            self._thread.start()

    def wait(self):
        if self._thread:
            self._thread.join()

    def _kill_web(self, moment, when, _):
        [web] = eventually(lambda: self.deployment.processes("daphne"))
        time.sleep(when * (0.4 if moment == "upload" else 0.08))
        self._kill(web, f"web at {moment}")

    def _kill_worker(self, moment, when, which):
        """Any of the processes of a cluster that is at work, or of an idle one if no work comes."""
        running, deadline = [], time.monotonic() + 3
        while not running and time.monotonic() < deadline:
            running = self.deployment.rows("SELECT worker FROM core_job WHERE status = 'running'")
            time.sleep(0.005)
        name = running[0][0] if running else "config.cluster"
        victims = self.deployment.processes(name) or eventually(lambda: self.deployment.processes("config.cluster"))
        time.sleep(when**2 * (1.5 if moment == "upload" else 0.2))
        self._kill(victims[int(which * len(victims))], f"{'busy' if running else 'idle'} worker at {moment}")

    def _kill(self, process, note):
        with suppress(psutil.NoSuchProcess):
            process.kill()
            self.kills.append(note)


def go_through(deployment, visitor, saboteur):
    leaver = Leaver(visitor, visitor.start_handover())
    saboteur.strike_during("upload")
    leaver.upload(EXAMPLE)
    deployment.settle()
    leaver.start()
    while stage := leaver.next_prompt():
        saboteur.strike_during(f"answer {len(leaver.acknowledged)}")
        saboteur.moments.discard(f"answer {len(leaver.acknowledged)}")
        leaver.respond(stage)
    saboteur.strike_during("package")
    deployment.settle()
    saboteur.wait()
    insist(lambda: visitor.get("/health"))
    saboteur.strike_during("debate")
    start_debate(deployment, visitor, leaver.workspace)
    saboteur.wait()
    deployment.settle()
    insist(lambda: visitor.get("/health"))
    return leaver


def start_debate(deployment, visitor, workspace):
    """After an error page, a person looks in the list before they fill in the form again."""
    ours = within(workspace)
    documents = [pk for (pk,) in deployment.rows(f"SELECT id FROM core_document WHERE {ours}")]
    form = {"document": documents, "question": QUESTIONS, "question_count": 1, "rounds": 2}
    while not (debates := deployment.rows(f"SELECT id FROM debate_debate WHERE {ours}")):
        with suppress(httpx2.TransportError):
            assert visitor.post(f"{workspace}debates/new/", form, htmx=False).is_redirect
        insist(lambda: visitor.get("/health"))
    insist(lambda: visitor.post(f"{workspace}debates/{debates[0][0]}/start/"))


def test_the_work_finishes_by_itself_with_nothing_lost_and_nothing_doubled(deploy, database):
    deployment = deploy(database, MAX_INTERVIEW_ROUNDS=str(ROUNDS + LISTS))
    visitor = administrator(deployment.serve())
    calm = go_through(deployment, visitor, Saboteur(deployment, seed=None))
    expected = deployment.call("census.of_handover", workspace=calm.workspace)
    assert (expected["failed jobs"], expected["debates"], expected["revisions"]) == ([], ["finished"], 1)
    assert len(calm.acknowledged) >= ROUNDS

    for seed in range(RUNS):
        leaver = go_through(deployment, visitor, saboteur := Saboteur(deployment, f"{database} {seed}"))
        print(f"Run {seed} killed: {', '.join(saboteur.kills)}")
        census = deployment.call("census.of_handover", workspace=leaver.workspace)
        assert len(saboteur.kills) >= 3
        assert census["answers"] == leaver.acknowledged
        assert {name: (found, expected[name]) for name, found in census.items() if found != expected[name]} == {}
