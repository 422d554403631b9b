"""`handover read`: what is read from files. It needs no database."""

import argparse
import io
import json
import os
import sys
import tempfile
import textwrap
from collections.abc import Iterable
from pathlib import Path

from config.commands.paths import files_under
from core.errors import Problem
from core.readers import is_litter, passages_of, read_files
from core.readers.reading import refusal
from core.readers.types import Limits, Reading

_STATUSES = {"read": "read", "partial": "read in part", "refused": "not read"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, folder or zip")
    parser.add_argument("--json", action="store_true", help="print everything as JSON")


def run(options: argparse.Namespace) -> None:
    limits = _limits()
    files = [(name, path) for name, path in files_under(options.paths) if not is_litter(name)]
    if not files:
        raise Problem("There is no file to read there.")
    if len(files) > limits.files:
        raise Problem(f"There are {len(files):,} files, and the limit is {limits.files:,}.")
    readings = read_files(files, limits, look_again=lambda first, path: _looked_at_again(first, path, limits))
    if options.json:
        _print_json(readings)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        for reading in readings:
            _print(reading)


def _looked_at_again(first: Reading, path: Path, limits: Limits) -> Reading:
    from core.readers.media.second_look import second_look

    try:
        return second_look(first, path.resolve(), limits, _speech_model)
    except Problem as problem:
        return refusal(first, str(problem))


def _speech_model() -> Path:
    from core.speech.model import fetched

    return fetched(lambda percent: print(f"Downloading the speech model: {percent}%", end="\r", file=sys.stderr))


def _limits() -> Limits:
    from django.conf import settings

    # Loading the settings creates a site's folder, which this command should not leave behind.
    with tempfile.TemporaryDirectory(prefix="handover-") as home:
        os.environ["HANDOVER_HOME"] = home
        return Limits.from_settings(settings)


def _print_json(readings: Iterable[Reading]) -> None:
    """One file at a time, so that a large folder is never held in memory."""
    sys.stdout.write("[")
    for index, reading in enumerate(readings):
        result = reading.model_dump(mode="json", include={"format", "status", "notes", "title", "author", "dated"})
        passages = [{"locator": each.locator, "kind": each.kind, "text": each.text} for each in passages_of(reading)]
        print("," if index else "")
        sys.stdout.write(json.dumps({"file": reading.name, **result, "passages": passages}))
    print("\n]")


def _print(reading: Reading) -> None:
    print(f"{reading.name}: {_STATUSES[reading.status]}")
    for note in reading.notes:
        print(f"  ! {note}")
    for passage in passages_of(reading):
        print(f"  {passage.locator}\n{textwrap.indent(passage.text, '    ')}")
    print()
