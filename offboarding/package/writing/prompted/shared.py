"""What the package's prompts have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from core.evidence import distinct
from core.evidence.trust import Label, weakest
from core.llm import Cited, Item, Material, checked
from core.models import Passage
from offboarding.analysis.replies import evidence_for
from offboarding.package.content import Entry, Severity
from offboarding.package.sources import Sources

READER = """\
You are helping to write a handover package. Somebody is leaving their job, and its reader is their successor: \
capable, new to this team, and expected to do the work on Monday with nobody to ask. Colleagues will check the package \
first, and every statement is shown with its source, so one that is plain and true is worth more than one that is \
polished."""

SEVERITY = "If this were overlooked: high costs money, trust or a deadline; medium costs a day; low is a nuisance."
STAKES: dict[Severity, float] = {"high": 0.85, "medium": 0.65, "low": 0.4}


class Drawn(BaseModel):
    text: str = Field(description="One or two plain sentences.")
    entries: list[str] = Field(description="The ids of the entries that it rests on, the most telling first.")
    evidence: list[Cited] = Field(description="Quotes from files that it rests on, where no entry says it.")
    inferred: bool = Field(description="False only if it says no more than those do. Advice is inferred.")


@dataclass(frozen=True)
class Basis:
    """What one call was shown, and so what its sentences may rest on."""

    sources: Sources
    entries: Sequence[Entry]
    passages: Sequence[Passage] = ()

    def material(self, title: str, entries: Iterable[Entry] | None = None) -> Material:
        return Material(title, [_item(entry) for entry in (self.entries if entries is None else entries)])

    def named(self, ids: Iterable[str]) -> list[Entry]:
        by_key = {entry.key: entry for entry in self.entries}
        return [by_key[name] for name in dict.fromkeys(name.strip().lower() for name in ids) if name in by_key]

    def entry(self, drawn: Drawn, **place: Any) -> Entry:
        """A faithful summary has the label of its sources. It has no speaker, so it is never put in quotation marks."""
        basis, quotes = self.named(drawn.entries), evidence_for(drawn.evidence, self.passages)
        evidence = distinct([*(item for entry in basis[:3] for item in entry.evidence[:1]), *quotes])
        unsupported = not (basis or quotes) or not all(checked([each], self.passages) for each in drawn.evidence)
        label = weakest([*(entry.label for entry in basis), *[Label.FILE_SAYS] * bool(quotes)])
        is_faithful = not (drawn.inferred or unsupported) and bool(evidence) and label != Label.UNKNOWN
        # Any answer that the model saw may have coloured any of its sentences.
        heard = {passage for entry in self.entries for passage in entry.passage_ids if passage in self.sources.words}
        return Entry(
            **place
            | {"rests_on": sorted({*heard, *place.get("rests_on", []), *(p for e in basis for p in e.passage_ids)})},
            text=drawn.text.strip(),
            label=label if is_faithful else Label.ASSUMED,
            evidence=evidence,
            unsupported=unsupported,
            paraphrased=True,
        )


def narrative_material(sources: Sources) -> list[Material]:
    return [
        Material.of_text("What was made of the files, before anybody was asked", sources.narrative.as_text()),
        Material.of_passages("The passages behind that", sources.quoted_in_the_narrative),
    ]


def said_in(entries: Iterable[Entry]) -> list[Entry]:
    """Those that say something themselves, or say what is not known."""
    return [entry for entry in entries if entry.wording and not entry.is_derived and (entry.category or not entry.see)]


def _item(entry: Entry) -> Item:
    about = {
        "under": entry.topic or entry.part.heading,
        "field": entry.field,
        "heading": entry.title,
        "trust": Label(entry.label).label,
        "said_by": entry.edited_by or entry.speaker,
    }
    return Item(entry.wording, entry.key, about)
