"""Particular customers, people or items that code singles out."""

import re
from collections.abc import Iterator

from core.language.composing import in_words, listed, place
from core.language.reasons import accounts_for
from offboarding.findings import kinds
from offboarding.findings.code.figures import WORTH_A_LOOK, chances_of_a_decision
from offboarding.findings.code.lines import Line
from offboarding.findings.types import Finding

LITERAL = r"""(?:"[^"\n]{1,60}"|'[^'\n]{1,60}'|(?<![\w.])\d+(?![\w.]))"""
LIST = rf"(?:c|set)?[\[({{]+\s*(?P<values>{LITERAL}(?:\s*,\s*{LITERAL})*)"
FIELD = r"(?<![%\w])(?P<field>[A-Za-z_]\w*)[\"'\])]*"
TESTS = [
    re.compile(rf"{FIELD}\s*(?P<test>===?|!==?|<>|-eq|-ne|\s(?:not\s+)?like)\s*(?P<values>{LITERAL})", re.IGNORECASE),
    re.compile(rf"\b(?:where|and|or|when|if)\s+(?:\w+\.)?{FIELD}\s*(?P<test>=)\s*(?P<values>{LITERAL})", re.IGNORECASE),
    re.compile(rf"{FIELD}(?P<test>\s+(?:not\s+)?in\s*|\s*%in%\s*|\.isin\(|\.startswith){LIST}", re.IGNORECASE),
    re.compile(rf"^\s*\$?{FIELD}\s*(?P<test>=|<-|:)\s*{LIST}", re.IGNORECASE),
]
LEAVES_OUT = re.compile(r"!=|<>|-ne\b|\bnot\b|[\[(&,]\s*[~!]|\bcontinue\b|\bdrop", re.IGNORECASE)
EXCLUDING_NAME = re.compile(r"\b(?:skip|exclu|ignor|omit|block|black|deny|drop|exempt|suppress|bad|never)")
SPECIAL_NAME = re.compile(r"\b(?:special|overrid|exception|manual|vip|legacy|hold|force)")
IDENTIFYING_FIELD = re.compile(
    r"\b(?:id|ids|no|num|number|code|ref|account|acct|sku|name|customer|client|supplier|vendor)\b"
)
REPLY_CODE = re.compile(r"(?:\w+ )?(?:status|resp|response|reply|rc)|(?:(?:status|http|error|exit) )?code")
TECHNICAL_FIELD = re.compile(
    r"^(?:name|suffix|ext|mode|method|encoding|platform|status code|returncode|errno|\w*type)$"
)


def special_cases(lines: list[Line]) -> Iterator[Finding]:
    for position, line in enumerate(lines):
        if not line.code or accounts_for(line.remarks) or re.match(r"\s*for\b", line.code):
            continue
        following = [later.code.strip() for later in lines[position + 1 : position + 12]]
        statement = " ".join([line.code, *following]) if line.code.endswith(("(", "[", "{", ",")) else line.code
        for test in (found for pattern in TESTS for found in pattern.finditer(statement)):
            values = [value.strip("'\"%") for value in re.findall(LITERAL, test["values"])]
            field = in_words(test["field"])
            skips = following[:1] in (["continue"], ["next"], ["continue;"]) or bool(EXCLUDING_NAME.search(field))
            leaves_out = skips != bool(LEAVES_OUT.search(line.bare))
            if test.start() < len(line.code) and (stake := _stake(field, values, leaves_out)):
                shown = [later for later in lines[position + 1 : position + 3] if later.code][:1]
                if (chance := chances_of_a_decision([line])[0]) >= WORTH_A_LOOK:
                    found = _finding(line, shown, test["field"], values, leaves_out, stake)
                    yield found.model_copy(update={"confidence": chance})


def _stake(field: str, values: list[str], leaves_out: bool) -> float:
    """Zero for an ordinary test, such as of a status or a flag."""
    if all(len(value) < 2 or value.startswith(("_", ".", "-")) for value in values) or any("." in v for v in values):
        return 0
    if field == "not" or (REPLY_CODE.fullmatch(field) and all(re.fullmatch(r"[1-5]\d\d", v) for v in values)):
        return 0
    ids = all(re.search(r"\d\d", value) and not re.match(r"\d{4}-\d\d|utf", value) for value in values)
    if ids and not TECHNICAL_FIELD.match(field) and (len(values[0]) > 2 or IDENTIFYING_FIELD.search(field)):
        return 0 if re.search(r"\b(?:year|month|day|hour)s?\b", field) else 0.84 if leaves_out else 0.8
    if EXCLUDING_NAME.search(field) or SPECIAL_NAME.search(field):
        return 0 if re.search(r"\b(?:col|column|dir|file|word|field)s?\b", field) else 0.78
    return 0.74 * bool(IDENTIFYING_FIELD.search(field) and all(value[:1].isupper() for value in values))


def _finding(line: Line, after: list[Line], field: str, values: list[str], leaves_out: bool, stake: float) -> Finding:
    where, names, them = place(line.quote), listed(values), "them" if len(values) > 1 else "it"
    which = f"{names} ({field})" if field.isupper() else f"{field} {names}"
    does = f"leaves out {which}" if leaves_out else f"gives {which} special treatment"
    return Finding(
        kind=kinds.SPECIAL_CASE,
        key=f"{line.quote.file}:{','.join(sorted(values))}",
        summary=f"{where} {does}, with no reason given.",
        subject=f"The exclusion of {names}" if leaves_out else f"The special case for {names}",
        value=", ".join(values),
        evidence=[*line.evidence, *(later.quote for later in after if not leaves_out or values[0] in later.code)],
        question=f"{where} {does}. Why, and should that carry on after you leave?",
        other_wordings=[
            f"What is different about {names}? {where} {'leaves' if leaves_out else 'singles'} {them} out by {field}.",
            f"{where} {does}. What is the story there?",
        ],
        need="override",
        stake=stake,
        variant="leaves out" if leaves_out else "list" if len(values) > 2 else "",
    )
