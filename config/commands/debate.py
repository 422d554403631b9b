"""`handover orchestrate-debate` and `handover orchestrate_v3`, which differ only in their default rounds."""

import argparse
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from config.commands.scratch import add_paths, progress, scratch_site
from core.errors import Problem

if TYPE_CHECKING:
    from core.access import Member
    from core.models import Document
    from debate.models import Debate

DEFAULT_ROUNDS = {"orchestrate-debate": 0, "orchestrate_v3": 2}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    asked = parser.add_mutually_exclusive_group(required=True)
    asked.add_argument("--question-doc", type=Path, metavar="FILE", help="draw the questions from this document")
    asked.add_argument("--question", action="append", metavar="TEXT", help="a question of your own; may be repeated")
    parser.add_argument(
        "--answer-doc", type=Path, nargs="+", action="extend", required=True, metavar="PATH",
        help="a document that answers, or a folder or zip of them",
    )  # fmt: skip
    parser.add_argument("--output", type=Path, required=True, metavar="FILE", help="the Markdown file to write")
    parser.add_argument("--num-questions", type=int, default=5, metavar="N", help="how many to draw (default 5)")
    parser.add_argument("--rounds", type=int, metavar="N", help="0 to 10 (default 0, or 2 for orchestrate_v3)")
    parser.add_argument("--transcript", action="store_true", help="put all that was said in the output file")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(options: argparse.Namespace) -> None:
    _check_output(options)
    with scratch_site():
        from core.models import Workspace
        from core.search import indexing
        from core.workspaces.services import workspace_create
        from debate.markdown import as_markdown
        from debate.running import conduct
        from debate.services import debate_start

        indexing.switch_off()
        member = workspace_create(user=None, name="Debate", kind=Workspace.Kind.DEBATE)
        debate = debate_start(member=member, debate=_set_up(member, options))
        say = progress if options.json else print
        for speaker, message in conduct(debate):
            say(("\n" if message.kind == "question" else "") + _printable(f"{speaker}: {message}"))
            if message.verdict:
                _write(options.output, as_markdown(member, debate, transcript=options.transcript))
        progress(f"\nSaved in {options.output}")
        if options.json:
            print(json.dumps(_as_json(debate), ensure_ascii=False, indent=2))


def _check_output(options: argparse.Namespace) -> None:
    """Before any work is done or paid for."""
    output: Path = options.output
    if output.is_dir() or not output.parent.is_dir() or not os.access(output.parent, os.W_OK):
        raise Problem(f"{output} cannot be written. Give a file's name, in a folder that exists.")
    if output.resolve() in {path.resolve() for path in (*options.answer_doc, options.question_doc) if path}:
        raise Problem(f"{output} is one of the documents, and would be overwritten. Give the output another name.")


def _set_up(member: "Member", options: argparse.Namespace) -> "Debate":
    from debate.services import SetUp, debate_set_up

    documents = _read(member, options.answer_doc)
    question_document = None
    if path := options.question_doc:
        # Under a folder of its own, in case an answer document has the same name.
        question_document, *others = _read(member, [path], folder="questions")
        if others:
            raise Problem(f"{path} holds several files. Give one document to draw the questions from.")
    setup = SetUp(
        documents=documents,
        questions=options.question or (),
        question_document=question_document,
        question_count=options.num_questions,
        rounds=DEFAULT_ROUNDS[options.command] if options.rounds is None else options.rounds,
    )
    return debate_set_up(member=member, setup=setup)


def _read(member: "Member", paths: list[Path], folder: str = "") -> "list[Document]":
    """The documents that have text."""
    from core.documents.intake import document_add, read_document

    everything = member.workspace.documents.order_by("pk")
    known = list(everything.values_list("pk", flat=True))
    if folder and paths[0].is_file():
        document_add(member=member, path=f"{folder}/{paths[0].name}", data=paths[0].read_bytes())
    else:
        add_paths(member, paths)
    while waiting := everything.filter(stage="waiting").first():
        read_document.run(waiting.pk)
    documents = list(everything.exclude(pk__in=known))
    for document in (document for document in documents if document.notes):
        progress(_printable(f"{document.name}: {' '.join(document.notes)}"))
    if readable := [document for document in documents if (document.copy_of or document).passage_count]:
        return readable
    raise Problem(f"There is no text to read in {', '.join(map(str, paths))}.")


def _printable(text: str) -> str:
    """A file's words must not be able to steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _write(output: Path, text: str) -> None:
    """Whole or not at all, so that an interrupted debate leaves its finished answers."""
    if output.exists() and not output.is_file():
        output.write_text(text, encoding="utf-8")
        return
    draft = output.with_name(f".{output.name}.{os.getpid()}")
    draft.write_text(text, encoding="utf-8")
    draft.replace(output)


def _as_json(debate: "Debate") -> list[dict[str, Any]]:
    from core.evidence import public
    from debate.results import results_of, speakers_of, transcript_of

    return [
        {
            "question": result.question,
            "final_answer": result.verdict.final_answer,
            "answers": [
                answer.model_dump(include={"text", "standing", "about", "reason"})
                | {"documents": [speaker.name for speaker in speakers], "citations": public(answer.citations)}
                for answer, speakers in result.answers
            ],
            "unclear": public(result.unclear),
            "engine": debate.workspace.engine,
        }
        for result in results_of(transcript_of(debate), speakers_of(debate.seats.all()))
        if result.verdict
    ]
