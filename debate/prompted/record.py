"""The debate so far, as material. It holds what was said and quoted, and nothing else of anyone's document."""

from collections.abc import Sequence

from core.llm import Item, Material
from core.llm.prompt import prompt_allowance
from debate.positions import Position, held
from debate.provenance import Card


def turn_id(position: Position) -> str:
    return f"t{position.round}-{position.party}"


def record_of(history: Sequence[Position], cards: dict[int, Card]) -> Material:
    """Every turn. Where a small model could not hold them all, each party's latest, and the title says so."""
    whole = Material("The debate so far", [_turn(each, cards) for each in history if each.move != "failed"])
    if whole.tokens <= prompt_allowance() // 2:
        return whole
    latest = [_turn(each, cards) for each in held(history).values()]
    return Material("Where each party now stands (the earlier turns are too long to show)", latest)


def _turn(position: Position, cards: dict[int, Card]) -> Item:
    lines = [position.message]
    if position.answer:
        lines.append(f"Answer: {position.answer}" + (f" (about: {position.about})" if position.about else ""))
    lines += [f"Quote, checked: {each.quote}" for each in (*position.citations, *position.grounds)]
    if position.unsupported:
        lines.append("Unsupported: its quotes were not found in its document.")
    card = cards[position.party]
    about = {"speaker": card.name, "dated": card.dated, "round": position.round, "move": position.move}
    return Item("\n".join(lines), turn_id(position), about)
