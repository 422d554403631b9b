"""Where in the document a question or a decision item belongs, and what it is called there."""

from datetime import date

from core import evidence as proofs
from core.evidence import Evidence
from core.evidence.trust import Claim
from core.language.composing import clipped, file_name, punctuated, quoted
from core.language.quotes import squeeze
from core.language.sentences import sentences
from offboarding.findings import kinds
from offboarding.interview.models import Area, Category, DecisionItem, Theme
from offboarding.job.cards import Card
from offboarding.job.details import day_in
from offboarding.job.fields import CONTACT, NOTES, TRAPS
from offboarding.package.content import ELSEWHERE, OTHER_WORK, Part
from offboarding.package.sources import Sources
from offboarding.package.writing.entry_text import LEANS_BACK, heading, in_single_quotes, without_complaint
from qa.models import Origin, Question

PLACES = {  # By what a finding's kind is filed as, or else by what is needed.
    "override": (Part.OVERRIDES, Category.OVERRIDE),
    "steps": (Part.HOW_TO, Category.STEP),
    "person": (Part.PEOPLE, Category.STAKEHOLDER),
    "access": (Part.SYSTEMS, Category.STEP),
    "location": (Part.SYSTEMS, Category.STEP),
    "risk": (Part.RISKS, Category.GOTCHA),
    "slip": (Part.OVERRIDES, Category.GOTCHA),
    "agreement": (Part.DECISIONS, Category.STAKEHOLDER),
}
BY_AREA: dict[str, Part] = {
    Area.DUTIES: Part.HOW_TO,
    Area.FAILURES: Part.RISKS,
    Area.PEOPLE: Part.PEOPLE,
    Area.IN_PROGRESS: Part.OPEN_ITEMS,
    Area.ACCESS: Part.SYSTEMS,
    Area.CONSTRAINTS: Part.DECISIONS,
    Area.GOALS: Part.JOB,
}
PASSED_OVER: dict[str, Part] = {Area.DUTIES: Part.HOW_TO, Area.FAILURES: Part.HOW_TO, Area.PEOPLE: Part.PEOPLE}
BY_CATEGORY: dict[str, Part] = {
    Category.DECISION: Part.DECISIONS,
    Category.OVERRIDE: Part.OVERRIDES,
    Category.STEP: Part.HOW_TO,
    Category.GOTCHA: Part.RISKS,
    Category.STAKEHOLDER: Part.PEOPLE,
}
BY_NEED = {"risk": TRAPS, "person": CONTACT}


def kind_of(sources: Sources, question: Question) -> kinds.Kind:
    finding = sources.findings.get(question.fingerprint)
    return kinds.of(finding.kind if finding else "")


def place_of(sources: Sources, question: Question) -> tuple[Part, str]:
    if is_discovered(question) and question.need == "reason":
        return Part.SYSTEMS, Category.STAKEHOLDER
    if question.origin == Origin.MAP and question.need == "deadline":
        return Part.HOW_TO, Category.STEP
    usual = BY_AREA.get(question.need, Part.DECISIONS), Category.DECISION
    return PLACES.get(kind_of(sources, question).filed_as or question.need, usual)


def home_of(sources: Sources, question: Question, item: DecisionItem | None = None) -> tuple[Card | None, str]:
    """The row and the field that an answer belongs to. A finding's goes by what was asked for."""
    placed = sources.job.placements.get(question.pk)
    if item and item.detail:
        card, field = sources.job.cards.get(item.detail.row_id), item.detail.field
    else:
        card, field = sources.job.card_of(question), placed.field if placed else NOTES
    is_placed = field != NOTES or bool(item and item.detail and question.origin == Origin.FOLLOW_UP)
    return card, field if is_placed else BY_NEED.get(question.need, field)


def deadline_of(sources: Sources, question: Question) -> date | None:
    is_dated = kind_of(sources, question).name == kinds.COMING_CHANGE
    return day_in(question.value, sources.today) if is_dated else None


def part_of_item(item: DecisionItem) -> Part:
    if item.label == "UNKNOWN" and not item.evidence and item.area in PASSED_OVER:
        return PASSED_OVER[item.area]
    if item.label == "UNKNOWN" and item.theme == Theme.DEPENDENCIES:
        return Part.SYSTEMS
    return BY_AREA.get(item.area) or BY_CATEGORY.get(item.category, Part.DECISIONS)


def topic_of(question: Question | None, part: Part) -> str:
    """Decisions and overrides are grouped by the file that they are in."""
    if part not in (Part.DECISIONS, Part.OVERRIDES):
        return OTHER_WORK if part == Part.HOW_TO else ""
    files = [item["file"] for item in question.evidence if not item.get("spoken")] if question else []
    return file_name(files[0]) if files else ELSEWHERE


def title_of(question: Question) -> str:
    if question.origin == Origin.PERSON or not question.subject:
        return question.text
    named, cut_short, _ = question.subject.partition(" “…")
    if cut_short and question.evidence:  # The middle of a sentence makes a poor heading.
        return f"{named} in {file_name(question.evidence[0]['file'])}"
    return heading(question.subject)


def is_from_a_sentence(sources: Sources, question: Question) -> bool:
    finding = sources.findings.get(question.fingerprint)
    return bool(finding and kinds.of(finding.kind).is_inferred and not finding.subject.startswith("The note"))


def is_discovered(question: Question) -> bool:
    """Whether it asks about something that the leaver mentioned and no file does."""
    return question.key.startswith("discovered")


def context_of(sources: Sources, question: Question, *, answered: bool) -> Claim | None:
    """What raised the question."""
    evidence = proofs.load(question.evidence[:3])
    if not evidence or question.origin in (Origin.PERSON, Origin.MAP) or not sources.stands(evidence):
        return None
    if question.need == "conflict" and len(evidence) > 1:
        return Claim.stated(" ".join(source_says(sources, side) for side in evidence[:2]), evidence[:2])
    if evidence[0].spoken:
        return None
    if is_from_a_sentence(sources, question) or not question.context:
        whole = _with_antecedent(sources, evidence[0])
        return Claim.stated(source_says(sources, whole), [whole])
    text = without_complaint(question.context) if answered else question.context
    is_observed = question.fingerprint in sources.findings
    return (Claim.stated if is_observed else Claim.inferred)(in_single_quotes(text), evidence)


def _with_antecedent(sources: Sources, evidence: Evidence) -> Evidence:
    """A sentence that opens with “that” or “it” needs the one before."""
    passage = next((passage for passage in sources.prose if passage.pk == evidence.passage), None)
    if not passage or not evidence.start or not LEANS_BACK.match(evidence.quote):
        return evidence
    before = sentences(squeeze(passage.text)[: evidence.start])[-1:]
    return proofs.cite(passage, " ".join([*before, evidence.quote]), evidence.locator) or evidence


def source_says(sources: Sources, evidence: Evidence) -> str:
    """Quotation marks are for a person's own words."""
    if evidence.spoken:
        return f"{sources.words[evidence.passage].author} said {quoted(evidence.quote, most=360)}."
    return f"In {file_name(evidence.file)}: {punctuated(clipped(evidence.quote, most=360))}"
