"""`handover manage`: Django's own commands, where there is no checkout and so no manage.py."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs=argparse.REMAINDER, help="such as: check --deploy")


def run(options: argparse.Namespace) -> None:
    from django.core.management import execute_from_command_line

    execute_from_command_line(["handover manage", *options.words])
