"""Where in the document a question or a decision item belongs, and what it is called there."""

from core import evidence as proofs
from core.trust import Claim
from offboarding.findings.wording import file_name, quoted
from offboarding.interview.models import Area, Category, DecisionItem, Theme
from offboarding.package.content import Part
from offboarding.package.sources import Sources
from offboarding.package.writing.phrasing import heading, without_complaint
from offboarding.pipeline.types import INFERRED_KINDS
from qa.models import Origin, Question

BY_NEED = {
    "override": (Part.OVERRIDES, Category.OVERRIDE),
    "steps": (Part.HOW_TO, Category.STEP),
    "person": (Part.PEOPLE, Category.STAKEHOLDER),
    "access": (Part.SYSTEMS, Category.STEP),
    "location": (Part.SYSTEMS, Category.STEP),
    "risk": (Part.RISKS, Category.GOTCHA),
}
BY_KIND = {
    "short_range": (Part.OVERRIDES, Category.GOTCHA),
    "formula_special_case": (Part.OVERRIDES, Category.OVERRIDE),
    "verbal_agreement": (Part.DECISIONS, Category.STAKEHOLDER),
}
BY_AREA: dict[str, Part] = {
    Area.DUTIES: Part.HOW_TO,
    Area.FAILURES: Part.RISKS,
    Area.PEOPLE: Part.PEOPLE,
    Area.IN_PROGRESS: Part.IN_PROGRESS,
    Area.ACCESS: Part.SYSTEMS,
    Area.CONSTRAINTS: Part.DECISIONS,
    Area.GOALS: Part.JOB,
}
BY_CATEGORY: dict[str, Part] = {
    Category.DECISION: Part.DECISIONS,
    Category.OVERRIDE: Part.OVERRIDES,
    Category.STEP: Part.HOW_TO,
    Category.GOTCHA: Part.RISKS,
    Category.STAKEHOLDER: Part.PEOPLE,
}
TITLES = {
    "verbal_agreement": "An agreement that is not on paper",
    "single_person": "Work that rests on one person",
    "undescribed_step": "A step that is not written down",
    "unwritten_criteria": "A judgement that is not written down",
    "kept_elsewhere": "Something kept elsewhere",
    "workaround": "A workaround",
}
ACROSS_THE_JOB = "Across the job"


def kind_of(sources: Sources, question: Question) -> str:
    finding = sources.findings.get(question.fingerprint)
    return finding.kind if finding else ""


def place_of(sources: Sources, question: Question) -> tuple[Part, str]:
    usual = BY_NEED.get(question.need, (BY_AREA.get(question.need, Part.DECISIONS), Category.DECISION))
    return BY_KIND.get(kind_of(sources, question), usual)


def part_of_item(item: DecisionItem) -> Part:
    if item.label == "UNKNOWN" and item.theme == Theme.DEPENDENCIES:
        return Part.SYSTEMS
    return BY_AREA.get(item.area) or BY_CATEGORY.get(item.category, Part.DECISIONS)


def topic_of(question: Question | None, part: Part) -> str:
    """Decisions and overrides are grouped by the file that they are in."""
    if part not in (Part.DECISIONS, Part.OVERRIDES):
        return ""
    files = [item["file"] for item in question.evidence if not item.get("spoken")] if question else []
    return file_name(files[0]) if files else ACROSS_THE_JOB


def title_of(sources: Sources, question: Question) -> str:
    if question.origin == Origin.PERSON or not question.subject:
        return question.text
    subject = heading(question.subject)
    if is_from_a_sentence(sources, question) and question.evidence:
        return name_for_sentence(kind_of(sources, question), question.evidence[0]["quote"]) or subject
    return subject


def name_for_sentence(kind: str, text: str) -> str:
    return TITLES.get(kind, "")


def is_from_a_sentence(sources: Sources, question: Question) -> bool:
    finding = sources.findings.get(question.fingerprint)
    return bool(finding and finding.kind in INFERRED_KINDS and not finding.subject.startswith("The note"))


def context_of(sources: Sources, question: Question, *, answered: bool) -> Claim | None:
    """What raised the question."""
    evidence = proofs.load(question.evidence[:3])
    if not evidence or question.origin == Origin.PERSON or not sources.stands(evidence):
        return None
    if question.need == "conflict" and len(evidence) > 1:
        return Claim.stated(" ".join(map(source_says, evidence[:2])), evidence[:2])
    if is_from_a_sentence(sources, question) or evidence[0].spoken or not question.context:
        return Claim.stated(source_says(evidence[0]), evidence[:1])
    text = without_complaint(question.context) if answered else question.context
    is_observed = question.fingerprint in sources.findings
    return (Claim.stated if is_observed else Claim.inferred)(text, evidence)


def source_says(evidence: proofs.Evidence) -> str:
    source = f"{evidence.file} has" if evidence.spoken else f"{file_name(evidence.file)} says"
    return f"{source} {quoted(evidence.quote, most=320)}."
