"""The kinds of gap that a sentence can give away. Their examples, in `tests/fitting/gaps.toml`, say what each means.

In the wordings, {file} names the file, {words} is the quoted sentence, and {value} is the date or name at issue. Where
there is no value, the subject is made of `noun` and a few of the words.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from core.language.names import NAME
from core.language.terms import stem, words
from core.search.fitted import Classifier, Grams
from offboarding.findings import kinds
from offboarding.findings.types import Need

ORDINARY = "ordinary"
PAIR_WEIGHT = 0.6
PROPER_NAME = re.compile(rf"(?<=[a-z,] ){NAME}")


def _grams(text: str) -> Grams:
    """Words and pairs of words, with every name alike and every number alike. A long sentence meets many by chance."""
    stems = [stem(word) for word in words(re.sub(r"\d+", "0", PROPER_NAME.sub("Somebody", text)))]
    grams = dict.fromkeys(stems, 1.0) | dict.fromkeys(map(" ".join, pairwise(stems)), PAIR_WEIGHT)
    length = sum(weight**2 for weight in grams.values()) ** 0.5
    return {gram: weight / length for gram, weight in grams.items()}


GAP_KINDS = Classifier(Path(__file__).with_name("gaps.npz"), _grams, meaning_weight=0.7)


@dataclass(frozen=True)
class Gap:
    kind: str
    need: Need
    stake: float
    summary: str
    noun: str
    questions: tuple[str, ...]
    subject: str = ""
    unnamed: tuple[str, ...] = ()  # Questions for where there is no value, if the usual ones need it.


GAPS = [
    Gap(
        kinds.VERBAL_AGREEMENT,
        "reason",
        0.8,
        summary="{file} points to an agreement that may be on no formal record: {words}.",
        noun="informal agreement",
        subject="The informal agreement about {value}",
        questions=(
            "{file} says {words}. What exactly was agreed{about}, and will it hold once you have gone?",
            "This sounds like an informal arrangement, in {file}: {words}. What are its terms?",
            "What should your successor honour from {words} in {file}?",
        ),
    ),
    Gap(
        kinds.SINGLE_PERSON,
        "person",
        0.78,
        summary="{file} shows work that rests on one person: {words}.",
        noun="dependence on one person",
        subject="The work that rests on {value}",
        questions=(
            "{file} says {words}. What should your successor do when {value} is away?",
            "What is the fallback if {value} cannot be reached? {file} says {words}.",
            "{file} says {words}. Who could stand in for {value}, and what would they need?",
        ),
        unnamed=(
            "{file} says {words}. What does your successor need in order to take this over?",
            "This seems to rest on one person, in {file}: {words}. How would somebody else do it?",
            "{file} says {words}. Who else could do this, and what would they need?",
        ),
    ),
    Gap(
        kinds.UNDESCRIBED_STEP,
        "steps",
        0.77,
        summary="{file} mentions a step without describing it: {words}.",
        noun="step",
        questions=(
            "{file} says {words}, but not how. What do you actually do, step by step?",
            "How would a newcomer carry out {words}? {file} leaves the steps out.",
            "Could you spell out what lies behind {words} in {file}?",
        ),
    ),
    Gap(
        kinds.COMING_CHANGE,
        "deadline",
        0.72,
        summary="{file} gives a date after which something changes: {words}.",
        noun="coming change",
        subject="The {value} deadline",
        questions=(
            "{file} says {words}. What has to be done about that, and has anything been started?",
            "A date to watch, in {file}: {words}. What is the plan for it?",
            "What will your successor have to change because of {words} in {file}?",
        ),
    ),
    Gap(
        kinds.KEPT_ELSEWHERE,
        "location",
        0.68,
        summary="{file} relies on something that is kept elsewhere: {words}.",
        noun="missing source",
        questions=(
            "{file} says {words}. That is not among these files: where will your successor find it?",
            "Can you hand over what {file} means by {words}, or say what is in it?",
        ),
    ),
    Gap(
        kinds.WORKAROUND,
        "risk",
        0.64,
        summary="{file} describes a fault or a way round one: {words}.",
        noun="known fault",
        questions=(
            "{file} says {words}. What is the underlying problem, and how do you deal with it?",
            "Is this still so, and what does it take to keep it working? {file} says {words}.",
        ),
    ),
]
