"""`handover scan`: everything before the interview."""

import argparse
import json
import textwrap
from datetime import date
from typing import TYPE_CHECKING, Any

from config.commands.scratch import add_paths, finish_jobs, progress, scratch_site
from core.errors import Problem

if TYPE_CHECKING:
    from core.access import Member


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, folder or zip")
    parser.add_argument(
        "--all", action="store_true", help="also list the findings, and the questions that are not open"
    )
    parser.add_argument("--json", action="store_true", help="print everything as JSON")


def run(options: argparse.Namespace) -> None:
    with scratch_site():
        from core.engines import calls_a_model
        from core.language.composing import counted
        from core.search import indexing
        from offboarding.analysis.export import analysis_as_data
        from offboarding.handovers.services import handover_create

        member = handover_create(user=None, leaver_name="The leaver", role_title="Scan", last_day=date.today())
        if not calls_a_model(member.workspace.engine):
            indexing.switch_off()
        progress(f"Analysing {counted(len(add_paths(member, options.paths)), 'file')}.")
        _finish(member)
        data = analysis_as_data(member.workspace)
    if options.json:
        print(json.dumps(data, indent=2, ensure_ascii=False))
    else:
        _print(data, everything=options.all)


def _finish(member: "Member") -> None:
    """A file whose analysis fails is reported and left out, as long as some other file's did not."""
    from offboarding.analysis.models import FileAnalysis
    from offboarding.analysis.progress import progress_of

    try:
        finish_jobs(member)
    except Problem:
        analyses = FileAnalysis.objects.filter(document__workspace=member.workspace)
        if not (progress_of(member.workspace).is_done and analyses.filter(stage=FileAnalysis.Stage.DONE).exists()):
            raise
        for failed in analyses.filter(stage=FileAnalysis.Stage.FAILED):
            progress(f"{failed.document.path} could not be analysed. {failed.error}")


def _print(data: dict[str, Any], *, everything: bool) -> None:
    asked = [question for question in data["questions"] if question["status"] == "OPEN"]
    for key, rows in data["job"].items():
        if rows:
            print(f"{key.replace('_', ' ').capitalize()}, as the files suggest\n")
            for row in rows:
                _paragraph(row["title"] + (f" ({row['schedule']})" if row.get("schedule") else ""), "  - ")
            print()
    if everything and data["findings"]:
        print("Findings\n")
        for finding in data["findings"]:
            _paragraph(finding["summary"], "  - ")
        print()
    print("Questions for the leaver\n" if asked else "These files raise no open question.")
    for number, question in enumerate(asked, 1):
        _paragraph(f"[{question['priority']}] {question['text']}", f"{number:>3}. ")
        for item in question["evidence"][:2]:
            _paragraph(f"{item['file']}, {item['locator']}: {textwrap.shorten(item['quote'], 160)}", "     > ")
        print()
    others = [question for question in data["questions"] if question["status"] != "OPEN"]
    if not everything:
        print(f"Findings: {len(data['findings'])}. Questions answered, merged or set aside: {len(others)}. See --all.")
    elif others:
        print("Not asked\n")
        for question in others:
            _paragraph(question["text"], "  - ")
            _paragraph(f"{question['status_in_words']}. {question['reason']} {question['answer']}", "    ")


def _paragraph(text: str, opening: str) -> None:
    print(textwrap.fill(text, 110, initial_indent=opening, subsequent_indent=" " * len(opening)))
