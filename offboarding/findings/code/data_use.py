"""The files and tables that code reads and writes."""

import re
from collections.abc import Iterator
from typing import Literal

from core.language.composing import file_name
from core.language.quotes import Quote
from core.readers.types import Reading
from offboarding.findings.code.lines import DEFINITION, LINES_SEARCHED, Line
from offboarding.findings.file_names import FILE_NAME, SCRIPTS, extension
from offboarding.findings.types import Mention

WRITES = re.compile(
    r"\bto_(?!date|num)\w+|write|\bsave|export|\bdump|out-file|set-content|(?<![a-z])(?:out|output|dest\w*|target)(?![a-z])"
    r"|[\"'][wax]b?\+?[\"']|\s>>?\s*[\w\"$/]|\bspool\b|\boutfile\b",
    re.IGNORECASE,
)
READS = re.compile(r"read|load|open|import|source|get-content|\bfrom\b|\binput|\bpython3?\b|\bRscript\b", re.IGNORECASE)
ASSIGNED = re.compile(r"^\s*(?:(?:const|let|var|set)\s+)?\$?(\w+)\s*(?:=|<-)", re.IGNORECASE)
STRING = re.compile(r"\"([^\"\n]*)\"|'([^'\n]*)'")
TABLE = re.compile(
    r"\b(?:(?P<write>insert\s+into|merge\s+into|update|create\s+(?:or\s+replace\s+)?(?:table|view)(?:\s+if\s+not\s+exists)?)"
    r"|from|join)\s+(?P<name>[A-Za-z_][\w.]*)(?![\w.(])",
    re.IGNORECASE,
)
ADDRESS = re.compile(r"\w\w://")  # With one letter, it is a drive.
BUCKET = re.compile(r"\b(?:s3|gs|az)://[a-z0-9][a-z0-9.-]+")
KEY = re.compile(r"""(?:["'{$]|secrets\.|env\.)([A-Z][A-Z0-9_]*_(?:KEY|TOKEN|SECRET|PASSWORD))\b""")
PROGRAMS = {"python", "r", "shell", "sql", "powershell", "batch", "matlab", "stata", "sas", "javascript", "ruby"}
# A line in the margin that does more than define something. A file in any other language is taken to be run.
DOES_SOMETHING = {
    "python": re.compile(r"if __name__|with |for |[\w.]+\("),
    **dict.fromkeys(["r", "javascript"], re.compile(r"(?!.*(?:\bfunction\b|=>))\w.*\(")),
}
A_TEST = re.compile(r"(?i)(?:^|/)(?:tests?/|test[-_][^/]*$)|[._](?:test|spec)\.\w+$")
SQL = re.compile(r"\bselect\b|\binsert\s+into\b|\bupdate\s+\S+\s+set\b", re.IGNORECASE)


def files_used(lines: list[Line]) -> Iterator[Mention]:
    for line in (line for line in lines if not DEFINITION.match(line.code)):  # A default there is an example.
        for name in _file_names(line):
            yield Mention(name=name, role=_role(line, name, lines), quote=line.quote)


def tables_used(lines: list[Line]) -> Iterator[Mention]:
    source = "\n".join(line.bare for line in lines)
    if not SQL.search(source):
        return
    temporary = {name.lower() for name in re.findall(r"(\w+)\s+as\s*\(", source, re.IGNORECASE)}
    seen = set()
    for line in lines:
        if re.search(r"\b(?:import|raise|yield|extract)\b", line.bare, re.IGNORECASE):
            continue
        for table in TABLE.finditer(line.bare):
            if table["name"].lower() not in temporary and table[0].lower() not in seen:
                seen.add(table[0].lower())
                yield Mention(
                    name=table["name"], role="writes" if table["write"] else "reads", quote=line.quote, table=True
                )


def _file_names(line: Line) -> list[str]:
    """A string may be a whole name with spaces. Outside strings, `report.json` is as likely to be an attribute."""
    names: list[str] = []
    for string in (double or single for double, single in STRING.findall(line.code)):
        if (found := FILE_NAME.findall(string)) and not ADDRESS.search(string):
            whole = len(found) == 1 and string.endswith(found[0]) and len(file_name(string).split()) <= 5
            names += [file_name(string)] if whole else found
    return names + [name for name in FILE_NAME.findall(line.bare) if "(" not in line.bare]


def _role(line: Line, name: str, lines: list[Line]) -> Literal["reads", "writes", "names"]:
    """By the words around the name, or else around the first use of the variable that holds it."""
    around = [line.code.replace(name, "")]
    if redirect := re.search(r"\s>>?\s", line.bare):
        around = [" > x" if line.code.find(name) > redirect.start() else "read"]
    if variable := ASSIGNED.match(line.bare):
        used = re.compile(rf"\b{variable[1]}\b")
        around += [other.code for other in lines[:LINES_SEARCHED] if other is not line and used.search(other.code)][:1]
    for code in around:
        if WRITES.search(code) and extension(name) not in SCRIPTS:
            return "writes"
        if READS.search(code):
            return "reads"
    return "names"


def accounts_used(lines: list[Line]) -> dict[str, Quote]:
    """The buckets that code names, and the keys that it asks its surroundings for."""
    return {
        name: line.quote for line in reversed(lines) for pattern in (BUCKET, KEY) for name in pattern.findall(line.code)
    }


def is_run(reading: Reading, lines: list[Line]) -> bool:
    """Whether it is a script that does something. A library only defines things, and a test only checks them."""
    language = reading.code[0].language if reading.kind == "code" and reading.code and lines else ""
    acts = DOES_SOMETHING.get(language)
    is_a_test = A_TEST.search(reading.name)
    return language in PROGRAMS and not is_a_test and (not acts or any(acts.match(line.bare) for line in lines))
