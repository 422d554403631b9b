"""An answer that is on offer, and what becomes of it beside others: corrected, overruled or contradicted."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.evidence import cite, distinct
from core.evidence.corrections import Corrections
from core.language.composing import file_name, shortened
from core.language.quantities import Quantity, periods_differ, quantities
from core.language.quotes import squeeze
from core.models import Passage
from core.search.similarity import similarity, swaps_a_name
from qa.ask.answering.asked import Asked
from qa.ask.answering.types import MAX_ANSWER, MAX_STEPS, Answer, Form, Outcome

SIDE = 190  # Characters for each further source that an answer shows.
ALIKE = 0.6
CLOSE_BEHIND = 0.55
SURE_OF_A_ROW = 0.6


@dataclass(frozen=True)
class Offer:
    answer: Answer
    sureness: float
    passage: Passage
    said: str  # The statement or row that carries it.
    value: str  # The short answer, where one could be picked out.
    quoted: str  # That statement as its passage has it.
    in_short: str = ""  # The answer without the statement's neighbours.

    @property
    def source(self) -> str:
        return self.passage.author or self.passage.file if self.passage.is_spoken else file_name(self.passage.file)

    @property
    def brief(self) -> str:
        return (
            shortened(squeeze(self.said), SIDE)
            if self.passage.kind == "row"
            else in_quotes(self.said, SIDE, self.value)
        )


def in_quotes(text: str, room: int, around: str = "") -> str:
    """If it is too long, the part around these words."""
    text = squeeze(text)
    position = text.find(squeeze(around))
    if len(text) > room - 2 and position + len(around) > room - 40:
        start = min(position - max(0, room - len(around)) // 2, len(text) - room + 4)
        text = "…" + text[text.rfind(" ", 0, max(0, start) + 20) + 1 :]
    return f"“{shortened(text, room - 2)}”"


def speaker_of(words: Passage) -> str:
    """A reply means nothing without the question that it answered."""
    if words.origin == Passage.Origin.REVIEW or not words.heading:
        return f"{words.author} said: "
    return f"Asked {in_quotes(words.heading, 150, words.heading[-60:])}, {words.author} said: "


def settled(asked: Asked, offers: Sequence[Offer], corrections: Corrections) -> Answer:
    """The first offer is the surest, and is sure enough to be given."""
    overruled = [(offer, words) for offer in offers if (words := corrections.overruling(offer.passage, offer.quoted))]
    for old, words in overruled:
        if old is offers[0] or words == offers[0].passage:
            return _with_history(_correction(words), old)
    best, *others = [offer for offer in offers if all(offer is not old for old, _ in overruled)]
    rivals = [other for other in others if _disagree(asked, best, other)]
    if later := next((rival for rival in rivals if _corrects(rival.passage, best.passage)), None):
        return _with_history(later.answer, best)
    if unsettled := next((rival for rival in rivals if not _corrects(best.passage, rival.passage)), None):
        return Answer(
            outcome=Outcome.CONFLICTING,
            text="\n".join(
                ["The sources disagree.", *(f"{shortened(s.source, 44)}: {s.brief}" for s in (best, unsettled))]
            ),
            evidence=[*best.answer.evidence[:1], *unsettled.answer.evidence[:1]],
            missing="Which of them holds is not recorded.",
        )
    return _with_history(best.answer, rivals[0]) if rivals else _with_another(best, others)


def _with_another(best: Offer, others: Sequence[Offer]) -> Answer:
    """Where a second statement answers about as well, the asker is the better judge between them."""
    answer = best.answer
    adding = (each for each in others if each.sureness >= CLOSE_BEHIND * best.sureness and not each.passage.is_spoken)
    for other in (each for each in adding if squeeze(each.said)[:80] not in squeeze(answer.text)):
        if answer.working or other.answer.working or (other.value and other.value.lower() in answer.text.lower()):
            continue
        if answer.form == Form.STEPS and (other.source, other.passage.heading) == (best.source, best.passage.heading):
            continue
        also = f"\nAlso, in {shortened(other.source, 40)}: {other.brief}"
        room = (MAX_STEPS if answer.form == Form.STEPS else MAX_ANSWER) - len(also)
        if text := next((text for text in (answer.text, best.in_short) if text and len(text) <= room), ""):
            evidence = distinct([answer.evidence[0], *other.answer.evidence[:1], *answer.evidence[1:]])
            return answer.model_copy(update={"text": text + also, "evidence": evidence})
    return answer


def _correction(words: Passage) -> Answer:
    lead = speaker_of(words)
    text = lead + in_quotes(words.text, MAX_ANSWER - len(lead))
    return Answer(outcome=Outcome.ANSWERED, text=text, evidence=list(filter(None, [cite(words)])))


def _with_history(answer: Answer, old: Offer) -> Answer:
    history = (
        f"\nThis corrects {'an earlier answer' if old.passage.is_spoken else shortened(old.source, 44)}: {old.brief}"
    )
    if len(answer.text + history) > MAX_ANSWER:
        history = (
            f"\nThis corrects {shortened(old.source, 44)}" + f" ({shortened(old.value, 40)})" * bool(old.value) + "."
        )
    text = answer.text if answer.form == Form.STEPS else shortened(answer.text, MAX_ANSWER - len(history))
    evidence = distinct([*answer.evidence, *old.answer.evidence[:1]])
    return answer.model_copy(update={"text": text + history, "evidence": evidence})


def _corrects(said: Passage, before: Passage) -> bool:
    """A person's words correct an older file, and their own earlier words. They do not overrule another person."""
    if not said.is_spoken or (said.dated and before.dated and said.dated.date() < before.dated.date()):
        return False
    return not before.is_spoken or (said.author == before.author and (said.dated, said.pk) > (before.dated, before.pk))


def _disagree(asked: Asked, one: Offer, other: Offer) -> bool:
    """Whether they give different figures for one and the same thing."""
    is_spoken = one.passage.is_spoken or other.passage.is_spoken
    if one.passage == other.passage or (one.passage.file == other.passage.file and not is_spoken):
        return False
    ours, theirs = _figures(asked, one), _figures(asked, other)
    pairs = [(a, b) for a in ours for b in theirs]
    if not any(a.comparable_with(b) for a, b in pairs) or any(a.same_as(b) for a, b in pairs):
        return False
    if is_spoken:  # Any row has a figure, so one that only might be meant contradicts nobody.
        return all(offer.sureness >= SURE_OF_A_ROW for offer in (one, other) if offer.passage.kind == "row")
    first, second = _without(one.said, ours), _without(other.said, theirs)
    if one.passage.kind == other.passage.kind == "row" or swaps_a_name(first, second):
        return False
    is_of_one_time = not periods_differ(f"{one.passage.file} {first}", f"{other.passage.file} {second}")
    return is_of_one_time and bool(similarity([first], [second])[0, 0] >= ALIKE)


def _figures(asked: Asked, offer: Offer) -> list[Quantity]:
    if offer.answer.form != Form.QUOTED or asked.wants("amount", "time", "fact", "count") < 0.5:
        return []
    given = quantities(asked.text)
    return [found for found in quantities(offer.value or offer.said) if not any(map(found.same_as, given))]


def _without(text: str, figures: list[Quantity]) -> str:
    for figure in figures:
        text = text.replace(figure.text, " ")
    return text
