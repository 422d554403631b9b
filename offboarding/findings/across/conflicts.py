"""One quantity with two values. Two statements conflict only once they are shown to share a subject and a scope."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise

from core.language.composing import file_name, place, quoted, shared_phrase
from core.language.editions import family
from core.language.quantities import Quantity, periods, periods_differ
from core.language.terms import STOP_WORDS, stem, terms, words
from core.search.similarity import closeness
from offboarding.findings import kinds
from offboarding.findings.types import FileAudit, Finding, StatedValue

# Words that any quantity may have about it, and so say nothing of which one it is.
GENERAL = set(
    terms(
        "rate value amount figure number total pct percent percentage factor default set use apply current currently "
        "now per each every all within least most up over under no not more than new day week month year hour minute "
        "note remember always only still get make take need keep gbp usd eur "
        "threshold limit tolerance cutoff trigger after before"
    )
)
OPPOSITES = [set(terms(pair)) for pair in ("min max", "minimum maximum", "lower upper", "start end", "before after")]
CHANGE = re.compile(r"\b(?:was|were|used to|previously|formerly|last (?:year|month|time)|e\.g|for example)\b", re.I)
# In "the fee is 9% plus tax", the figure is not the tax.
ASIDE = re.compile(r"\b(?:plus|excl(?:uding)?|incl(?:uding)?|ex|inc|net of|(?:in|ex)clusive of) [a-z]+\W*$", re.I)
# A word in more statements than this is too common to bring two of them together, which keeps the work linear.
COMMON = 40
ALIKE, LOOSELY_ALIKE = 0.72, 0.5
FLOOR = re.compile(r"\b(?:at least|minimum(?: of)?|not? (?:less|fewer) than) #|# or more", re.IGNORECASE)
LIMIT = re.compile(
    rf"{FLOOR.pattern}|\b(?:up to|under|over|above|below|within|exceed\w*|(?:more|less|fewer) than|at most"
    r"|(?:maximum|limit|cap|capped|ceiling)(?: is| of| at)?) #",
    re.IGNORECASE,
)


@dataclass
class Claim:
    value: StatedValue
    audit: FileAudit
    said: list[str]  # The stems of its label, in order.
    subject: set[str]
    setting: set[str]  # With its sentence, heading and file name.
    applied_to: set[str]  # For a setting in code, the words of the lines that use it.

    @property
    def text(self) -> str:
        return self.value.label if self.value.named else self.value.quote.quote


def conflicts(audits: list[FileAudit]) -> Iterator[Finding]:
    claims = [_claim(value, audit) for audit in audits for value in audit.values]
    by_file: dict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_file[claim.audit.name].append(claim)
    claims = [claim for claim in claims if claim.subject and not CHANGE.search(claim.value.label)]
    found: dict[frozenset[float], list[tuple[float, Claim, Claim]]] = defaultdict(list)
    for a, b in _pairs(claims):
        differ = _differ(a.value.quantity, b.value.quantity) and not (_meets(a, b) or _meets(b, a))
        if differ and _same_scope(a, b) and (score := _same_subject(a, b) or _same_limit(a, b)):
            settled = _also_stated(a, by_file[b.audit.name], b) or _also_stated(b, by_file[a.audit.name], a)
            if not settled:
                found[frozenset((a.value.quantity.value, b.value.quantity.value))].append((score, a, b))
    for pairs in found.values():
        yield _finding(sorted(pairs, key=lambda pair: -pair[0]))


def agree(a: Quantity, b: Quantity) -> bool:
    """Equal, allowing that a bare 8, 0.08, 1.08 or 0.92 may each be how a formula says 8%."""
    if {a.kind, b.kind} <= {"percent", "number"} and a.kind != b.kind:
        share, bare = (a.value, b.value) if a.kind == "percent" else (b.value, a.value)
        return any(math.isclose(bare, spelling) for spelling in (share, 100 * share, 1 + share, 1 - share))
    return a.same_as(b)


def _claim(value: StatedValue, audit: FileAudit) -> Claim:
    said = [term for term in terms(value.label if value.named else ASIDE.sub("", value.label)) if term.isalpha()]
    around = f"{value.label} {value.quote.quote} {value.context} {file_name(audit.name)} {audit.title}"
    return Claim(value, audit, said, set(said) - GENERAL, set(terms(around)), set(terms(value.used_in)) - GENERAL)


def likely_pairs(keys: Iterable[Iterable[Hashable]]) -> list[tuple[int, int]]:
    """Given each statement's keys, the positions of every two that share an uncommon one."""
    holders: dict[Hashable, list[int]] = defaultdict(list)
    for position, own in enumerate(keys):
        for key in own:
            holders[key].append(position)
    return sorted({pair for held in holders.values() if len(held) <= COMMON for pair in combinations(held, 2)})


def _pairs(claims: list[Claim]) -> Iterator[tuple[Claim, Claim]]:
    pairs = likely_pairs({*claim.subject, *claim.applied_to, *pairwise(claim.said)} for claim in claims)
    return ((claims[a], claims[b]) for a, b in pairs if claims[a].audit is not claims[b].audit)


def _differ(a: Quantity, b: Quantity) -> bool:
    """Two values that could be of one thing, and are not the same. Values far apart are of different things."""
    if not a.comparable_with(b) or agree(a, b) or a.value * b.value <= 0:
        return False
    if any(count.kind == "number" and count.text.isalpha() and other.value % 1 for count, other in ((a, b), (b, a))):
        return False
    if {a.kind, b.kind} == {"percent", "number"}:
        share, bare = (a.value, b.value) if a.kind == "percent" else (b.value, a.value)
        return any(1 / 3 <= spelling / share <= 3 for spelling in (bare, bare / 100, bare - 1))
    return a.kind == "time" or (a.kind == b.kind == "duration" and a.unit != b.unit) or 1 / 5 <= a.value / b.value <= 5


def _meets(count: Claim, floor: Claim) -> bool:
    """Five of something is no breach of "at least four"."""
    is_a_count = count.value.quantity.kind == "number" and not (count.value.named or LIMIT.search(count.value.label))
    return (
        is_a_count and bool(FLOOR.search(floor.value.label)) and count.value.quantity.value > floor.value.quantity.value
    )


def _same_scope(a: Claim, b: Claim) -> bool:
    if periods_differ(_period(a), _period(b)) or (_names(a) - b.setting and _names(b) - a.setting):
        return False
    if any(pair & set(a.said) and pair & set(b.said) and not pair & set(a.said) & set(b.said) for pair in OPPOSITES):
        return False
    if a.audit.kind == b.audit.kind == "code" and a.value.named and b.value.named and not _is_a_rule(a):
        return False
    both_cells = "!" in a.value.quote.locator and "!" in b.value.quote.locator
    editions = family(a.audit.name) == family(b.audit.name)
    return not (both_cells and (editions or not set(terms(a.value.context)) & set(terms(b.value.context))))


def _is_a_rule(setting: Claim) -> bool:
    """A constant in capitals is meant to hold everywhere. Any other variable is its own script's business."""
    return bool(re.match(r"\W*[A-Z_]{3,}\b", setting.value.quote.quote))


def _period(claim: Claim) -> str:
    """The nearest words that date a statement."""
    return next((t for t in (claim.text, claim.value.context, claim.audit.title, claim.audit.name) if periods(t)), "")


def _names(claim: Claim) -> set[str]:
    """Places, customers and codes that narrow a statement."""
    return set(terms(" ".join(re.findall(r"(?<=\S )[A-Z]\w*|\b[A-Za-z]+\d\w*", claim.value.label))))


def _same_subject(a: Claim, b: Claim) -> float:
    """How sure it is that both speak of one thing, or zero."""
    shared = a.subject & b.subject
    used_alike = len(a.applied_to & set(terms(b.text)) | b.applied_to & set(terms(a.text)) | shared) > 1
    if (
        used_alike
        and a.value.named != b.value.named
        and _in_like_units(a, b)
        and not (shared and _qualified_differently(a, b, shared))
    ):
        return 1 if shared else 0.8
    is_only_a_name = shared <= _names(a) | _names(b)  # A customer or a region has many figures.
    if is_only_a_name or _qualified_differently(a, b, shared):
        return 0
    named = [(one, other) for one, other in ((a, b), (b, a)) if one.value.named]
    if named:
        covered = [one.subject <= other.setting for one, other in named]
        phrase = len(shared) > 1 or len(set(a.said) & set(b.said)) > 1
        is_one_name = len(named) == 2 and a.subject == b.subject and a.audit.kind != b.audit.kind
        if all(covered) and (phrase or is_one_name or _in_like_units(a, b)):
            return 1 if phrase else 0.85
        return 0.85 if len(shared) > 1 and _alike(a, b) else 0
    if a.value.quantity.kind != b.value.quantity.kind or not (_is_counted(a) and _is_counted(b)):
        return 0
    overlap = len(shared) / min(len(a.subject), len(b.subject))
    if len(shared) > 1 and overlap >= 0.6:
        return 1
    return 0.85 if (len(shared) > 1 or a.value.quantity.kind != "number") and _alike(a, b) else 0


def _is_counted(claim: Claim) -> bool:
    """A bare number in a sentence is more often a step's, a section's or a model's, unless it counts something."""
    return claim.value.quantity.kind != "number" or bool(re.search(r"# [a-z]{3}", claim.value.label))


def _same_limit(a: Claim, b: Claim) -> float:
    """Two people seldom word one limit alike. Limits in one unit are rare enough for a loose likeness to tell."""
    ours, theirs, shared = a.value.quantity, b.value.quantity, a.subject & b.subject
    if a.value.named or b.value.named or ours.kind == "number" or (ours.kind, ours.unit) != (theirs.kind, theirs.unit):
        return 0
    if not shared:
        return 0
    if _qualified_differently(a, b, shared) and len(shared) > 1:
        return 0
    is_telling = len(shared) > 2 or all(LIMIT.search(claim.value.label) for claim in (a, b))
    return 0.75 if is_telling and closeness([a.text], [b.text])[0, 0] >= LOOSELY_ALIKE else 0


def _in_like_units(a: Claim, b: Claim) -> bool:
    """Whether both are percentages, say, or one is and the other's label says so."""
    bare, other = sorted((a, b), key=lambda claim: claim.value.quantity.kind != "number")
    quantity = other.value.quantity
    if bare.value.quantity.kind != "number":
        return True
    if quantity.kind == "percent":
        return bare.value.quantity.value < 1 or bool({"pct", "percent"} & set(bare.said))
    return bool(set(terms(quantity.unit)) & set(bare.said))


def _alike(a: Claim, b: Claim) -> bool:
    return bool(closeness([a.value.label], [b.value.label])[0, 0] >= ALIKE)


def _qualified_differently(a: Claim, b: Claim, shared: set[str]) -> bool:
    """Whether each puts its own word straight before the shared ones, as in "adult ticket" and "child ticket"."""
    qualifiers = []
    for one, other in ((a, b), (b, a)):
        written = words(one.value.label)
        first = next(n for n, word in enumerate(written) if stem(word) in shared)
        before = next((word for word in reversed(written[:first]) if stem(word) not in GENERAL), "the")
        qualifiers.append(before not in STOP_WORDS and stem(before) not in other.setting)
    return all(qualifiers)


def _also_stated(claim: Claim, others: list[Claim], rival: Claim) -> bool:
    """Whether the rival's file gives this value too, for the same thing: then it knows of both."""
    return any(
        agree(claim.value.quantity, other.value.quantity)
        and (other.value.quote == rival.value.quote or other.subject & claim.subject & rival.subject)
        for other in others
    )


def _finding(pairs: list[tuple[float, Claim, Claim]]) -> Finding:
    score, a, b = pairs[0]
    named = sorted((claim for claim in (a, b) if claim.value.named), key=lambda claim: len(claim.said))
    topic = named[0].value.label if named else shared_phrase(a.value.label, b.value.label)
    one, other = _written(a.value.quantity, b.value.quantity), _written(b.value.quantity, a.value.quantity)
    both = f"{_stating(a)}, but {_stating(b)}"
    return Finding(
        kind=kinds.CONFLICT,
        key=f"{topic}:{':'.join(sorted((a.audit.name, b.audit.name)))}:{min(one, other)}",
        summary=f"{both}.",
        subject=f"The {topic}" if named else f"{one} or {other}, in {file_name(a.audit.name)}",
        value=f"{one} or {other}",
        evidence=list(dict.fromkeys(claim.value.quote for _, *sides in pairs for claim in sides))[:6],
        question=f"{both}. Which is right, {one} or {other}?",
        other_wordings=[f"Should your successor go by {one} or {other}? {both}.", f"{both}. Why do they differ?"],
        need="conflict",
        stake=0.9 * score,
        variant=_variant(a, b),
    )


def _variant(a: Claim, b: Claim) -> str:
    unit = next((each for each in (a.value.quantity.kind, b.value.quantity.kind) if each != "number"), "number")
    return f"{unit if unit in ('number', 'money', 'percent') else 'measure'}, {a.value.named + b.value.named} named"


def _written(quantity: Quantity, rival: Quantity) -> str:
    as_share = quantity.kind == "number" and rival.kind == "percent" and quantity.value < 1
    return f"{quantity.text} ({100 * quantity.value:g}%)" if as_share else quantity.text


def _stating(claim: Claim) -> str:
    value = claim.value
    if value.named:
        return f"{place(value.quote)} has {value.quantity.text} for {quoted(value.label)}"
    return f"{file_name(claim.audit.name)} says {quoted(claim.text, value.quantity.text, most=120)}"
