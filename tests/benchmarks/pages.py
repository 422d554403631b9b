"""Every page, from the real server, with 200 handovers and 5,000 questions in one of them. `all` lists each page."""

import time

from tests.benchmarks import Figure, percentile
from tests.operations.deployment import temporary_deployment
from tests.operations.leaver import AS_HTMX
from tests.operations.visitor import Visitor

VISITS = 20
TARGET_MS = 150
SLOWEST_SHOWN = 5


def run(arguments):
    with temporary_deployment() as deployment:
        deployment.handover("manage", "migrate")
        workspace = deployment.call("story.finished_example")
        deployment.call("story.grow", workspace=workspace, handovers=2, questions=3, files=1)
        pages = deployment.call("tour.pages", workspace=workspace)
        few = deployment.call("tour.query_counts", pages=pages)
        deployment.call("story.grow", workspace=workspace, handovers=197, questions=5_000, files=40)
        many = deployment.call("tour.query_counts", pages=pages)
        visitor = Visitor(deployment.serve().url).sign_in()
        times = {name: p95(visitor, *page) for name, page in pages.items() if name in many}

    slowest = sorted(times, key=times.get, reverse=True)
    missed = sum(milliseconds > TARGET_MS for milliseconds in times.values())
    shown = slowest if "all" in arguments else slowest[: max(SLOWEST_SHOWN, missed)]
    work = f"Of {len(many)} pages with 200 handovers and 5,000 questions, on {deployment}"
    return [
        Figure(f"{work}: too slow", missed, "pages", at_most=0),
        Figure(f"{work}: more queries", sum(many[name] > few[name] for name in many), "pages", at_most=0),
        *(Figure(f"  {name}, {many[name]} queries: p95", times[name], "ms", at_most=TARGET_MS) for name in shown),
    ]


def p95(visitor, address, is_fragment):
    def visit():
        started = time.perf_counter()
        visitor.get(address, headers=AS_HTMX if is_fragment else {}).raise_for_status()
        return 1000 * (time.perf_counter() - started)

    visit()  # Templates are compiled once in a process.
    return percentile([visit() for _ in range(VISITS + 1)], 0.95)
