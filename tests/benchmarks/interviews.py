"""Twenty people answering at once on the real server, with the local models, while folders are being analysed."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks import Figure, percentile
from tests.folders import lab, payroll
from tests.operations.deployment import temporary_deployment
from tests.operations.leaver import EXAMPLE, Leaver, is_at_rest, prompt_in
from tests.operations.visitor import administrator, events

PEOPLE = 20
ANSWERS = 6
PAUSE_SECONDS = (10, 30)  # To read a question and type two sentences.


def run(arguments):
    with temporary_deployment(HANDOVER_ENCODERS="on") as deployment:
        deployment.handover("models").check_returncode()
        visitor = administrator(deployment.serve())
        leavers = [Leaver(visitor.at(visitor.url), visitor.start_handover()) for _ in range(PEOPLE)]
        for leaver in leavers:
            leaver.upload(EXAMPLE)
        deployment.settle(900)
        finished = threading.Event()
        with ThreadPoolExecutor(PEOPLE + 1) as pool:
            analysing = pool.submit(keep_analysing, deployment, visitor, finished)
            try:
                waits = [wait for each in pool.map(sit, leavers, range(PEOPLE)) for wait in each]
            finally:
                finished.set()
        assert deployment.rows("SELECT handler, error FROM core_job WHERE status = 'failed'") == []
    work = f"{PEOPLE} interviews while a folder is analysed, on {deployment}"
    return [
        Figure(f"{work}: next question, p50", percentile(waits, 0.5), "s"),
        Figure(f"{work}: next question, p95", percentile(waits, 0.95), "s", at_most=2),
        Figure(f"{work}: all processes together", analysing.result(), "GB"),
    ]


def sit(leaver, seed):
    """As the page does it: send, then fetch each region whenever the socket says that the interview has changed."""
    chance, waits = random.Random(seed), []
    time.sleep(chance.uniform(0, PAUSE_SECONDS[0]))
    leaver.start()
    stage = leaver.next_prompt()
    while prompt_in(stage) and len(waits) < ANSWERS:
        with leaver.visitor.listen(leaver.workspace) as socket:
            time.sleep(chance.uniform(*PAUSE_SECONDS))
            changes = (event for event in events(socket, 120) if event["kind"] == "interview")
            started = time.perf_counter()
            stage = leaver.respond(stage)
            while not is_at_rest(stage):
                next(changes)
                stage, _, _ = map(leaver.look, ("stage", "board", "transcript"))
            waits.append(time.perf_counter() - started)
    return waits


def keep_analysing(deployment, visitor, finished):
    """Sends another folder whenever the bulk worker is nearly idle. Returns the most memory seen."""
    files, most = lab.files() | payroll.files(), 0
    while not finished.is_set():
        if deployment.count("core_job WHERE queue = 'bulk'") < 4:
            Leaver(visitor, visitor.start_handover()).upload(files)
        most = max(most, deployment.gigabytes())
        finished.wait(1)
    return most
