"""`handover interview`: a whole handover in the terminal."""

import argparse
import json
from datetime import date, timedelta
from pathlib import Path

from config.commands.scratch import add_paths, finish_jobs, progress, scratch_site
from core.errors import Problem


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a file, folder or zip; none is needed")
    parser.add_argument(
        "--output",
        required=True,
        type=Path,
        metavar="F",
        help="the package: .md, .pdf, .docx, .html, .json, .ics or .zip",
    )
    parser.add_argument("--leaver", default="The leaver", metavar="NAME", help="who is leaving")
    parser.add_argument("--role", default="This job", metavar="TITLE", help="their role")
    parser.add_argument("--last-day", type=date.fromisoformat, metavar="YYYY-MM-DD", help="(default: in two weeks)")
    parser.add_argument(
        "--json", action="store_true", help="print a line of JSON for each prompt, and last the entries"
    )


def run(options: argparse.Namespace) -> None:
    output: Path = options.output
    with scratch_site():
        from config.commands.terminal import Terminal
        from offboarding.exports import EXTENSIONS, entries_of, export
        from offboarding.handovers.services import handover_create
        from offboarding.package.revisions import revision_build

        if output.suffix.lower().lstrip(".") not in EXTENSIONS:
            raise Problem(f"{output.name} must end in one of: {', '.join(f'.{name}' for name in EXTENSIONS)}.")
        if not output.parent.is_dir() or output.is_dir():
            raise Problem(f"{output} cannot be written: give a file's name in a folder that exists.")
        last_day = options.last_day or date.today() + timedelta(days=14)
        member = handover_create(
            user=None, leaver_name=options.leaver.strip() or "The leaver", role_title=options.role, last_day=last_day
        )
        transcript = output.with_name(f"{output.stem}.transcript.md")
        terminal = Terminal(member, transcript, as_json=options.json)
        if options.paths:
            progress(f"Analysing {len(add_paths(member, options.paths))} files.")
            finish_jobs(member, terminal.wants_retry)
        terminal.interview()
        progress("Writing the package.")
        finish_jobs(member, terminal.wants_retry)
        revision = revision_build(member=member)
        output.write_bytes(export(member, revision, output.suffix))
        progress(f"The package is in {output}, and the transcript in {transcript}.")
        if options.json:
            print(json.dumps({"entries": entries_of(member, revision)}, ensure_ascii=False, default=str), flush=True)
