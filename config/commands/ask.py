"""`handover ask`: questions put to a set of files."""

import argparse
import json
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

from config.commands.scratch import add_paths, finish_jobs, progress, scratch_site
from core.errors import Problem

if TYPE_CHECKING:
    from core.access import Member

WIDTH = 110


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, folder or zip")
    asked = parser.add_mutually_exclusive_group(required=True)
    asked.add_argument("--question", metavar="TEXT", help="one question")
    asked.add_argument("--questions", metavar="FILE", type=Path, help="a text file with one question on each line")
    parser.add_argument("--json", action="store_true", help="print the answers as JSON")


def run(options: argparse.Namespace) -> None:
    questions = _lines(options.questions) if options.questions else [options.question]
    replies = []
    with scratch_site():
        from core.models import Workspace
        from core.workspaces.services import workspace_create
        from qa.ask.answering import clean_question

        questions = [clean_question(question) for question in questions]
        member = workspace_create(user=None, name="Ask", kind=Workspace.Kind.COLLECTION)
        progress("Reading the files.")
        add_paths(member, options.paths)
        finish_jobs(member)
        if not member.workspace.passages.exists():
            raise Problem("No text could be read from those files, so there is nothing to ask.")
        for question in questions:
            replies.append(_reply(member, question))
            if not options.json:
                _print(replies[-1])
    if options.json:
        print(json.dumps(replies, indent=2, ensure_ascii=False))


def _lines(path: Path) -> list[str]:
    from core.readers.decoding import decode

    if not (lines := [line.strip() for line in decode(path.read_bytes()).split("\n") if line.strip()]):
        raise Problem(f"{path} holds no questions.")
    return lines


def _reply(member: "Member", question: str) -> dict[str, Any]:
    from core.evidence import public
    from qa.ask.answering import answer_question

    answer = answer_question(member, question)
    return {
        "question": question,
        "outcome": answer.outcome.value,
        "answer": answer.text,
        "calculation": answer.calculation,
        "label": answer.label.value,
        "engine": answer.engine,
        "citations": public(answer.evidence),
    }


def _print(reply: dict[str, Any]) -> None:
    print(textwrap.fill(reply["question"], WIDTH))
    for line in (*reply["answer"].splitlines(), *reply["calculation"].splitlines()):
        print(textwrap.fill(line, WIDTH, initial_indent="  ", subsequent_indent="  "))
    for number, citation in enumerate(reply["citations"], 1):
        mark = "Nearest:" if reply["outcome"] == "not_recorded" else f"[{number}]"
        print(f"  {mark} {citation['file']}, {citation['locator']}")
    print(flush=True)
