"""Weighing the positions: by what replaces what, then by independent support and by date."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.evidence import Evidence
from debate.comparing import same_answer
from debate.local.claims import FIRM, is_outclassed
from debate.local.subjects import distinction, same_subject
from debate.positions import Answer, Party, Position, Standing, Verdict, held
from debate.provenance import Card, replacement, retirement
from debate.verdict_text import summary


@dataclass
class Camp:
    """The positions that give one answer, strongest first."""

    positions: list[Position]

    @property
    def text(self) -> str:
        return max((position.answer for position in self.positions), key=lambda answer: len(answer.split()))

    @property
    def strength(self) -> float:
        return self.positions[0].strength

    @property
    def voices(self) -> list[Position]:
        """The positions clear enough to say what the answer is about."""
        return [position for position in self.positions if position.strength >= min(FIRM, self.strength)]

    @property
    def parties(self) -> list[int]:
        return sorted({position.party for position in self.positions})

    def answer(self, standing: Standing, reason: str, about: str = "", grounds: Sequence[Evidence] = ()) -> Answer:
        citations = list(dict.fromkeys([*(c for position in self.positions for c in position.citations), *grounds]))
        return Answer(
            text=self.text, standing=standing, about=about, reason=reason, parties=self.parties, citations=citations
        )


class Judge:
    def __init__(self, parties: Sequence[Party], cards: dict[int, Card]) -> None:
        self.parties = {party.key: party for party in parties}
        self.cards = cards

    def verdict(self, history: Sequence[Position]) -> Verdict:
        latest = held(history)
        camps = _camps([position for position in latest.values() if position.answer])
        unclear = [key for key, position in latest.items() if position.move == "unclear"]
        dismissed = {id(camp): answer for camp in camps if (answer := self._dismissal(camp, camps, unclear))}
        standing = [camp for camp in camps if id(camp) not in dismissed]
        answers = [self._weighed(camp, standing) for camp in standing]
        answers.sort(key=lambda answer: answer.standing != "leading")
        answers += [*dismissed.values(), *self._conceded(history, camps)]
        return Verdict(final_answer=summary(answers, self.cards, unclear), answers=answers)

    def _opposed(self, camp: Camp, camps: Sequence[Camp]) -> list[Camp]:
        return [
            other
            for other in camps
            if other is not camp
            and any(same_subject(ours, theirs, self.cards) for ours in camp.voices for theirs in other.voices)
        ]

    def _dismissal(self, camp: Camp, camps: Sequence[Camp], unclear: list[int]) -> Answer | None:
        opposed = self._opposed(camp, camps)
        # An old version's yes must not lead merely because the new one is harder to read.
        rivals = [key for rival in opposed if rival.strength > 0 for key in rival.parties] + unclear
        grounds = [self._out_of_force(key, rivals) for key in camp.parties] if rivals else [None]
        if all(grounds):
            return camp.answer("withdrawn", "Its document has been superseded.", grounds=[g for g in grounds if g])
        if correction := next(filter(None, (self._correction(camp, rival) for rival in opposed)), None):
            return camp.answer("withdrawn", "The interview has settled it the other way.", grounds=[correction])
        if opposed and is_outclassed(camp.positions[0], opposed[0].positions[0]) and len(camp.positions) == 1:
            answer = camp.answer("withdrawn", "Its passage does not clearly answer the question.")
            return answer.model_copy(update={"misread": True})
        return None

    def _correction(self, camp: Camp, rival: Camp) -> Evidence | None:
        """Words of someone who was shown this answer, and sided with another document against it."""
        if len(rival.parties) < 2 or any(found.spoken for position in camp.positions for found in position.citations):
            return None
        asked = {source.pk: source.heading for key in rival.parties for source in self.parties[key].sources}
        spoken = (found for position in rival.voices for found in position.citations if found.spoken)
        return next((found for found in spoken if camp.text in asked.get(found.passage, "")), None)

    def _out_of_force(self, key: int, rivals: Sequence[int]) -> Evidence | None:
        replacements = (replacement(self.parties[rival], self.cards[rival], self.cards[key]) for rival in rivals)
        return next(filter(None, replacements), None) or retirement(self.parties[key])

    def _weighed(self, camp: Camp, camps: Sequence[Camp]) -> Answer:
        rivals = self._opposed(camp, camps)
        apart = [other.positions[0] for other in camps if other is not camp and other not in rivals]
        about = distinction(camp.positions[0], apart) if apart else ""
        if not rivals:
            return camp.answer("leading", self._support(camp), about)
        advantages = [self._advantage(camp, rival) for rival in rivals]
        if all(advantages):
            return camp.answer("leading", advantages[0], about)
        if ahead := next((rival for rival in rivals if self._advantage(rival, camp)), None):
            how = "comes from a more recent document" if self._is_later(ahead, camp) else "is better supported"
            return camp.answer("disputed", f"“{ahead.text}” {how}.", about)
        return camp.answer("disputed", "Neither support nor dates settle it.", about)

    def _advantage(self, camp: Camp, rival: Camp) -> str:
        """Why this answer is ahead of that one. If support and dates point different ways, neither is."""
        more = self._witnesses(camp) - self._witnesses(rival)
        weaker = min(camp.positions[0], rival.positions[0], key=lambda position: position.strength)
        is_doubtful = not weaker.to_the_point and weaker.strength < min(FIRM, max(camp.strength, rival.strength) - FIRM)
        if is_doubtful and not more:
            return "It is the more clearly stated." if camp.strength > rival.strength else ""
        if self._is_later(camp, rival) and more >= 0:
            return "It comes from the most recent document."
        if more > 0 and not self._is_later(rival, camp):
            return self._support(camp)
        return ""

    def _is_later(self, camp: Camp, rival: Camp) -> bool:
        theirs = [self.cards[key] for key in rival.parties]
        return any(all(self.cards[key].is_later_than(card) for card in theirs) for key in camp.parties)

    def _witnesses(self, camp: Camp) -> int:
        originals = {key: self.cards[key].copy_of for key in camp.parties}
        return len({key if original is None else original for key, original in originals.items()})

    def _support(self, camp: Camp) -> str:
        count = self._witnesses(camp)
        said = "One document says so." if count == 1 else f"{count} documents say so."
        return said + (" Copies are counted once." if count < len(camp.parties) else "")

    def _conceded(self, history: Sequence[Position], camps: Sequence[Camp]) -> list[Answer]:
        latest = held(history)
        given_up = [
            position
            for position in history
            if position.answer and not any(same_answer(position.answer, camp.text) for camp in camps)
        ]
        answers = []
        for camp in _camps([p for p in given_up if not same_answer(p.answer, latest[p.party].answer)]):
            rivals = [key for other in camps for key in other.parties]
            superseded = self._out_of_force(camp.parties[0], rivals)
            reason = "Its document has been superseded." if superseded else "Its agent conceded."
            answers.append(camp.answer("withdrawn", reason, grounds=[superseded] if superseded else []))
        return answers


def _camps(positions: Sequence[Position]) -> list[Camp]:
    camps: list[Camp] = []
    for position in sorted(positions, key=lambda position: -position.strength):
        if camp := next((camp for camp in camps if same_answer(camp.text, position.answer)), None):
            camp.positions.append(position)
        else:
            camps.append(Camp([position]))
    return camps
