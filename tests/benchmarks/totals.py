"""A total over a long CSV against one over a short one, from the command line, so that reading the file counts too."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import Figure

QUESTION = "What is the total amount for Marsh Ltd?"
CUSTOMERS = ["Marsh Ltd", "Dunn and Sons", "Patel Foods", "Novak", "Reyes Cafe", "Lee Bros"]


def run(arguments):
    timed(200)  # Whatever a first command prepares.
    short, long = timed(200), timed(200_000)
    largest = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    return [
        Figure("Totals: reading 200 rows and adding some up", short, "s"),
        Figure("Totals: 200,000 rows against 200", long / short, "times", at_most=4),
        Figure("Totals: the largest process", largest, "MB", at_most=1000),
    ]


def timed(count):
    pick = random.Random(0)
    rows = [(n, pick.choice(CUSTOMERS), pick.randrange(100, 90_000)) for n in range(count)]
    lines = (
        f"N{n},2025-{n % 12 + 1:02}-{n % 28 + 1:02},{name},{n % 40},{pence / 100:.2f}\n" for n, name, pence in rows
    )
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "orders.csv")).write_text("Order,Date,Customer,Units,Amount\n" + "".join(lines))
        command = [sys.executable, "-m", "config.cli", "ask", path, "--question", QUESTION, "--json"]
        started = time.perf_counter()
        [reply] = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        taken = time.perf_counter() - started
    total = sum(pence for _, name, pence in rows if name == CUSTOMERS[0]) / 100
    assert reply["answer"].startswith(f"{total:,.2f}"), reply["answer"]
    return taken
