"""`handover backup`: the database and the files in one archive, while the site runs."""

import argparse
import sys
from datetime import UTC, datetime
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", type=Path, help="the archive to write, or a folder to put a dated one in")


def run(options: argparse.Namespace) -> None:
    import django

    django.setup()
    from config.operations.backups import back_up

    target = options.target
    if target.is_dir():
        target /= f"handover-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.zip"
    manifest = back_up(target)
    print(f"Backed up {manifest} to {target}")
    if manifest.missing_files:
        sys.exit(
            f"handover: The backup lacks {manifest.missing_files:,} of the uploaded files, since the file store does "
            "not have them. Check that HANDOVER_FILES is set as the site has it."
        )
