"""`handover doctor`: check the installation, and say how to mend it."""

import argparse
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """It has none: it looks at the site that the environment describes."""


def run(options: argparse.Namespace) -> None:
    import django

    django.setup()
    from config.operations.doctor import FAULT, examine

    faults = 0
    for name, verdict in examine():
        print(f"{verdict.level:<8} {name:<9} {verdict.finding}", flush=True)
        if verdict.remedy:
            print(f"{'':<18} {verdict.remedy}")
        faults += verdict.level == FAULT
    if faults:
        sys.exit(1)
