"""The summary by a model. Each point takes the weakest label of the facts that it rests on."""

from pydantic import BaseModel, Field

from core.evidence.trust import Label, weakest
from core.llm import Item, Material, Prompt, complete_all, in_parts
from core.models import Workspace
from offboarding.handovers.briefing import briefing
from offboarding.interview.items import evidence_of
from offboarding.interview.models import DecisionItem, Theme
from offboarding.interview.summary import local
from offboarding.interview.summary.types import Point

INSTRUCTIONS = """\
You summarise an interview with someone who is leaving their job. The leaver will check it, and their manager will read
it in two minutes. You are given the facts that were noted, each with its topic and how far it can be trusted.

Group by subject, never by the order in which things were said. A good point is one or two plain sentences that name
their subject and keep every figure and name: "Prices carry an 8% uplift for breakage, set in 2022 and not reviewed
since." A poor point reports the conversation ("They discussed pricing") or smooths a doubt away. Never put a sure fact
and a doubtful one in the same point, and add nothing that the facts do not say."""


class PointReply(BaseModel):
    theme: Theme
    text: str
    facts: list[str] = Field(description="The ids of the facts that it rests on.")


class Points(BaseModel):
    points: list[PointReply]


def write(workspace: Workspace, items: list[DecisionItem]) -> list[tuple[Theme, Point]]:
    # Unknowns are listed as they are, so that no rewording can make one sound certain.
    known = {f"f{item.pk}": item for item in items if item.label != Label.UNKNOWN}
    facts = [
        Item(
            item.value,
            name,
            {"topic": item.topic, "asked": item.turn.text if item.turn else "", "trust": Label(item.label).label},
        )
        for name, item in known.items()
    ]
    prompt = Prompt(
        step="interview.summary",
        instructions=INSTRUCTIONS,
        shared=[briefing(workspace.handover)],
        own=[Material("Facts", facts)],
        task="Write the summary.",
        reply=Points,
    )
    written, covered = [], set()
    for reply in complete_all(workspace, in_parts(prompt)) if known else []:
        for point in reply.points:
            sources = [known[name] for name in point.facts if name in known]
            if sources and point.text.strip():
                covered.update(sources)
                label = weakest(item.label for item in sources)
                written.append((point.theme, Point(text=point.text, label=label, evidence=evidence_of(sources))))
    return written + local.write(workspace, [item for item in items if item not in covered])
