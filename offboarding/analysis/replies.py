"""The shapes in which a model makes statements and asks questions, and the checks on both."""

from collections.abc import Mapping, Sequence
from hashlib import sha256

from pydantic import BaseModel, Field

from core.evidence import Evidence, cite, distinct
from core.evidence.trust import Claim
from core.language.quotes import squeeze
from core.language.terms import words
from core.llm import Cited, Item, Material, checked
from core.models import Passage
from offboarding.analysis.types import Draft, Statement
from offboarding.findings.types import Need

LOSS = "What the successor loses if this is never answered: 1 is a curiosity, 3 is a bad day, 5 is money or trust."

GOOD_QUESTIONS = """\
The leaver will answer perhaps fifteen questions in all, so each must earn its place. A good question raises one gap, \
names the file and the value, and can be answered from memory in a few sentences, as in: "Every price in Rates!F2:F90 \
of prices.xlsx is multiplied by 1.08. Where does that come from, and when should it change?" A poor one is general \
("Can you describe this process?"), bundles several gaps, or asks what the files already say. Leave alone unit \
conversions, inputs that are labelled with their source, and matters of style. Never ask for a password or key itself, \
only how the access is handed over. Asking nothing is better than padding."""


class Said(BaseModel):
    text: str = Field(description="One or two plain sentences that make sense alone.")
    inferred: bool = Field(description="True if this is your reading of the evidence, not what it says outright.")
    evidence: list[Cited]


class Asked(BaseModel):
    question: str
    subject: str = Field(description='A short noun phrase for a heading, such as "The 1.08 uplift on prices".')
    value: str = Field(description="The number, id, name or date at issue, as the file shows it, or empty.")
    need: Need = Field(description="What the leaver is being asked for.")
    loss: int = Field(description=LOSS)
    finding: str = Field(description="The id of the finding that this asks about, or empty if it is your own.")
    evidence: list[Cited]


def stake_of(loss: int) -> float:
    return round(0.1 + 0.16 * min(max(loss, 1), 5), 2)


def evidence_for(citations: Sequence[Cited], passages: Sequence[Passage]) -> list[Evidence]:
    return distinct(found for passage, quote in checked(citations, passages) if (found := cite(passage, quote)))


def statements_from(said: Sequence[Said], passages: Sequence[Passage]) -> list[Statement]:
    statements = []
    for each in (each for each in said if each.text.strip()):
        evidence = evidence_for(each.evidence, passages)
        failed = not all(checked([citation], passages) for citation in each.evidence)
        if each.inferred and not failed:
            statements.append(Statement.of(Claim.inferred(each.text, evidence)))
        else:
            statements.append(Statement.of(Claim.stated(each.text, evidence, failed_quotes=failed)))
    return statements


def numbered(drafts: Sequence[Draft]) -> dict[str, Draft]:
    return {f"f{number}": draft for number, draft in enumerate(drafts, 1)}


def findings_material(title: str, findings: Mapping[str, Draft]) -> Material:
    return Material(title, [Item(draft.context, name, {"kind": draft.kind}) for name, draft in findings.items()])


def drafts_from(asked: Sequence[Asked], passages: Sequence[Passage], findings: Mapping[str, Draft]) -> list[Draft]:
    """The weightiest first. A question with neither a real finding nor a real quote behind it is put last."""
    drafts: dict[str, Draft] = {}
    for each in (each for each in asked if words(each.question)):
        evidence = evidence_for(each.evidence, passages)
        if finding := findings.get(each.finding.strip().lower()):
            changes = {"text": each.question, "other_wordings": [], "stake": stake_of(each.loss)}
            draft = finding.model_copy(update={**changes, "evidence": distinct([*finding.evidence, *evidence])})
        else:
            draft = _own_draft(each, evidence)
        drafts.setdefault(draft.fingerprint, draft)
    return sorted(drafts.values(), key=lambda draft: -draft.stake)


def _own_draft(asked: Asked, evidence: list[Evidence]) -> Draft:
    # A model words a question anew each time, so it is known by what it points at.
    about = f"{evidence[0].file} {evidence[0].quote} {asked.need} {asked.value}" if evidence else asked.question
    return Draft(
        fingerprint=sha256(squeeze(about).lower().encode()).hexdigest()[:32],
        text=asked.question,
        kind=asked.need,
        subject=asked.subject,
        value=asked.value,
        context="" if evidence else "Unsupported: no words were found in the files to back this question.",
        need=asked.need,
        stake=stake_of(asked.loss) if evidence else stake_of(1),
        evidence=evidence,
    )
