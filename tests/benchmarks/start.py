"""How long `handover --help` takes."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks import Figure


def run(arguments):
    def once():
        started = time.perf_counter()
        subprocess.run([Path(sys.executable).with_name("handover"), "--help"], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - started

    return [Figure("handover --help, median of 9", median(once() for _ in range(9)), "s", at_most=0.5)]
