"""An answer agent. It has its own document, the parties' cards and what has been said, and nothing else."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.evidence import Evidence
from core.language.composing import listed
from core.language.quantities import quantities
from core.language.sentences import sentence_bounds
from core.language.terms import terms
from debate.comparing import same_answer
from debate.local.claims import FIRM, WORTH_SAYING, Claim, claims_of, is_outclassed
from debate.local.subjects import distinction, is_off_period, same_subject, subject_of
from debate.positions import NO, YES, Move, Party, Position, held
from debate.provenance import Card, replacement, retirement
from debate.searching import by_shared_words
from debate.verdict_text import SEARCHED, SILENT, UNCLEAR
from qa.ask.answering.asked import Asked
from qa.ask.answering.reading import READ_CHARACTERS

# How much of another's evidence a sentence must repeat to be speaking of the same thing.
SHARED_WITH_EVIDENCE = 0.4
# Two readings of one document whose strengths are this close are equally likely.
CLOSE_READING = 1.0
PASSAGES_SEARCHED = 12


class Agent:
    def __init__(self, party: Party, cards: dict[int, Card], question: str) -> None:
        self.party = party
        self.cards = cards
        self.card = cards[party.key]
        self.question = question
        self.claims = [
            each for each in claims_of(party, Asked(question)) if not is_off_period(each, self.card, question)
        ]

    def open(self) -> Position:
        searched = "" if len(self.party.text) <= READ_CHARACTERS else SEARCHED
        claim = next((claim for claim in self.claims if claim.is_worth_saying(self.question)), None)
        if claim is None:
            return Position(party=self.party.key, round=0, move="silent", message=SILENT + searched)
        if not claim.answer:
            return self._holding(claim, 0, "unclear", UNCLEAR + searched)
        opening = "My answer is" if claim.strength >= FIRM else "The nearest that I have is"
        return self._holding(claim, 0, "answers", f"{opening} “{claim.answer}”.{searched}")

    def respond(self, number: int, history: Sequence[Position]) -> Position | None:
        """The first move that the evidence allows, or nothing if there is nothing new to say."""
        positions = held(history)
        mine = positions.pop(self.party.key)
        others = sorted((p for p in positions.values() if p.answer), key=lambda p: -p.strength)
        made = {position.move for position in history if position.party == self.party.key}
        if "concedes" in made:
            return None
        if not mine.answer:
            return self._support(number, others) or self._object(number, others)
        rivals = [other for other in others if not same_answer(other.answer, mine.answer)]
        return (
            self._give_way(number, mine, rivals)
            or self._reconsider(number, mine, rivals)
            or (None if "challenges" in made else self._challenge(number, mine, rivals))
            or (None if "refines" in made else self._refine(number, mine, others))
            or (None if made & {"defends", "challenges"} else self._distinguish(number, mine, rivals))
        )

    def _support(self, number: int, others: Sequence[Position]) -> Position | None:
        """Knowing what to look for, a silent agent may find that its document bears an answer out."""
        for other in others:
            if claim := self._bearing_out(other):
                message = f"Looking again, my document bears out “{other.answer}” from {self._name(other)}."
                return self._holding(claim, number, "supports", message)
        return None

    def _object(self, number: int, others: Sequence[Position]) -> Position | None:
        """Or that, where it speaks of the same matter, it has another figure."""
        # Where the question may have namesakes, a figure that the reader passed over is too little to go on.
        for other in (other for other in others if other.strength >= FIRM and not other.subject.surroundings):
            if claim := self._contradicting(other):
                message = f"Looking again, my document has “{claim.answer}”, not “{other.answer}”."
                position = self._holding(claim, number, "challenges", message)
                if same_subject(position, other, self.cards):
                    return position
        return None

    def _contradicting(self, other: Position) -> Claim | None:
        figures = [found for found in quantities(other.answer) if not found.when]
        for claim in self.claims:
            ours = quantities(claim.answer)
            is_rival = figures and ours and ours[0].comparable_with(figures[0]) and not ours[0].same_as(figures[0])
            if is_rival and claim.is_to_the_point(self.question) and len(quantities(claim.sentence)) == 1:
                return replace(claim, strength=FIRM)
        return None

    def _give_way(self, number: int, mine: Position, rivals: Sequence[Position]) -> Position | None:
        retired = retirement(self.party)
        for rival in rivals:
            if self.party.key in rival.replaces:
                reason, grounds = f"{self._name(rival)} replaces my document", []
            elif retired and same_subject(mine, rival, self.cards):
                reason, grounds = "My document says that it is no longer in force", [retired]
            else:
                continue
            message = f"{reason}, so I withdraw “{mine.answer}”."
            return Position(party=self.party.key, round=number, move="concedes", message=message, grounds=grounds)
        return None

    def _reconsider(self, number: int, mine: Position, rivals: Sequence[Position]) -> Position | None:
        """A doubtful reading gives way to a firm answer that the same document also bears out."""
        if mine.strength >= FIRM:
            return None
        for rival in (rival for rival in rivals if rival.strength >= FIRM):
            claim = self._bearing_out(rival)
            if claim and claim.strength >= mine.strength - CLOSE_READING:
                message = f"I withdraw “{mine.answer}”: my own document bears out “{rival.answer}”."
                return self._holding(claim, number, "concedes", message)
        return None

    def _challenge(self, number: int, mine: Position, rivals: Sequence[Position]) -> Position | None:
        opposed = [rival for rival in rivals if same_subject(mine, rival, self.cards)]
        if any(is_outclassed(mine, rival) for rival in opposed):
            return None
        opposed = [rival for rival in opposed if not is_outclassed(rival, mine)]
        replaced = {r.party: q for r in opposed if (q := replacement(self.party, self.card, self.cards[r.party]))}
        if not opposed:
            return None
        theirs = listed(list(dict.fromkeys(f"“{rival.answer}”" for rival in opposed)), most=None, word="or")
        message = f"My document says “{mine.answer}”, not {theirs}."
        if replaced:
            message += f" It replaces {listed([self.cards[key].name for key in replaced], most=None)}."
        elif self.card.dated and all(self.card.is_later_than(self.cards[rival.party]) for rival in opposed):
            message += f" It is the more recent, from {self.card.dated:%B %Y}."
        grounds = list(dict.fromkeys(replaced.values()))
        return self._restating(mine, number, "challenges", message, grounds, replaces=list(replaced))

    def _refine(self, number: int, mine: Position, others: Sequence[Position]) -> Position | None:
        for other in others:
            is_fuller = set(terms(other.answer)) > set(terms(mine.answer)) and same_answer(other.answer, mine.answer)
            if is_fuller and (claim := self._bearing_out(other)):
                message = f"{self._name(other)} is more exact, and my document has it too: “{claim.answer}”."
                claim = replace(claim, strength=max(claim.strength, mine.strength))
                return self._holding(claim, number, "refines", message)
        return None

    def _distinguish(self, number: int, mine: Position, rivals: list[Position]) -> Position | None:
        rivals = [rival for rival in rivals if not same_subject(mine, rival, self.cards)]
        if not rivals or not (about := distinction(mine, rivals)):
            return None
        message = f"We may both be right: “{mine.answer}” is about {about}, unlike “{rivals[0].answer}”."
        return self._restating(mine, number, "defends", message, [])

    def _bearing_out(self, other: Position) -> Claim | None:
        """Where this document gives the other's answer in a sentence that speaks of the same thing."""
        if other.answer in (YES, NO):
            return None  # A closed question has told every agent what to look for already.
        evidence = set(terms(other.citations[0].quote)) - set(terms(other.answer))
        asked = set(terms(self.question))
        pattern = re.compile(r"(?<!\w)" + r"\s*".join(map(re.escape, other.answer.split())) + r"(?!\w)", re.I)
        readings = [claim for claim in self.claims if same_answer(claim.answer, other.answer)]
        for source in by_shared_words(self.party, f"{self.question} {other.answer}")[:PASSAGES_SEARCHED]:
            for start, end in sentence_bounds(source.text):
                if not (match := pattern.search(source.text, start, end)):
                    continue
                said = set(terms(source.text[start:end]))
                shared = max(len(said & wanted) / max(1, len(wanted)) for wanted in (evidence, asked))
                claim = Claim(source, *match.span(), max([WORTH_SAYING, *(each.strength for each in readings)]))
                is_beside_the_point = claim.is_denied or is_off_period(claim, self.card, self.question)
                if shared >= SHARED_WITH_EVIDENCE and not is_beside_the_point:
                    return claim
        # It may say the same in quite other words, which the reader half saw.
        return readings[0] if readings and readings[0].strength >= WORTH_SAYING and other.strength >= FIRM else None

    def _holding(self, claim: Claim, number: int, move: Move, message: str) -> Position:
        return Position(
            party=self.party.key,
            round=number,
            move=move,
            message=message,
            answer=claim.answer,
            citations=[claim.citation],
            subject=subject_of(claim, self.party, self.card, self.question),
            strength=claim.strength,
            to_the_point=claim.is_to_the_point(self.question),
        )

    def _restating(
        self, mine: Position, number: int, move: Move, message: str, grounds: list[Evidence], **more: object
    ) -> Position:
        return mine.model_copy(update={"round": number, "move": move, "message": message, "grounds": grounds, **more})

    def _name(self, position: Position) -> str:
        return self.cards[position.party].name
