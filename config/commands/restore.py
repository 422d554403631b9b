"""`handover restore`: fill an empty site from a backup, on either database."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=Path, help="an archive that `handover backup` wrote")


def run(options: argparse.Namespace) -> None:
    import django

    django.setup()
    from config.operations.backups import restore

    manifest = restore(options.source)
    print(f"Restored {manifest}, as of {manifest.made_at[:16].replace('T', ' ')} UTC. Start it with: handover serve")
