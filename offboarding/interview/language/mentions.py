"""The people, systems and processes that an answer names."""

import re
from typing import Literal, NamedTuple

from core.language.calendar_names import WEEKDAYS
from core.language.composing import capitalised
from core.language.names import NAME, SHORT_NAME
from core.language.quantities import dates
from core.language.terms import STOP_WORDS

NAMES = re.compile(rf"\b{NAME}\b(?![._]\w|!)")
PERSON_BEFORE = re.compile(
    r"\b(?:ask|tell|told|asked|call|ring|phone|email|chase|contact|(?:talk|speak|check|agreed?|goes|go) (?:to|with)"
    r"|(?:approved|signed off|set|agreed) by|(?:send|sent|give|pass) (?:it|them|that) to|let)\s+$",
    re.IGNORECASE,
)
PERSON_AFTER = re.compile(
    r"(?: (?:in|at|from) (?:the )?[A-Z]\w+| (?:(?:also|always|usually|only|still) )?"
    r"(?:knows|knew|holds|signs|signed|approves|approved|handles|owns|asked|agreed|told|said|wants|needs|relies|depends|let"
    r"|looks after|can (?:give|help|tell|grant|show))\b)"
)
THING = re.compile(
    r"\b(?:the|an?|our|my|their) ((?:[\w-]+ ){1,2}"
    r"(?:(?P<system>portal|system|tool|database|macro|platform|app|tracker|dashboard|spreadsheet|mailbox)"
    r"|process|review|audit|reconciliation|checklist|meeting|committee))\b",
    re.IGNORECASE,
)
# Capitalised, but no news to anybody.
COMMON = frozenset(WEEKDAYS).union(
    "christmas easter excel word outlook teams google windows access english scottish welsh irish british european "  # noqa: SIM905
    "american ask tell call check only every each everyone nobody someone nothing yes no not maybe one both all most "
    "never always today also otherwise after before once".split()
)
# On a phone, names lose their capitals, so only an answer that is nothing but the pointer counts.
BARE_POINTER = re.compile(
    r"(?:.{0,20}, |dunno |no idea |not sure )?(?:(?:ask|talk to|speak to|check with) ([^\W\d_]+)"
    r"|([^\W\d_]+) (?:knows|(?:would|will|might|should) know))[\s.!]*",
    re.IGNORECASE,
)
POINTER = re.compile(
    rf"(?i:\b(?:ask|try|talk to|speak to|check with)) ({SHORT_NAME})"
    rf"|({SHORT_NAME}) (?:would|will|might|may|should) know"
)
NOBODY = COMMON | STOP_WORDS | {"around", "first", "nicely", "later", "anyone", "everybody", "somebody", "god"}
NO_DESCRIPTION = STOP_WORDS.union("only own online same old new whole other usual main current next last".split())  # noqa: SIM905


class Mention(NamedTuple):
    name: str
    kind: Literal["person", "system", "process", "name"]


def mentions(sentence: str) -> list[Mention]:
    found = [mention for match in NAMES.finditer(sentence) if (mention := _named(sentence, match))]
    for match in THING.finditer(sentence):
        if NO_DESCRIPTION.isdisjoint(match[1].lower().split()):
            found = [mention for mention in found if mention.name not in match[1]]
            found.append(Mention(match[1], "system" if match["system"] else "process"))
    return list(dict.fromkeys(found))


def _named(sentence: str, match: re.Match[str]) -> Mention | None:
    words, start = match[0].split(), match.start()
    is_person_after = bool(PERSON_AFTER.match(sentence, match.end()))
    # The first word of a sentence has its capital anyway.
    opens = not re.search(r"\w", sentence[:start])
    while words and (_is_common(words[0]) or (opens and not is_person_after)):
        start, opens = start + len(words.pop(0)) + 1, False
    if not words or dates(name := " ".join(words)):
        return None
    is_place = re.search(r"\b(?:in|at|from|under|the)\s+$", sentence[:start])
    return Mention(
        name, "person" if PERSON_BEFORE.search(sentence[:start]) or (is_person_after and not is_place) else "name"
    )


def _is_common(word: str) -> bool:
    return word.lower().removesuffix("s") in COMMON or word.lower() in COMMON | STOP_WORDS


def referral(answer: str) -> str:
    """The person named, where the answer does little more than point at them: "No idea, ask Noor in Sales"."""
    if bare := BARE_POINTER.fullmatch(answer.strip()):
        name = bare[1] or bare[2]
        return "" if name.lower() in NOBODY else capitalised(name)
    pointer = POINTER.search(answer)
    return (
        (pointer[1] or pointer[2])
        if pointer
        and len(answer.split()) - len(pointer[0].split()) <= 7
        and not re.search(r"\b(?:if|when|before|for|to \w+ (?:it|the))\b", answer[pointer.end() :])
        else ""
    )
