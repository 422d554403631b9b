"""Numbers in code that somebody chose, and did not account for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from core.language.composing import file_name, in_words, place
from core.language.quantities import dates, quantities
from core.language.quotes import Quote
from core.language.reasons import accounts_for, in_doubt
from core.language.terms import terms, words
from offboarding.findings import kinds
from offboarding.findings.code.figures import WORTH_A_LOOK, chances_of_a_decision
from offboarding.findings.code.lines import LINES_SEARCHED, Line
from offboarding.findings.types import Finding, StatedValue

NUMBER = re.compile(r"(?<![\w.$])(\d[\d_]*(?:\.\d+)?|\.\d+)(?![\w.])")
NAMED = re.compile(
    r"""^\s*(?:(?:const|let|var|export|set|final|static|public|private
    |declare)\s+)*[$@]?["']?(?P<name>[A-Za-z_][\w. -]*?)["']?
    (?:\s*:\s*\w+|\s+(?:as\s+\w+|int|float|decimal\S*))?\s*(?:=|<-|:=?)\s*(?:\w*Decimal\(["'])?
    (?P<number>-?\d[\d_]*(?:\.\d+)?)(?:["']\))?\s*[;,]?$""",
    re.IGNORECASE | re.VERBOSE,
)
WORDS_OF_EXPLANATION, MOST_JUDGED = 6, 400
TRIVIAL = {0, 1, 2, 100}
NO_CHOICE = {0, 1, 2, 1024, 2048, 4096, 8192, 65536, 1970, 3600, 86400}
CONVERSIONS = {
    *(7, 10, 12, 24, 52, 60, 360, 365, 365.25, 1440, 3600, 86400, 1000, 1024, 1e4, 1e6, 1e9, 1048576, 0.01, 0.001, 0.5),
    *(2.54, 25.4, 0.3048, 3.28084, 1.609, 1.60934, 0.621371, 2.2046, 2.20462, 0.4536, 0.453592, 3.785, 4.546, 273.15),
    *(1.645, 1.96, 2.58, 2.576, 3.09),  # From a level of confidence to standard errors.
}
NOT_A_NAME = re.compile(r"and|or|if|elif|then|else|when|where|return|case|end|sum|abs|round|float|int|df|self|loc|not")

Use = Literal["setting", "factor", "offset", "threshold"]
STAKES: dict[Use, float] = {"factor": 0.78, "offset": 0.66, "threshold": 0.64, "setting": 0.62}


class Constant(NamedTuple):
    written: str
    use: Use
    name: str  # Its own name, or that of what it is applied to.
    line: Line
    chance: float = 0  # That somebody chose it.


def unexplained_constants(lines: list[Line]) -> Iterator[Finding]:
    by_value: dict[str, list[Constant]] = defaultdict(list)
    constants = list(islice(_constants(lines), MOST_JUDGED))
    for constant, chance in zip(constants, chances_of_a_decision([each.line for each in constants]), strict=True):
        if chance >= WORTH_A_LOOK:
            by_value[constant.written].append(constant._replace(chance=chance))
    headings = _group_comments(lines)
    for same in by_value.values():
        if not any(_is_accounted_for(c.line, c.line.remarks or headings.get(c.line.quote, "")) for c in same):
            yield _finding(same, lines)


def _is_accounted_for(line: Line, comment: str) -> bool:
    """A comment that says much more than the code does is its explanation, even with no "because" in it."""
    says_more = len(set(terms(comment)) - set(terms(line.code))) >= WORDS_OF_EXPLANATION and not in_doubt(comment)
    return accounts_for(comment) or (says_more and bool(NAMED.match(line.code)))


def _group_comments(lines: list[Line]) -> dict[Quote, str]:
    """A comment over an unbroken run of settings may speak for all of them, if it does not single out the first."""
    comments: dict[Quote, str] = {}
    for line, following in pairwise(lines):
        if following.number == line.number + 1 and NAMED.match(line.code) and NAMED.match(following.code):
            comment = comments.get(line.quote) or " ".join(above.comment for above in line.above)
            about_it, about_first = (set(terms(each.code)) & set(terms(comment)) for each in (following, line))
            if about_it or not about_first:
                comments[following.quote] = comment
    return comments


def values_in_code(lines: list[Line]) -> Iterator[StatedValue]:
    for constant in _constants(lines):
        if constant.name and (found := quantities(constant.written.replace("_", ""))):
            context = f"{in_words(constant.line.function)} {constant.line.remarks}"
            label = in_words(constant.name)
            used_in = " ".join(quote.quote for quote in _uses_of(constant, lines))
            quote = constant.line.quote
            yield StatedValue(label=label, quantity=found[0], quote=quote, context=context, named=True, used_in=used_in)


def _constants(lines: list[Line]) -> Iterator[Constant]:
    for line in lines:
        if setting := NAMED.match(line.code):
            name = in_words(setting["name"])
            value = abs(float(setting["number"].replace("_", "")))
            converts = value in CONVERSIONS and re.search(r" (?:per|to|in) ", name)
            if not (value in NO_CHOICE or converts):
                yield Constant(setting["number"], "setting", setting["name"], line)
            continue
        written_dates = (
            [range(found.start, found.end) for found in dates(line.bare)] if re.search(r"\d[/-]\d", line.bare) else []
        )
        for number in NUMBER.finditer(line.bare):
            if any(number.start() in span for span in written_dates):
                continue
            if (use := _use(line.bare[: number.start()], line.bare[number.end() :], number[1])) is None:
                continue
            name = _nearest_name(line.code[: number.start()])
            if not re.search(r"\blen\(\w+\)\W+$", line.bare[: number.start()]):
                yield Constant(number[1], use, name, line)


def _use(before: str, after: str, written: str) -> Use | None:
    value = float(written.replace("_", ""))
    before, after = before.rstrip(), after.lstrip()
    if value in TRIVIAL or before.endswith(("**", "^", "%", "<>", "<<", ">>")):
        return None
    if before.endswith(("*", "/", "*=", "/=")) or after.startswith(("*", "/")):
        return None if value in CONVERSIONS or re.search(r"[\"']\s*\*$", before) else "factor"
    if re.search(
        r"(?:[<>]=?|\s-[gl][te]|\bbetween|\b(?:min|max|clip|least|greatest)\(.*[,=]|(?:days|weeks)=)$", before, re.I
    ):
        return "threshold"
    if re.search(r"[\w)\]]\s*[+-]=?$", before) and not after.startswith(("]", ":")):
        return None if value in CONVERSIONS else "offset"
    if "." in written and re.search(r"(?:\b(?:then|else|return)|[\]\w]\s=|[\"']:)$", before, re.IGNORECASE):
        return "setting"
    return None


def _nearest_name(code: str) -> str:
    names = [name for name in re.findall(r"[A-Za-z_]\w+", code) if not NOT_A_NAME.fullmatch(name.lower())]
    return names[-1] if names else ""


def _finding(same: list[Constant], lines: list[Line]) -> Finding:
    first = max(same, key=lambda constant: STAKES[constant.use])
    value, where, file = first.written, place(first.line.quote), first.line.quote.file
    what = first.name or "a figure"
    does = {
        "setting": f"sets {what} to {value}",
        "factor": f"applies a factor of {value}" + (f" to {first.name}" if first.name else ""),
        "offset": f"adjusts {what} by {value}",
        "threshold": f"draws a line at {value} for {what}",
    }[first.use]
    uses = _uses_of(first, lines)
    # An odd figure was worked out from something; a round one is more often a plain choice.
    stake = STAKES[first.use] + 0.08 * (len(value.replace(".", "").strip("0")) > 1) + 0.06 * bool(uses and "." in value)
    stake -= 0.15 * (len(value) == 1)
    stake += 0.1 * in_doubt(first.line.remarks) - 0.15 * (len(words(first.line.remarks)) > 7)
    return Finding(
        kind=kinds.CODE_CONSTANT,
        key=f"{file}:{value}",
        summary=f"{where} {does}, with no reason given.",
        subject=f"The {value} for {in_words(first.name)}" if first.name else f"The {value} in {file_name(file)}",
        value=value,
        evidence=[*first.line.evidence, *(c.line.quote for c in same if c is not first), *uses][:6],
        question=f"{where} {does}. Why that figure, and what would make it change?",
        other_wordings=[
            f"How did you arrive at {value}? {where} {does} without saying why.",
            f"{where} {does}. What would your successor need to know before changing it?",
            f"What is behind the {value} in {where}, where it {does.replace(value, 'this figure')}?",
        ],
        stake=min(stake, 0.92),
        variant=first.use,
        confidence=max(constant.chance for constant in same),
    )


def _uses_of(constant: Constant, lines: list[Line]) -> list[Quote]:
    if constant.use != "setting" or not constant.name:
        return []
    name = re.compile(rf"\b{re.escape(constant.name)}\b")
    using = (line for line in lines[:LINES_SEARCHED] if constant.name in line.bare and line is not constant.line)
    return list(islice((line.quote for line in using if name.search(line.bare)), 2))
