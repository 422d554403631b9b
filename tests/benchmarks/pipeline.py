"""The pipeline against its critical path on a model of fixed latency, and 500 files against 50 on the local engine."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from config.commands.scratch import finish_jobs, scratch_site
from tests.benchmarks import Figure
from tests.folders import lab
from tests.folders.makers import text, word, workbook
from tests.scripted_model import ScriptedModel

# A workbook's three passes, then cross-file analysis, then reconciling.
CALLS_IN_SERIES = 5
THINGS = "linen soap coffee timber paint cable gravel paper flour oil glass wool seed ink rope tile".split()  # noqa: SIM905
PLACES = "annexe depot kitchen garage studio clinic nursery library foundry stable harbour theatre".split()  # noqa: SIM905


def run(arguments):
    parser = argparse.ArgumentParser(prog="./run benchmark pipeline")
    parser.add_argument("--latency", type=float, default=10, help="seconds for each model call")
    parser.add_argument("--files", type=int, default=500)
    parser.add_argument("--only", choices=["latency", "scale"])
    options = parser.parse_args(arguments)
    return [
        *(against_critical_path(options.latency) if options.only != "scale" else []),
        *(against_a_tenth(options.files) if options.only != "latency" else []),
    ]


def against_critical_path(latency):
    """From upload to backlog, in a worker that has done a handover before and so has loaded its libraries."""
    files, before = lab.files(), dict(os.environ)
    with ScriptedModel() as model:
        os.environ.update(model.environment())
        with scratch_site():
            analyse({"warm.txt": b"Only Sam knows how to open the safe."})
            model.latency, model.calls = latency, []
            seconds = analyse(files)
    os.environ.clear()
    os.environ.update(before)
    calls = f"{len(model.calls)} calls of {latency:g} s"
    work = f"Pipeline: {len(files)} files, {calls}, against {CALLS_IN_SERIES} in series"
    return [Figure(work, seconds / (CALLS_IN_SERIES * latency), "times", at_most=1.3)]


def analyse(files):
    from django.utils import timezone

    from core.documents.intake import document_add
    from offboarding.analysis.results import analysis_of
    from offboarding.handovers.services import handover_create

    started = timezone.now()
    member = handover_create(user=None, leaver_name="Lee", role_title="Benchmark", last_day=started.date())
    for path, data in files.items():
        document_add(member=member, path=path, data=data)
    finish_jobs(member)
    return (analysis_of(member.workspace).finished_at - started).total_seconds()


def against_a_tenth(count):
    (few, few_cpu, _), (many, many_cpu, memory) = (
        scan(folder(n), {"HANDOVER_ENGINE": "local"}) for n in (count // 10, count)
    )
    return [
        Figure(f"Pipeline: {count} files on the local engine", many, "s"),
        Figure(f"Pipeline: {count} files against {count // 10}", many / few, "times", at_most=12),
        Figure(f"Pipeline: {count} files against {count // 10}, in processor time", many_cpu / few_cpu, "times"),
        Figure(f"Pipeline: {count} files, peak memory of all its processes", memory / 2**30, "GB", at_most=3),
    ]


def scan(files, environment):
    """Seconds, processor seconds and peak bytes of `handover scan`, from its first file to its output."""
    with tempfile.TemporaryDirectory() as home:
        for name, data in files.items():
            Path(home, name).parent.mkdir(parents=True, exist_ok=True)
            Path(home, name).write_bytes(data)
        command = [sys.executable, "-m", "config.cli", "scan", home, "--json"]
        before = sum(os.times()[2:4])
        with psutil.Popen(
            command, env=os.environ | environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as child:
            child.stderr.readline()  # It has started up, and says how many files it has.
            started, peak = time.monotonic(), 0
            while child.poll() is None:
                peak = max(peak, memory_of(child))
                time.sleep(0.1)
            if child.returncode:
                sys.exit(child.stderr.read().decode())
        return time.monotonic() - started, sum(os.times()[2:4]) - before, peak


def memory_of(process):
    try:
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    except psutil.Error:
        return 0


def folder(count):
    """Files that all differ, share a vocabulary and refer to each other, as a real folder's do."""
    pick = random.Random(0)
    makers = [("xlsx", order_book), ("docx", procedure), ("py", script), ("txt", notes), ("txt", notes)]
    return {
        f"{pick.choice(PLACES)} {pick.choice(THINGS)}/item_{n}.{makers[n % 5][0]}": makers[n % 5][1](n, pick)
        for n in range(count)
    }


def order_book(number, pick):
    factor = 1 + pick.randrange(1, 999) / 1000
    rows = [[f"Line {number}-{n}", n, (f"=B{n}*{factor}", n * factor)] for n in range(2, 62)]
    return workbook({"Order": [["Item", "Count", f"{pick.choice(THINGS)} cost"], *rows]})


def sentences(pick, count):
    shapes = [
        "The {place} keeps {n} days of {thing} in stock.",
        "Order {thing} for the {place} when fewer than {n} remain.",
        "The {thing} surcharge at the {place} is {n}%.",
        "Count the {thing} in the {place} and sign the sheet.",
        "Deliveries of {thing} go to the {place} door.",
        "Only Sam knows how to reorder {thing} for the {place}.",
    ]
    fill = lambda: {"place": pick.choice(PLACES), "thing": pick.choice(THINGS), "n": pick.randrange(3, 90)}  # noqa: E731
    return [pick.choice(shapes).format(**fill()) for _ in range(count)]


def procedure(number, pick):
    return word(f"# Procedure {number}", *sentences(pick, 20), f"Paste the totals into item_{number - 1}.xlsx.")


def notes(number, pick):
    return text("\n\n".join([f"Notes {number}", *sentences(pick, 8)]))


def script(number, pick):
    name = f"{pick.choice(PLACES)}_{pick.choice(THINGS)}_surcharge".upper()
    return text(f'{name} = 0.{pick.randrange(11, 99)}\nrows = read_excel("item_{number - 2}.xlsx") * {name}\n')
