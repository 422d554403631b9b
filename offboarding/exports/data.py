"""The package as JSON."""

import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from core import evidence as proofs
from core.access import Member
from core.evidence.citations import Citation
from core.pages import address
from offboarding.package.content import SECTIONS, Part
from offboarding.package.layout import Layout
from offboarding.package.models import Revision
from offboarding.package.outline import Statement

FORMAT_VERSION = 1
SECTION_OF = {part: heading for heading, parts in SECTIONS.items() for part in parts}


def entries_of(member: Member, revision: Revision) -> list[dict[str, Any]]:
    """The knowledge entries, without the statements that only introduce or point to them."""
    layout = Layout(member, revision)
    return [_statement(layout, each) for each in layout.statements.values() if each.entry.category]


def write(layout: Layout) -> bytes:
    revision, handover = layout.revision, layout.particulars
    package = {
        "format_version": FORMAT_VERSION,
        "title": layout.title,
        "handover": {
            "role": handover.role_title,
            "leaver": handover.leaver_name,
            "last_day": handover.last_day,
            "successor_starts": handover.successor_starts,
        },
        "revision": {
            name: getattr(revision, name) for name in ("number", "state", "engine", "created_at", "published_at")
        },
        "entries": [_statement(layout, statement) for statement in layout.statements.values()],
        "flows": [flow.model_dump(include={"source", "target", "missing"}) for flow in revision.content.flows],
    }
    return as_json(package)


def as_json(value: object) -> bytes:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2).encode()


def _statement(layout: Layout, statement: Statement) -> dict[str, Any]:
    entry, context = statement.entry, statement.entry.context
    return {
        "id": entry.key,
        "section": SECTION_OF[entry.part],
        "part": entry.part,
        "topic": entry.topic,
        "title": entry.title,
        "category": entry.category or None,
        "text": entry.text,
        "label": entry.label,
        "unsupported": entry.unsupported,
        "citations": proofs.public(layout.cited(entry)),
        "context": context
        and {"text": context.text, "label": context.label, "citations": _public(statement.context_citations)},
        "duty": entry.topic if entry.row and entry.part == Part.HOW_TO else None,
        "field": entry.field or None,
        "command": entry.command or None,
        "screenshot": statement.screenshot
        and address("viewer:screenshot", layout.handover.pk, statement.screenshot.passage),
        "answer": statement.echo and statement.echo.entry.text,
        "advice": entry.advice,
        "said_by": entry.edited_by or entry.speaker,
        "confirmed_by": statement.confirmed_by,
        "see": [link.anchor.removeprefix("entry-") for link in statement.links],
        "step": statement.step or None,
        "recurs": entry.recurs and entry.recurs.as_data(),
        "due": entry.due and entry.due.isoformat(),
        "check_by": statement.check_by and statement.check_by.isoformat(),
        "flags": statement.flags,
    }


def _public(citations: list[Citation]) -> list[dict[str, str]]:
    return proofs.public(citation.evidence for citation in citations)
