"""`handover read` on a folder of workbooks, against MarkItDown on the same files where that can be found.

    ./run benchmark reading [FOLDER [PYTHON]]

With no folder it makes its own workbooks. PYTHON is an interpreter that has `markitdown[xlsx,xls]`; by default, the
one beside a `markitdown` on the PATH. Each side runs once, in a process of its own, from start-up to its last file.
"""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import Figure
from tests.benchmarks.workbook_audit import write_orders

CONVERT = """
import sys
from markitdown import MarkItDown
converter = MarkItDown()
for path in sys.argv[1:]:
    print(converter.convert(path).text_content)
"""


def timed(*command):
    """Seconds on the clock, seconds of CPU with those of any children, and what was printed."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - started, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, printed


def compare(folder, other_python):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    clock, cpu, printed = timed(sys.executable, "-m", "config.cli", "read", "--json", *files)
    if unread := [result["file"] for result in json.loads(printed) if result["status"] == "refused"]:
        raise AssertionError(f"These were not read: {unread}")
    figures = [Figure(f"Read {len(files)} workbooks, formulas included", clock, "s")]
    if other_python:
        other_clock, other_cpu, _ = timed(other_python, "-c", CONVERT, *files)
        figures += [
            Figure("MarkItDown on the same files, values only", other_clock, "s"),
            Figure("Reading against MarkItDown, on the clock", clock / other_clock, "times", 0.75),
            Figure("Reading against MarkItDown, in CPU time", cpu / other_cpu, "times", 0.75),
        ]
    return figures


def run(arguments):
    found = shutil.which("markitdown")
    other_python = arguments[1] if len(arguments) > 1 else found and Path(found).resolve().with_name("python")
    if arguments:
        return compare(Path(arguments[0]), other_python)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1, 21):
            write_orders(Path(folder, f"orders {number}.xlsx"), 500 * number, irregular=False)
        return compare(Path(folder), other_python)
