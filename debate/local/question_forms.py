"""Turning a statement into a question about the quantity, date, owner or rule that it gives."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from core.language import roles
from core.language.names import FULL_NAME, NAME_WORD
from core.language.quantities import Quantity, quantities
from core.language.terms import STOP_WORDS
from core.readers.rows import split_row

VERBS = """
    approve archive authorise book check close confirm count cover email enter escalate expire file handle hold include
    inspect issue keep last load lock log maintain manage notify open order own pay post prepare process publish raise
    receive reconcile record release renew report retain return review run save send sign start store submit take test
    update upload verify
""".split()  # noqa: SIM905
AUXILIARY = re.compile(r" (must|should|shall|will|would|may|can|is|are|was|were) (?!not\b|never\b)")
FINITE = re.compile(rf" ({'|'.join([*VERBS, 'need', 'require'])})(s|es)? ")
UNCLEAR = re.compile(
    r"(it|its|this|these|that|they|their|there|he|she|if|when|where|otherwise|so|then|version)\b", re.I
)
ROLE = re.compile(rf"\b{roles.ROLE}s?\b", re.I)
PERSON = re.compile(rf"{FULL_NAME}\b|{NAME_WORD} [A-Z][\w’'-]+")  # Or "The CFO".
PREPOSITION = re.compile(
    r"(?:\b(within|for|every|after|by|before|on|at|to|over|above|under|below|up to|no later than|until|from)"
    r"(?: the| a| at least)? )?$"
)
WEEKDAY = re.compile(r" (?:on|every|each|by) (?:the )?(?:(?:first|second|third|fourth|last) |[A-Z][a-z]+day)")
PLACE = re.compile(r"(be )?(?:stored|saved|kept|filed|logged|recorded|held|archived)(?= (?:in|on|at|under) )")
NEED = re.compile(r"(?:include|need|require|show|carry|use)(?= )")
HOUSEKEEPING = re.compile(r"(version|revision|effective|issued|updated|dated?|page|status|from|to|subject|ref)\b", re.I)
TALLY = re.compile(
    r"(?:\w+ ){1,3}(?:\w+ed|were|had|took|made|sold|saw|got|sent) (?P<number>\d[\d,]*) "
    r"(?P<things>(?:[a-z-]+ ){0,2}[a-z]+s)(?P<when> (?:in|during|last|over) [^,;]+)"
)
HOW_LONG = {"within": "How soon", "for": "How long", "every": "How often", "after": "After how long"}
WHEN = {"by": "By when", "before": "By when", "no later than": "By when", "until": "Until when", "from": "From when"}
LONGEST_SUBJECT = 9
LONGEST_QUESTION = 22


@dataclass(frozen=True)
class Candidate:
    question: str
    answer: str


@dataclass(frozen=True)
class Clause:
    """A statement cut where a question turns it round: "claims", "must", "be sent within 30 days"."""

    subject: str
    auxiliary: str
    rest: str
    predicate: str

    def asking(self, opening: str, middle: str, ending: str = "") -> str:
        return " ".join(f"{opening} {self.auxiliary} {self.subject} {middle} {ending}".split())


def questions_from(statement: str) -> Iterator[Candidate]:
    text = re.sub(r"^\W*(?:\d+(?:\.\d+)*[.)]? +(?=[A-Z]))?|[.\s]+$", "", " ".join(statement.split()))
    if " | " in text or re.match(r"[^:.]{3,40}: ", text):
        found = _of_fields(text)
    elif clause := _clause(re.split(r";|, (?:and|but|which|unless|so) | (?:unless|because) ", text)[0]):
        found = iter([*_of_quantities(clause), *_of_owner(clause), *_of_rule(clause)])
    elif tally := TALLY.fullmatch(text):
        found = iter([Candidate(f"How many {tally['things']} were there{tally['when']}", tally["number"])])
    else:
        return
    yield from (Candidate(f"{c.question}?", c.answer) for c in found if len(c.question.split()) <= LONGEST_QUESTION)


def _clause(text: str) -> Clause | None:
    first, _, others = text.partition(" ")
    if UNCLEAR.match(text):
        return None
    verb = AUXILIARY.search(text) or FINITE.search(text)
    if first.lower() in VERBS and not (verb and len(text[: verb.start()].split()) <= 3):
        return Clause("you", "must", f"{first.lower()} {others}", "")
    if not verb or len(text[: verb.start()].split()) > LONGEST_SUBJECT or "," in re.sub(r"\d,", "", text[: verb.end()]):
        return None
    subject, rest, predicate = _mid_sentence(text[: verb.start()]), text[verb.end() :], text[verb.start() + 1 :]
    if verb.re is AUXILIARY:
        return Clause(subject, verb[1], rest, predicate)
    return Clause(subject, "does" if verb[2] else "do", f"{verb[1]} {rest}", predicate)


def _mid_sentence(text: str) -> str:
    is_name = re.match(r"[A-Z]{2}|[A-Z]\d", text) or (PERSON.match(text) and not re.match(r"(The|An?|All) ", text))
    return text if is_name else text[:1].lower() + text[1:]


def _of_quantities(clause: Clause) -> Iterator[Candidate]:
    for found in quantities(clause.rest)[:1]:
        before = clause.rest[: found.start]
        preposition = PREPOSITION.search(before)
        # "Raised from 2% to 3%" tells of a change, which no other document can be asked about.
        if not preposition or (preposition[1] == "from" and found.kind not in ("date", "period", "time")):
            continue
        middle = before[: preposition.start()].removesuffix("of ")
        if question := _for_quantity(clause, found, middle, preposition[1]):
            yield Candidate(question, found.text)
    if not quantities(clause.rest) and (day := WEEKDAY.search(f" {clause.rest}")):
        yield Candidate(clause.asking("When", clause.rest[: day.start()]), clause.rest[day.start() :])


def _for_quantity(clause: Clause, found: Quantity, middle: str, preposition: str | None) -> str:
    is_moment = found.kind in ("date", "period", "time") or re.search(r"\d(st|nd|rd|th)$", found.text)
    if not middle.strip() and not preposition and clause.auxiliary in ("is", "are", "was", "were"):
        return clause.asking("When" if is_moment else "What", "")
    if (middle.strip(), clause.auxiliary, preposition) in (("be", "will", None), ("be", "would", None)):
        return clause.asking("When" if is_moment else "What", "be")
    if is_moment and preposition:
        return clause.asking(WHEN.get(preposition, "When"), middle)
    middle = re.sub(r"\b(at least|at most|only) $", "", middle)
    if found.kind == "duration":
        return _for_duration(clause, found, middle, preposition)
    if found.kind == "number":
        counted = re.match(r" ([a-z]+(?: [a-z]+s)?)\b", clause.rest[found.end :])
        return clause.asking(f"How many {counted[1]}", middle, preposition or "") if counted else ""
    if is_moment:
        return ""
    what = "temperature" if "°" in found.text else {"percent": "percentage"}.get(found.kind, "amount")
    if not preposition:
        return clause.asking(f"What {what}", middle)
    return clause.asking(f"{preposition.capitalize()} what {what}", middle)


def _for_duration(clause: Clause, found: Quantity, middle: str, preposition: str | None) -> str:
    if re.match(r"['’]s? notice", clause.rest[found.end :]):
        return clause.asking(f"{preposition or ''} how much notice".strip().capitalize(), middle)
    if preposition in HOW_LONG:
        return clause.asking(HOW_LONG[preposition], middle)
    if offset := re.match(r" (?:in advance|(?:before|after)(?: [\w’'-]+){1,4}$)", clause.rest[found.end :]):
        return clause.asking(f"How long{offset[0]}", middle)
    return clause.asking(f"How many {found.unit}s", middle, preposition or "")


def _of_owner(clause: Clause) -> Iterator[Candidate]:
    passive = re.match(r"(.*?(?:ed|en|t|d|off|out|run|made) (?:by|to)) ((?:[^\d\s]+ ?){1,6})", clause.rest)
    if passive and (ROLE.search(passive[2]) or PERSON.match(passive[2])):
        owner = re.split(r" (?:within|before|on|by|in|at|every|each|for)\b", passive[2])[0]
        yield Candidate(clause.asking("Who", passive[1]), owner)
    elif (
        clause.predicate
        and (ROLE.fullmatch(clause.subject.split()[-1]) or PERSON.search(clause.subject) or " of " in clause.subject)
        and (ROLE.search(clause.subject) or PERSON.fullmatch(clause.subject))
        and not re.match(r"(is|are|was|were|\w+ be) (?!responsible)", clause.predicate)
    ):
        # Leaving the deadline out lets a document with another deadline answer too.
        duty = re.split(r" (?:within|before|by|every|each|on the|on \w+days?|at \d)\b", clause.predicate)[0]
        if len(duty.split()) > 2 or (len(duty.split()) == 2 and clause.auxiliary.startswith("do")):
            # "Who" is singular, though the owners may not be.
            duty = f"must {duty}" if clause.auxiliary == "do" else re.sub(r"^are ", "is ", duty)
            yield Candidate(f"Who {duty}", clause.subject)


def _of_rule(clause: Clause) -> Iterator[Candidate]:
    if quantities(clause.rest):
        return
    if place := PLACE.match(clause.rest):
        yield Candidate(clause.asking("Where", place[0]), clause.rest[place.end() + 4 :])
    elif need := NEED.match(clause.rest):
        yield Candidate(clause.asking("What", need[0]), clause.rest[need.end() :])


def _of_fields(text: str) -> Iterator[Candidate]:
    fields = split_row(text)
    row = fields[0].value if len(fields) > 1 else ""
    for label, value, _ in fields[1:] if row else fields:
        if not label or HOUSEKEEPING.match(label) or label.split()[-1] in STOP_WORDS or len(value.split()) > 8:
            continue
        if row and label.lower() in ("value", "amount", "name"):
            thing = _mid_sentence(row)
        else:
            thing = f"{_mid_sentence(label)} for {row}" if row else _mid_sentence(label)
        if quantities(value):
            yield Candidate(f"What is the {thing}", value)
        elif row and (ROLE.search(value) or PERSON.fullmatch(value)):
            yield Candidate(f"Who is the {thing}", value)
