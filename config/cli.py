"""The `handover` command. It imports a command's module only to run it, so that `--help` is instant."""

import argparse
import os
import sys
from importlib import import_module

from core.errors import Problem

# Each module in config.commands has `add_arguments(parser)` and `run(options)`.
COMMANDS = {
    "serve": ("serve", "Run the site and its workers (the default)"),
    "read": ("read", "Show what is read from files"),
    "scan": ("scan", "Audit files and list the questions that they raise"),
    "interview": ("interview", "Do a whole handover in the terminal"),
    "ask": ("ask", "Ask questions of files"),
    "orchestrate-debate": ("debate", "Let documents answer questions, then weigh their answers"),
    "orchestrate_v3": ("debate", "The same, with two rounds of debate by default"),
    "doctor": ("doctor", "Check the installation, and say how to mend it"),
    "models": ("models", "Download the local models, or install them from a folder"),
    "backup": ("backup", "Write the database and files to one archive"),
    "restore": ("restore", "Fill an empty site from a backup"),
    "reset-link": ("reset_link", "Print a link that sets a new password, or signs in where passwords are off"),
    "manage": ("manage", "Run one of Django's own commands"),
}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        _dispatch(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # Whatever was reading our output has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if (cause := _cause(error)) is None:
            raise
        sys.exit(f"handover: {cause}")


def _dispatch(arguments: list[str]) -> None:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["serve", *arguments]
    overview = argparse.ArgumentParser(prog="handover", description="Keeps what a departing employee knows.")
    choices = overview.add_subparsers(dest="command", metavar="COMMAND")
    parsers = {name: choices.add_parser(name, help=about, description=about) for name, (_, about) in COMMANDS.items()}
    name = overview.parse_args(arguments[:1]).command
    module = import_module(f"config.commands.{COMMANDS[name][0]}")
    module.add_arguments(parsers[name])
    module.run(parsers[name].parse_args(arguments[1:], argparse.Namespace(command=name)))


def _cause(error: Exception) -> str | None:
    from django.core.exceptions import ImproperlyConfigured
    from django.db import OperationalError

    if isinstance(error, Problem | ImproperlyConfigured):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    if isinstance(error, OperationalError):
        return f"The database cannot be used: {str(error).strip().splitlines()[0]}"
    return None


if __name__ == "__main__":
    main()
