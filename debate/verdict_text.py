"""The sentences in which a verdict is given."""

from collections.abc import Sequence

from core.language.composing import listed
from debate.positions import Answer
from debate.provenance import Card

SILENT = "My document is silent on this."
UNCLEAR = "My document speaks of this, but I cannot tell whether it means yes or no."
SEARCHED = " (I searched the document, which is too long to read whole.)"
NO_ANSWER = "None of the documents answers this."
NO_SUPPORT = "No answer was backed by a quote that could be found in its document, so none is given."


def summary(answers: Sequence[Answer], cards: dict[int, Card], unclear: Sequence[int] = ()) -> str:
    """The answers that stand, who gave them, and what is still disputed."""

    def attributed(answer: Answer) -> str:
        about = f" for {answer.about}" if answer.about else ""
        return f"{answer.text}{about} ({listed([cards[key].name for key in answer.parties], most=None)})"

    leading, disputed = ([attributed(a) for a in answers if a.standing == each] for each in ("leading", "disputed"))
    sentences = []
    if len(leading) > 1:
        sentences.append(f"The documents speak of different things: {'; '.join(leading)}.")
    elif leading:
        sentences.append(f"{leading[0][0].upper()}{leading[0][1:]}.")
    if disputed:
        sentences.append(f"{'Still disputed' if leading else 'The documents disagree'}: {'; '.join(disputed)}.")
    if unclear:
        names = listed([cards[key].name for key in unclear], most=None)
        sentences.append(f"No plain yes or no could be read from {names}.")
    return " ".join(sentences) or NO_ANSWER
