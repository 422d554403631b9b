"""The job map as a model drafts it, from the files themselves and its own reports on them."""

from collections import Counter
from typing import Literal, Protocol

from pydantic import BaseModel, Field

from core.evidence import Evidence
from core.language.quotes import squeeze, unsqueezed
from core.language.timing import schedule_in
from core.llm import Cited, Item, Material, Prompt, checked, complete_quoting, in_parts
from core.llm.prompt import prompt_allowance
from core.models import Passage, State
from offboarding.analysis.cross_file.interface import Corpus
from offboarding.analysis.deep_dive.material import item_of
from offboarding.analysis.models import CONSULTED
from offboarding.analysis.replies import evidence_for
from offboarding.analysis.types import Narrative
from offboarding.handovers.briefing import briefing
from offboarding.job.drafting.choosing import MOST
from offboarding.job.drafting.sketches import Note, Sketch
from offboarding.job.fields import FIELDS, FIELDS_IN_WORDS, SCHEDULE
from offboarding.job.models import Kind

MOST_TOKENS = 45_000  # Of documents. Those nearest the top of the folder go first.
TOKENS_OF_ONE_FILE = 7000
PROSE = ("text", "document", "pdf", "mail", "slides", "picture", "recording", "transcript")

INSTRUCTIONS = f"""\
Someone is leaving their job. Draft the map of it from their files. They will go through your draft in three \
minutes, keeping, dropping and renaming, and it then becomes the runbooks that their successor works from on \
Monday.

- duty: a piece of work that this person does and that somebody would miss, named as they would say it, starting \
with a verb: "Update the quarterly collections". Never a document's heading, a topic or a script's name. Setting a \
computer up is one duty, and goes last. Put the most important first. At most {MOST[Kind.DUTY]}, and usually five \
to eight.
- person: somebody, or a team, whom the successor will need. Not the leaver.
- access: an account, portal, bucket, key, mailbox or scheduled job that must be handed over. Never a secret \
itself.
- open_item: unfinished work, a promise, or a one-off date that is still to come.

Fill the fields that the files support, and leave the rest out: each empty one becomes a question to the leaver. \
Give a duty's steps in order, one action to a detail, as instructions that a newcomer can follow, with exact names \
of files, sheets and settings. Where a step is a command, copy it. Where the files skip a step, do not invent it. \
Write a schedule plainly, as "every Monday", "the 5th of each month" or "each April", or else say what sets the \
duty off. Each detail in inputs, files, systems, people and outputs is one name.

The fields are these.
{FIELDS_IN_WORDS}"""


class DetailReply(BaseModel):
    field: str = Field(json_schema_extra={"enum": [*sorted({f.name for each in FIELDS.values() for f in each})]})
    text: str
    command: list[Cited] = Field(description="For a step that is typed: the command, copied exactly. Otherwise none.")
    inferred: bool = Field(description="True if this is your reading of the evidence, not what it says outright.")
    evidence: list[Cited] = Field(description="The one or two quotes that show it best.")


class RowReply(BaseModel):
    kind: Literal["duty", "person", "access", "open_item"]
    title: str
    evidence: list[Cited] = Field(description="One or two quotes that show that it is part of the job.")
    details: list[DetailReply]


class MapReply(BaseModel):
    rows: list[RowReply]


class Drafter(Protocol):
    def __call__(self, corpus: Corpus, narrative: Narrative, sketched: list[Sketch]) -> list[Sketch]:
        """`sketched` is what a program made of headings, lists and scripts."""


def as_sketched(corpus: Corpus, narrative: Narrative, sketched: list[Sketch]) -> list[Sketch]:
    return sketched


def drafted(corpus: Corpus, narrative: Narrative, sketched: list[Sketch]) -> list[Sketch]:
    if not corpus.files:
        return []
    passages = _passages(corpus, sketched)
    reports = [Item(file.report.as_text(), about={"report_on": file.audit.name}) for file in corpus.files]
    prompt = Prompt(
        step="job_map",
        instructions=INSTRUCTIONS,
        shared=[briefing(corpus.workspace.handover)],
        own=[
            Material("The documents, and the lines of other files that matter", _by_file(passages)),
            Material("Your reports on each file, which are not for citing", reports),
            Material.of_text("Your narrative of the job", narrative.as_text()),
        ],
        task="Draft the job map.",
        reply=MapReply,
    )
    rows = (row for reply in complete_quoting(corpus.workspace, in_parts(prompt), passages) for row in reply.rows)
    sketches: dict[str, Sketch] = {}
    for sketch in filter(None, (_sketch(row, passages) for row in rows)):
        if (first := sketches.setdefault(sketch.fingerprint, sketch)) is not sketch:  # From another part.
            first.notes += [note for note in sketch.notes if note not in first.notes]
    return [each for kind, most in MOST.items() for each in [s for s in sketches.values() if s.kind == kind][:most]]


def _passages(corpus: Corpus, sketched: list[Sketch]) -> list[Passage]:
    """Documents whole as far as there is room, and whatever the reports and the program's sketches quote."""
    quoted = {item.passage for file in corpus.files for each in file.report.statements() for item in each.evidence[:1]}
    quotes = (quote for sketch in sketched for quote in (*sketch.evidence[:1], *(note.quote for note in sketch.notes)))
    quoted |= {item.passage for item in corpus.anchors.evidence(quotes)}
    current = corpus.workspace.passages.filter(state=State.CURRENT, document__role__in=CONSULTED).defer("embedding")
    prose = current.filter(document__kind__in=PROSE, bulk=False).select_related("document")
    room, used = min(MOST_TOKENS, prompt_allowance() // 2), Counter[str]()
    for passage in sorted(
        prose[:20_000], key=lambda p: (p.document and p.document.role, p.file.count("/"), p.file, p.ordinal)
    ):
        if used.total() < room and used[passage.file] < TOKENS_OF_ONE_FILE:
            used[passage.file] += item_of(passage).tokens
            quoted.add(passage.pk)
    return list(current.filter(pk__in=quoted).order_by("file", "ordinal"))


def _by_file(passages: list[Passage]) -> list[Item]:
    items = []
    for before, passage in zip([None, *passages], passages, strict=False):
        opens_a_file = not before or before.file != passage.file
        items.append(Item(passage.text, f"p{passage.pk}", {"file": passage.file * opens_a_file}))
    return items


def _sketch(row: RowReply, passages: list[Passage]) -> Sketch | None:
    """A row that rests on no real quote is a guess about nothing, and the leaver is not troubled with it."""
    quotes = evidence_for([*row.evidence, *(cited for each in row.details for cited in each.evidence)], passages)
    if not quotes or not row.title.strip():
        return None
    known = {field.name for field in FIELDS[row.kind]}
    details = [each for each in row.details if each.text.strip() or each.command]
    other = "notes" if row.kind == "duty" else FIELDS[row.kind][0].name
    notes = [_note(each, each.field if each.field in known else other, passages, quotes[0]) for each in details]
    return Sketch(kind=row.kind, title=squeeze(row.title)[:200], worth=1, evidence=list(quotes[:3]), notes=notes)


def _note(detail: DetailReply, field: str, passages: list[Passage], of_its_row: Evidence) -> Note:
    quotes = evidence_for([*detail.command, *detail.evidence], passages)
    typed = [as_typed(passage, quote) for passage, quote in checked(detail.command, passages)]
    is_stated = bool(quotes) and not detail.inferred and len(typed) == len(detail.command)
    return Note(
        field=field,
        text=detail.text.strip(),
        command="\n".join(typed or [each.quote for each in detail.command]),
        rule=schedule_in(detail.text) if field == SCHEDULE else None,
        quote=next(iter(quotes), of_its_row),
        is_inferred=not is_stated,
    )


def as_typed(passage: Passage, quote: str) -> str:
    """With its own line breaks."""
    at = squeeze(passage.text).find(quote)
    start, end = unsqueezed(passage.text, (at, at + len(quote)))
    return passage.text[start:end]
