"""What people wrote straight onto the job map. What they said in the interview comes with its question."""

from collections.abc import Iterator

from core import evidence as proofs
from core.evidence.trust import Label
from core.models import Passage
from offboarding.interview.models import Category
from offboarding.job.models import Detail
from offboarding.package.content import RECURRING, Entry, Part
from offboarding.package.sources import Sources
from offboarding.package.writing.entry_text import sentence
from offboarding.package.writing.placing import BY_KIND


def map_entries(sources: Sources) -> Iterator[Entry]:
    for card in sources.job.cards.values():
        row = card.row
        said = {"part": BY_KIND[row.kind], "label": Label.USER_SAID, "category": Category.STEP}
        named = [each for each in proofs.load(row.evidence[:1]) if each.spoken]
        if named and sources.words[named[0].passage].origin == Passage.Origin.MAP:
            yield Entry.model_validate(said | {"key": f"row-{row.pk}", "text": sentence(row.title), "evidence": named})
        for field, details in card.filled:
            for detail in (each for each in details if each.source == Detail.Source.MAP):
                entry = {"key": f"detail-{detail.pk}", "title": f"{row.title}: {field.label.lower()}"}
                entry |= {"text": f"{detail.text} {detail.command}".strip(), "evidence": detail.evidence}
                when = {"part": Part.CALENDAR, "topic": RECURRING, "recurs": detail.recurs} if detail.rule else {}
                yield Entry.model_validate(said | entry | when)
