"""One zip that can be read with no server: the package, its sources, and what each stage produced."""

import shutil
from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import Q

from core.access import Member, may_download, visible_documents, visible_passages
from core.documents.storage import open_original
from core.evidence import public
from core.evidence.sight import Sight
from core.evidence.trust import Claim, Label
from core.models import Document, State
from offboarding.analysis.models import Analysis
from offboarding.analysis.results import narrative_of
from offboarding.exports import html
from offboarding.exports.data import as_json
from offboarding.exports.markdown import plain
from offboarding.handovers.models import Handover
from offboarding.interview.models import Summary, Theme
from offboarding.package.layout import Layout
from qa.ledger.visibility import answer_to, visible_questions

READ_ME = """\
Open package.html in any browser. Its citations lead to the quotes at its end, and from there to the files.

package.*   The package as a web page, PDF, Word, Markdown and JSON, and its calendar (.ics).
sources/    The files that it was written from. One that may hold a password is given as masked text,
            and a recording as its transcript.
            Where it cites a version that has since been replaced, that version is in sources/earlier/.
stages/     What each stage produced. The interview's record is included only for the team.
"""


def write(layout: Layout, documents: dict[str, bytes]) -> bytes:
    member = layout.member
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED, compresslevel=3) as archive:
        archive.writestr("README.txt", READ_ME)
        addresses = _add_sources(archive, layout)
        documents = documents | {"package.html": html.write(layout, addresses)}
        for name, content in [*documents.items(), *_stages(member, layout.handover)]:
            archive.writestr(name, content)
    return saved.getvalue()


def _add_sources(archive: ZipFile, layout: Layout) -> dict[int, str]:
    """The address of each citation's file."""
    member, addresses, taken = layout.member, {}, set()
    cited = member.workspace.passages.filter(pk__in=[citation.evidence.passage for citation in layout.sources])
    documents_of = dict(cited.exclude(document=None).values_list("pk", "document"))
    wanted = visible_documents(member, superseded=True).filter(Q(state=State.CURRENT) | Q(pk__in=documents_of.values()))
    for document in wanted.select_related("copy_of").prefetch_related("contents"):
        if document.contents.all() and document.name.lower().endswith(".zip"):
            continue
        is_original = may_download(member, document) and (document.copy_of or document).kind != "recording"
        folder = "sources" if document.state == State.CURRENT else f"sources/earlier/version {document.version}"
        name = f"{folder}/{_path_of(document)}{'' if is_original else '.txt'}"
        name = f"sources/{document.pk}/{PurePosixPath(name).name}" if name.casefold() in taken else name
        taken.add(name.casefold())
        addresses[document.pk] = quote(name)
        if is_original:
            with open_original(document) as original, archive.open(name, "w", force_zip64=True) as copy:
                shutil.copyfileobj(original, copy)
        else:
            passages = (
                visible_passages(member, superseded=True)
                .filter(document=document.copy_of or document)
                .order_by("ordinal")
            )
            masked = [f"[{at}]\n{text}" for at, text in passages.values_list("locator", "text")]
            archive.writestr(name, "\n\n".join([*(document.copy_of or document).notes, *masked]))
    return {each.number: addresses.get(documents_of.get(each.evidence.passage, 0), "") for each in layout.sources}


def _path_of(document: Document) -> str:
    """An attachment's path runs through its message, and a folder cannot have the name of a file beside it."""
    *folders, name = (part for part in PurePosixPath(document.path).parts if part.strip("./"))
    if document.container_id:
        folders = [f"{folder} contents" if "." in folder else folder for folder in folders]
    return "/".join([*folders, name])


def _stages(member: Member, handover: Handover) -> Iterator[tuple[str, bytes]]:
    sight = Sight(member)
    analysis = Analysis.objects.filter(workspace=member.workspace).first()
    yield "stages/corpus.txt", (analysis.corpus if analysis else "").encode()
    yield (
        "stages/global-summary.md",
        _claims("The job as the files show it", narrative_of(member.workspace).sections, sight),
    )
    yield "stages/backlog.json", as_json(list(_backlog(member, sight)))
    if not member.is_team:
        return
    yield "stages/transcript.md", _transcript(handover, sight)
    yield "stages/facts.json", as_json(list(_facts(handover, sight)))
    summary = Summary.objects.filter(handover=handover).first()
    themes = summary.themes if summary else {}
    by_theme = [(theme.label, list(map(Claim.model_validate, themes[theme]))) for theme in Theme if themes.get(theme)]
    yield "stages/summary.md", _claims("The interview by topic", by_theme, sight)


def _claims(title: str, sections: list[tuple[str, list[Any]]], sight: Sight) -> bytes:
    lines = [f"# {title}"]
    for heading, claims in sections:
        lines += ["", f"## {heading}", ""]
        for claim in (claim for claim in claims if sight.sees(claim.evidence)):
            places = [f"{item.file}, {item.locator}" for item in sight.evidence(claim.evidence)]
            lines.append(f"- {plain(claim.text)} *({plain('; '.join([Label(claim.label).label, *places]))})*")
    return "\n".join([*lines, ""]).encode()


def _backlog(member: Member, sight: Sight) -> Iterator[dict[str, Any]]:
    for question in visible_questions(member).order_by("priority", "pk"):
        answer = answer_to(question, sight)
        yield {
            "id": question.key,
            **{name: getattr(question, name) for name in ("text", "origin", "priority", "status")},
            "evidence": public(sight.evidence(question.evidence)),
            "answer": answer.text,
            "answer_evidence": public(sight.evidence(answer.evidence)),
        }


def _transcript(handover: Handover, sight: Sight) -> bytes:
    lines = [f"# Interview with {plain(handover.leaver_name)}"]
    for turn in handover.turns.exclude(mode="checkpoint").exclude(response="").select_related("passage"):
        if sight.sees(turn.evidence):
            is_withdrawn = turn.withdrawn or (turn.passage and turn.passage.state == "withdrawn")
            reply = "Withdrawn" if is_withdrawn else turn.get_response_display()
            place = f" ({plain(turn.passage.locator)})" if turn.passage else ""
            lines += [
                f"**{plain(turn.text)}**{place}",
                plain(turn.answer) if turn.answer and not is_withdrawn else f"*{reply}*",
            ]
    return "\n\n".join(lines).encode() + b"\n"


def _facts(handover: Handover, sight: Sight) -> Iterator[dict[str, Any]]:
    for item in handover.items.filter(withdrawn=False):
        if sight.sees(item.evidence):
            fields = ("topic", "key", "value", "label", "confidence", "lock", "category", "reason")
            yield {name: getattr(item, name) for name in fields} | {"evidence": public(sight.evidence(item.evidence))}
