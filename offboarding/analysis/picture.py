"""The picture of the job: which file feeds which, with the missing ones marked."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.urls import reverse

from core.language.composing import file_name
from core.models import Document, State, Workspace
from offboarding.analysis.layout import grid_places
from offboarding.analysis.results import analysis_of
from offboarding.analysis.types import kind_in_words
from offboarding.findings.file_names import EXTENSIONS, extension
from offboarding.findings.types import Flow

WIDTH, HEIGHT, ACROSS, DOWN, MARGIN = 204, 50, 260, 64, 4
MOST_BOXES = 60
LONGEST_LABEL = 27


@dataclass(frozen=True)
class Box:
    name: str
    x: int
    y: int
    sort: str  # "present", "missing" or "outside"
    caption: str
    url: str = ""

    @property
    def label(self) -> str:
        name = file_name(self.name)
        return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 11]}…{name[-10:]}"


def flow_picture(workspace: Workspace, *, linked: bool = True) -> str:
    """An SVG that needs no style sheet, or "" where no file feeds another. `linked` boxes open their file's page."""
    analysis = analysis_of(workspace)
    flows = analysis.file_flows if analysis else []
    places = grid_places([(flow.source, flow.target) for flow in flows], MOST_BOXES)
    if not places:
        return ""
    documents = {each.path: each for each in workspace.documents.filter(state=State.CURRENT, path__in=places)}
    missing = {name for flow in flows for name in flow.missing}
    boxes = {
        name: _box(name, place, documents.get(name), missing=name in missing, linked=linked)
        for name, place in places.items()
    }
    drawn = [flow for flow in flows if flow.source in boxes and flow.target in boxes]
    left_out = len({end for flow in flows for end in (flow.source, flow.target)}) - len(boxes)
    context = {
        "boxes": boxes.values(),
        "arrows": [{"flow": flow, "path": _curve(boxes[flow.source], boxes[flow.target])} for flow in drawn],
        "description": " ".join(map(_in_words, drawn)),
        "left_out": left_out,
        "box": {"width": WIDTH, "height": HEIGHT},
        "width": max(box.x for box in boxes.values()) + WIDTH + MARGIN,
        "height": max(box.y for box in boxes.values()) + HEIGHT + MARGIN + 28 * bool(left_out),
    }
    return render_to_string("pipeline/picture.html", context)


def _box(name: str, place: tuple[int, float], document: Document | None, *, missing: bool, linked: bool) -> Box:
    x, y = MARGIN + place[0] * ACROSS, MARGIN + round(place[1] * DOWN)
    if document:
        url = reverse("pipeline:file", args=[document.workspace_id, document.pk]) if linked else ""
        return Box(name, x, y, "present", kind_in_words(document.kind).capitalize(), url)
    if missing:
        return Box(name, x, y, "missing", "Missing: not handed over")
    return Box(name, x, y, "outside", "Output" if extension(name)[1:] in EXTENSIONS else "Database table")


def _curve(source: Box, target: Box) -> str:
    x1, y1, x2, y2 = source.x + WIDTH, source.y + HEIGHT // 2, target.x - 2, target.y + HEIGHT // 2
    if target.x <= source.x:  # Back round a circle, below the line that came forward.
        x1, y1, x2, y2 = source.x, y1 + 14, target.x + WIDTH + 2, y2 + 14
    middle = (x1 + x2) // 2
    return f"M{x1} {y1}C{middle} {y1} {middle} {y2} {x2} {y2}"


def _in_words(flow: Flow) -> str:
    source = file_name(flow.source) + ", which is missing," * (flow.source in flow.missing)
    return f"{source} {'seems to feed' if flow.inferred else 'feeds'} {file_name(flow.target)}."
