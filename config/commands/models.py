"""`handover models`: fetch the local models ahead of time, or install them with no network."""

import argparse
import sys
from pathlib import Path

from core.errors import Problem


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="FOLDER",
        help="install with no network, from a copy of another machine's model cache or of the models' repositories",
    )
    parser.add_argument(
        "--speech", action="store_true", help="also the speech model, which otherwise waits for its first use"
    )


def run(options: argparse.Namespace) -> None:
    from core.search import model_cache
    from core.speech import model as speech

    try:
        for bundle in (model_cache.ENCODERS, *[speech.bundle()] * options.speech):
            if options.folder:
                bundle.install(options.folder)
            else:
                bundle.download(lambda percent: print(f"Downloading: {percent}%", end="\r", file=sys.stderr))
    except model_cache.EncodersUnavailableError as error:
        raise Problem(str(error)) from error
    print(f"The local models are ready in {model_cache.cache_folder()}.")
    if not model_cache.available():
        print("They are switched off, though: HANDOVER_ENCODERS says so.")
