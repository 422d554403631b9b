"""Turning fragments, questions and headings into the package's own English."""

import re
from datetime import date

from core.language.composing import LIST_MARK, punctuated
from core.language.quotes import squeeze
from core.language.sentences import sentences
from core.language.terms import terms

SECTION_NUMBER = re.compile(r"^(?:(?:section|step|part) )?\d+(?:\.\d+)*[.):]?\s+", re.IGNORECASE)
NO_REASON = re.compile(r",? (?:with no reason given|without saying why|and nothing says why)", re.IGNORECASE)
LEANS_BACK = re.compile(r"(?:it|they|this|that|these|those|he|she|such|otherwise)\b", re.IGNORECASE)
ASIDE = re.compile(r"^(?:and|but|so|also|oh|well)\b,?\s+", re.IGNORECASE)
CIRCUMSTANCE = re.compile(r"(?:if|when|before|after|what|how|your|every)\b", re.IGNORECASE)
NEGATIONS = {"not", "no", "never"}
VERBS = """
    add adjust agree allocate amend apply approve archive ask assign attach book bring build calculate call cancel
    change chase check choose circulate clean clear click close collect compare complete confirm connect contact
    convert copy correct count create delete deploy download draft drag email empty ensure enter escalate export
    extract fetch file fill filter find flag follow forward generate get give go hand import inform insert inspect
    install issue keep key label launch leave let load lock log look make mark match measure merge move note notify
    obtain open order paste pay phone pick place post prepare press print process publish pull push put raise read
    reconcile record refresh reject release remove rename repeat replace reply report request rerun reset restart
    restore return review ring roll run save scan schedule select send set share sign sort start stop submit swap
    switch take tell test tick transfer turn type unlock update upload use validate verify wait write
"""
OPENING = r"(?:(?:if|when|where|once|after|before|every|each|on|at|by|in|for|from|to)\b[^,]{2,120}, )?"
NOT_A_NOUN = r"(?! (?:\w+ ){0,2}(?:is|are|was|were|has|have|must|may|will|should)\b| of\b|[:,.])"
INSTRUCTION = re.compile(
    rf"{OPENING}(?:(?:then|next|first|finally|now|always|please),? )?(?:{'|'.join(VERBS.split())})\b{NOT_A_NOUN} ",
    re.IGNORECASE,
)
THIRD_PERSON = {
    r"\byour successor\b": "the successor",
    r"\byou have\b": "{name} has",
    r"\bhave you\b": "has {name}",
    r"\byou are\b": "{name} is",
    r"\bare you\b": "is {name}",
    r"\bwere you\b": "was {name}",
    r"\bdo you\b": "does {name}",
    r"\b(did|would|could|can|will|should) you\b": r"\1 {name}",
    r"\byou (leave|know|use|mean|run)\b": r"{name} \1s",
    r"\byou (mentioned|said|named)\b": r"{name} \1",
    r"\byour\b": "{name}’s",
}


def sentence(text: str) -> str:
    return punctuated(re.sub(r"!+$", "!", LIST_MARK.sub("", squeeze(text)).strip(",;: ")))


def heading(text: str) -> str:
    return sentence(SECTION_NUMBER.sub("", squeeze(text))).rstrip(".")


def in_passing(title: str) -> str:
    """A heading as it reads inside a sentence."""
    first, _, rest = title.partition(" ")
    is_name = not first[1:].islower() or not first.isalpha() or (rest[:1].isupper() and first != "The")
    return title if is_name else title[0].lower() + title[1:]


def duty_of(topic: str) -> str:
    """The duty that a procedure's heading names. One that only says when ("If the till is down") names none."""
    duty = topic.partition(": ")[0]
    return "" if CIRCUMSTANCE.match(duty) else duty


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def about_the_leaver(question: str, name: str) -> str:
    """A question put to the leaver, as it reads to somebody else. What it quotes is left alone."""
    pieces = re.split(r"(“[^”]*”)", question)
    for pattern, replacement in THIRD_PERSON.items():
        words = replacement.format(name=name.replace("\\", ""))
        pieces[::2] = [re.sub(pattern, words, piece, flags=re.IGNORECASE) for piece in pieces[::2]]
    return sentence("".join(pieces))


def asking_part(question: str) -> str:
    """A question without the statements that set it up."""
    asking = [each for each in sentences(question) if each.endswith("?") and each.count("“") == each.count("”")]
    return " ".join(asking) or question


def without_complaint(summary: str) -> str:
    """A finding's summary, once the reason that it missed has been given."""
    return NO_REASON.sub("", summary)


def says_the_same(one: str, other: str) -> bool:
    """Whether the first adds nothing to the second. Any number of its own is an addition."""
    ours, theirs = set(terms(one)), set(terms(other))
    extra = ours - theirs
    return (
        bool(ours) and len(extra) <= len(ours) // 6 and all(word.isalpha() and word not in NEGATIONS for word in extra)
    )
