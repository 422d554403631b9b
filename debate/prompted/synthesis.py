"""The synthesis. The model groups and weighs the turns; every citation is one that an agent already had checked."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel, Field

from core.llm import Material, Prompt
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

NO_TURN = "Unsupported: no turn with a checked quote gave this answer."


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


def faults_in(reply: Synthesis, history: Sequence[Position]) -> list[str]:
    """By the turns' ids alone. Whether two wordings are one answer is for the model to say."""
    faults = [
        f"The answer “{weighed.text}” names no turn that gave an answer with a checked quote."
        for weighed in reply.answers
        if not _turns_of(weighed, history)
    ]
    faults += [f"The answer in turn {turn_id(each)} was not weighed." for each in _overlooked(reply, history)]
    return faults + ["The final answer is empty."] * (not reply.final_answer.strip())


def verdict_from(reply: Synthesis, history: Sequence[Position], cards: dict[int, Card]) -> Verdict:
    """The model's words stand. An answer that nobody gave is marked, and one that it overlooked is kept as disputed."""
    answers = [_answer(weighed, _turns_of(weighed, history)) for weighed in reply.answers]
    notes = [f"Unsupported: {each.text}." for each in answers if not each.parties and each.standing != "withdrawn"]
    for position in _overlooked(reply, history):
        left = Weighed(turns=[], text=position.answer, about="", reason="It was not weighed.", standing="disputed")
        answers.append(_answer(left, [position]))
        notes.append(f"Not weighed: {position.answer} ({cards[position.party].name}).")
    answers.sort(key=lambda answer: ("leading", "disputed", "withdrawn").index(answer.standing))
    final = reply.final_answer.strip() or summary([answer for answer in answers if answer.parties], cards)
    return Verdict(final_answer=" ".join([final, *notes]), answers=answers)


def _turns_of(weighed: Weighed, history: Sequence[Position]) -> list[Position]:
    return [position for position in history if position.answer and turn_id(position) in weighed.turns]


def _overlooked(reply: Synthesis, history: Sequence[Position]) -> list[Position]:
    """A party that repeats its answer need be named for only one of those turns."""
    named = {(turn.party, turn.answer) for weighed in reply.answers for turn in _turns_of(weighed, history)}
    return [each for each in held(history).values() if each.answer and (each.party, each.answer) not in named]


def _answer(weighed: Weighed, turns: Sequence[Position]) -> Answer:
    return Answer(
        text=shortened(weighed.text) or (turns[-1].answer if turns else ""),
        standing=weighed.standing,
        about=shortened(weighed.about),
        reason=weighed.reason if turns else NO_TURN,
        parties=sorted({turn.party for turn in turns}),
        citations=list(dict.fromkeys(citation for turn in turns for citation in turn.citations)),
    )
