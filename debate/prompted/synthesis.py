"""The synthesis. The model groups and weighs the turns; every citation is one that an agent already had checked."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel, Field

from core.llm import Material, Prompt
from debate.comparing import same_answer
from debate.positions import Answer, Party, Position, Standing, Verdict, held, shortened
from debate.prompted.record import record_of, turn_id
from debate.provenance import Card, replacement, retirement
from debate.verdict_text import summary

INSTRUCTIONS = """\
You close a debate between workplace documents, each of which had an agent that knew only that document. Your reader \
has to act on the answer and will not read the debate. Use only what was said and quoted in it.

First tell real disagreement from answers about different things: two people of one name, two periods, two regions. \
Answers about different things can all be leading; say what each is about. Where answers about one thing conflict:
- A superseded document gives way to the one that replaces it. Its answer is withdrawn.
- Otherwise weigh dates, independent support and how directly the quotes answer. A copy is not a second witness, and \
confidence of tone counts for nothing. The stronger answer is leading and the other stays disputed.
- If the evidence does not settle it, all of them are disputed. Do not pick one for the sake of having an answer.
An answer that was conceded, or whose quote does not address the question, is withdrawn.

A good final answer gives the answer in its first words, names the documents behind it, and says plainly what is still \
disputed, in at most three sentences. A poor one retells the debate, averages two figures, or hides a conflict."""


class Weighed(BaseModel):
    turns: list[str] = Field(description="The ids of the turns that give this answer.")
    text: str = Field(description="The answer itself, in at most 12 words.")
    about: str = Field(description="What it applies to, where answers are about different things. Otherwise empty.")
    reason: str = Field(description="One short sentence for the reader on how well it is supported.")
    standing: Standing


class Synthesis(BaseModel):
    answers: list[Weighed] = Field(description="Every distinct answer that was given, once.")
    final_answer: str


def synthesis_prompt(
    question: str, history: Sequence[Position], parties: Sequence[Party], cards: dict[int, Card]
) -> Prompt[Synthesis]:
    return Prompt(
        step="debate_synthesis",
        instructions=INSTRUCTIONS,
        own=[
            Material.of_text("The question", question),
            Material.of_text("What is known of the documents", "\n".join(_provenance(parties, cards))),
            record_of(history, cards),
        ],
        task="Weigh the answers, then give the final answer.",
        reply=Synthesis,
        streams="final_answer",
    )


def _provenance(parties: Sequence[Party], cards: dict[int, Card]) -> Iterator[str]:
    for party in parties:
        card = cards[party.key]
        if card.copy_of is not None:
            yield f"{card.name} is a copy, or nearly, of {cards[card.copy_of].name}."
        statements = {retirement(party), *(replacement(party, card, other) for other in cards.values())}
        yield from sorted(f"{card.name} says: {statement.quote}" for statement in statements if statement)


def verdict_from(reply: Synthesis, history: Sequence[Position], cards: dict[int, Card]) -> Verdict:
    """An answer that nobody gave is dropped, and one that was overlooked is kept as disputed.

    After either, the model's final answer can no longer be trusted to match, so a plain one takes its place.
    """
    unclaimed = {turn_id(position): position for position in history if position.answer}
    answers: list[Answer] = []
    for weighed in reply.answers:
        if turns := [unclaimed.pop(name) for name in dict.fromkeys(weighed.turns) if name in unclaimed]:
            answers.append(_answer(weighed, turns))
    as_written = [answer.text for answer in answers] == [shortened(weighed.text) for weighed in reply.answers]
    is_sound = as_written and bool(answers) and bool(reply.final_answer.strip())
    for position in held(history).values():
        if turn_id(position) not in unclaimed:
            continue
        if same := next((answer for answer in answers if same_answer(answer.text, position.answer)), None):
            same.parties = sorted({*same.parties, position.party})
            same.citations = list(dict.fromkeys([*same.citations, *position.citations]))
        elif not any(position.party in answer.parties for answer in answers if answer.standing != "withdrawn"):
            overlooked = Weighed(turns=[], text="", about="", reason="It was not weighed.", standing="disputed")
            answers.append(_answer(overlooked, [position]))
            is_sound = False
    answers.sort(key=lambda answer: ("leading", "disputed", "withdrawn").index(answer.standing))
    return Verdict(final_answer=reply.final_answer if is_sound else summary(answers, cards), answers=answers)


def _answer(weighed: Weighed, turns: Sequence[Position]) -> Answer:
    was_given = any(same_answer(weighed.text, turn.answer) for turn in turns)
    return Answer(
        text=shortened(weighed.text) if was_given else turns[-1].answer,
        standing=weighed.standing,
        about=shortened(weighed.about),
        reason=weighed.reason,
        parties=sorted({turn.party for turn in turns}),
        citations=list(dict.fromkeys(citation for turn in turns for citation in turn.citations)),
    )
