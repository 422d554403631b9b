"""Multiple choice: a fixed skeleton for each kind of question, with tails drawn from the evidence."""

from pathlib import PurePosixPath
from typing import Any, Literal

from django.utils.text import Truncator
from pydantic import BaseModel

from core import evidence as proofs
from core.evidence import Evidence
from core.evidence.trust import Label
from offboarding.interview.language.clauses import as_sentence, closing_doubt
from offboarding.interview.models import Contradiction, DecisionItem
from qa.models import Question

Effect = Literal["lock", "assume", "defer", "explain", "own_words", "go_on", "stop", "defer_rest", "both"]


class Option(BaseModel):
    text: str
    effect: Effect
    statement: str = ""  # What picking it puts on the record, under the leaver's name.
    leaves: str = ""  # What stays unknown all the same.
    follow_up: str = ""
    side: int | None = None


OWN_WORDS = [Option(text="None fit", effect="own_words"), Option(text="Custom input", effect="own_words")]
UNDECIDED = Option(text="Not decided yet: keep it as unknown", effect="defer")
GO_ON = Option(text="Go on", effect="go_on")
STOP = Option(text="Stop for now", effect="stop")
DEFER_REST = Option(text="Defer the rest", effect="defer_rest")


def load(stored: list[Any]) -> list[Option]:
    return [Option.model_validate(option) for option in stored]


def for_item(item: DecisionItem) -> tuple[str, list[Option]]:
    """The question and options that would settle something that the leaver was unsure of."""
    said = f"You said “{Truncator(proofs.load(item.evidence)[0].quote.rstrip('.')).chars(200)}”."
    if item.is_trade_off and len(item.alternatives) == 2:
        question, options = f"{said} When the two pull against each other, which comes first?", _ranking(item)
    elif item.alternatives:
        question, options = f"{said} Which is it?", _picking(item)
    else:
        question, options = f"{said} How firm is that?", _firming(item)
    return question, [*options, *OWN_WORDS]


def _ranking(item: DecisionItem) -> list[Option]:
    one, other = item.alternatives
    ranked = [
        Option(text=f"Put {first} first", effect="lock", statement=f"{item.key}: put {first} before {second}.")
        for first, second in ((one, other), (other, one))
    ]
    equal = Option(
        text="They matter equally", effect="lock", statement=f"{item.key}: {one} and {other} matter equally."
    )
    return [*ranked, equal, UNDECIDED]


def _picking(item: DecisionItem) -> list[Option]:
    picks = []
    for choice in item.alternatives:
        rest = " or ".join(other for other in item.alternatives if other != choice)
        picks.append(
            Option(text=as_sentence(choice).rstrip("."), effect="lock", statement=f"{item.key}: {choice}, not {rest}.")
        )
    either = f"{item.key}: {' or '.join(item.alternatives)}, depending on the case."
    return [*picks, Option(text="It depends on the case", effect="lock", statement=either), UNDECIDED]


def _firming(item: DecisionItem) -> list[Option]:
    claim, doubt = closing_doubt(item.value)
    sure = as_sentence(claim)
    undecided = (
        UNDECIDED if item.label == Label.UNKNOWN else Option(text="Only a guess: keep it as unknown", effect="defer")
    )
    return [
        Option(text="Certain: you can rely on it", effect="lock", statement=sure, leaves=as_sentence(doubt)),
        Option(text="Likely, but worth checking", effect="assume", statement=item.value),
        undecided,
    ]


def for_question(question: Question) -> list[Option]:
    """Only an exception has a few likely answers. Any other question needs the leaver's own words."""
    if question.need != "override" or question.parent_id or not question.evidence:
        return []
    place = place_of(proofs.load(question.evidence)[0])
    return [
        Option(
            text="A one-off, not to be repeated",
            effect="lock",
            statement=f"The exception at {place} was a one-off, and should not be repeated.",
        ),
        Option(
            text="A standing exception that must stay",
            effect="lock",
            statement=f"The exception at {place} is deliberate, and must stay.",
            follow_up=f"What is the reason for keeping the exception at {place}?",
        ),
        Option(
            text="A mistake that should be put right",
            effect="lock",
            statement=f"The exception at {place} is a mistake, and should be put right.",
        ),
        *OWN_WORDS,
    ]


def for_contradiction(contradiction: Contradiction) -> list[Option]:
    sides = proofs.load(contradiction.sides)
    names = [_side_name(side, sides) for side in sides]
    picks = [
        Option(
            text=f"{as_sentence(names[number]).rstrip('.')} is right",
            effect="lock",
            statement=f"Go by {names[number]} (“{Truncator(side.quote.rstrip('.')).chars(200)}”), not by "
            f"{names[1 - number]}.",
            side=number,
        )
        for number, side in enumerate(sides)
    ]
    both = Option(text="Both hold, and I can explain", effect="explain")
    apart = Option(text="They are about different things", effect="both", statement="These are about different things.")
    return [*picks, both, apart, Option(text="Leave it uncertain, on the record", effect="defer")]


def _side_name(side: Evidence, sides: list[Evidence]) -> str:
    if side.spoken:
        return (
            f"the {'earlier' if side == sides[0] else 'later'} answer"
            if all(s.spoken for s in sides)
            else "the interview answer"
        )
    return place_of(side) if sides[0].file == sides[1].file else PurePosixPath(side.file).name


def place_of(evidence: Evidence) -> str:
    return f"{evidence.locator} of {PurePosixPath(evidence.file).name}"
