"""The summary in the leaver's own words: what was said on one topic, with one label, stands together."""

from core.evidence.trust import Label
from core.models import Workspace
from offboarding.interview.items import evidence_of
from offboarding.interview.models import DecisionItem, Theme
from offboarding.interview.summary.types import Point


def write(workspace: Workspace, items: list[DecisionItem]) -> list[tuple[Theme, Point]]:
    groups: dict[tuple[str, str, str], list[DecisionItem]] = {}
    answered = {item.topic for item in items if item.evidence}
    for item in (item for item in items if item.evidence or item.topic not in answered):
        groups.setdefault((item.theme, item.topic, item.label), []).append(item)
    return [
        (
            Theme(theme),
            Point(topic=topic.rstrip(".?"), text=_text(group), label=Label(label), evidence=evidence_of(group)),
        )
        for (theme, topic, label), group in groups.items()
    ]


def _text(items: list[DecisionItem]) -> str:
    return " ".join(dict.fromkeys(item.value if item.evidence else item.reason for item in items))
