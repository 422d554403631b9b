"""Runs each benchmark in a process of its own, so that none inherits another's memory, settings or database."""

import argparse
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

NAMES = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py") if "\ndef run(" in path.read_text())

parser = argparse.ArgumentParser(prog="./run benchmark", description="Print the figures of one benchmark, or of all.")
parser.add_argument("name", nargs="?", choices=NAMES)
parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed to that benchmark")
options = parser.parse_args()
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"

if options.name:
    figures = import_module(f"tests.benchmarks.{options.name}").run(options.arguments)
    print(*figures, sep="\n", flush=True)
    sys.exit(not all(figure.holds for figure in figures))
sys.exit(max(subprocess.run([sys.executable, "-m", "tests.benchmarks", name]).returncode for name in NAMES))
