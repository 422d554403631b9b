"""The fitted judgements about a reply. Their examples, in `tests/fitting`, say what each class means."""

from enum import StrEnum
from pathlib import Path

from core.search.fitted import Classifier, plain_grams

_HERE = Path(__file__).parent
REPLIES = Classifier(_HERE / "replies.npz", meaning_weight=0.7)
STANCES = Classifier(_HERE / "stances.npz", meaning_weight=0.5)
VAGUENESS = Classifier(_HERE / "vagueness.npz", plain_grams, meaning_weight=0.7)
SIDES = Classifier(_HERE / "sides.npz", plain_grams, meaning_weight=0.7)
REMARKS = Classifier(_HERE / "remarks.npz")


class Intent(StrEnum):
    """What a whole reply is doing."""

    ANSWER = "answer"
    CONFUSED = "confused"
    LATER = "later"
    UNKNOWN = "unknown"
    SKIP = "skip"
    CHATTER = "chatter"
    REFERRAL = "referral"
    NOT_AN_ISSUE = "not_an_issue"
    SAME_AGAIN = "same_again"
    AGREED = "agreed"


def intent_of(reply: str) -> Intent:
    # The more that was typed, the more is lost by taking it for no answer.
    sure_enough = min(0.45 + 0.03 * max(len(reply.split()) - 9, 0), 0.85)
    intent = Intent(REPLIES.judge(reply, usually=Intent.ANSWER, unless=sure_enough))
    # A referral that turns out to name nobody is "I don't know" anyway.
    may_refer = intent == Intent.UNKNOWN and REPLIES.likelihoods([reply])[0][Intent.REFERRAL] >= 0.3
    return Intent.REFERRAL if may_refer else intent
