"""Source in any common language as lines, each split into its code, its strings and its comment."""

import re
from dataclasses import dataclass, field

from core.language.quotes import Quote
from core.readers.locators import span_locator
from core.readers.types import Code, Reading

LONGEST_LINE = 1000  # Anything longer was written by a machine.
LINES_SEARCHED = 2000  # For the uses of a variable, so that a huge file costs no more than its length.
# A longer file is an export or a dump, whose numbers nobody chose.
LONGEST_PROGRAM, LONGEST_SETTINGS = 2_000_000, dict.fromkeys(["json", "xml", "yaml", "log"], 20_000)
DOUBLE, SINGLE = r'"(?:\\.|[^"\\\n])*"', r"'(?:\\.|[^'\\\n])*'"
SLASHES = r"(?<!:)//[^\n]*|/\*.*?(?:\*/|\Z)"
SYNTAX = {  # Languages: (comments, strings)
    "python": (
        r"#[^\n]*|^[ \t]*\"\"\".*?\"\"\"|^[ \t]*'''.*?'''",
        rf"\"\"\".*?\"\"\"|'''.*?'''|{DOUBLE}|{SINGLE}",
    ),
    "sql": (r"--[^\n]*|/\*.*?(?:\*/|\Z)", r"'[^'\n]*'"),
    "vba": (r"'[^\n]*|^[ \t]*rem\b[^\n]*", r'"[^"\n]*"'),
    "batch": (r"^[ \t]*(?:@?rem\b|::)[^\n]*", r'"[^"\n]*"'),
    "javascript typescript java c c++ c# go rust kotlin scala swift php sas stata groovy": (
        SLASHES,
        f"{DOUBLE}|{SINGLE}",
    ),
    # In R Markdown, all but the inside of a chunk is prose.
    "r": (r"#[^\n]*|(?:\A---|^```[ \t]*$).*?(?:^```\{[^\n]*|\Z)|^```\{[^\n]*", f"{DOUBLE}|{SINGLE}"),
    "matlab": (r"%[^\n]*", f"{DOUBLE}|{SINGLE}"),
    "": (r"(?<![\w$])#[^\n]*|<#.*?#>|^[ \t]*(?://|;)[^\n]*", f"{DOUBLE}|{SINGLE}"),
}
TOKENS = {
    language: re.compile(f"(?P<comment>{comments})|{strings}", re.DOTALL | re.MULTILINE | re.IGNORECASE)
    for languages, (comments, strings) in SYNTAX.items()
    for language in languages.split(" ")
}
EMBEDDED_SQL = re.compile(r"\bselect\b.+\bfrom\b|\b(?:update|delete)\b.+\bwhere\b", re.IGNORECASE | re.DOTALL)
COMMENT_MARKS = re.compile(
    r"^(?:[\s#/*;%:'\"=-]|rem\b|(?<=[#*]['\s] )@\w+|(?<=\* )@\w+)+|[\s*/\"'=#-]+$", re.IGNORECASE
)
BRACKET = re.compile(r"([\w.]{0,60})([(){}])")
DEFINITION = re.compile(r"^\s*(?:(?:public|private|async|export)\s+)*(?:def|function|sub|func)\s+(\w+)", re.IGNORECASE)


@dataclass
class Line:
    number: int
    code: str  # Without its comment.
    bare: str  # The same, with the inside of each string blanked.
    comment: str
    function: str
    quote: Quote
    call: str = ""  # The function whose arguments, begun on an earlier line, it goes on with.
    above: list["Line"] = field(default_factory=list, repr=False)  # The comment lines directly over it.

    @property
    def remarks(self) -> str:
        return " ".join(line.comment for line in [*self.above, self] if line.comment)

    @property
    def evidence(self) -> list[Quote]:
        return [self.quote, *(line.quote for line in self.above[-2:])]


def lines_of(reading: Reading) -> list[Line]:
    return [line for code in reading.code if not is_a_dump(code) for line in _lines(reading, code)]


def is_a_dump(code: Code) -> bool:
    return len(code.text) > LONGEST_SETTINGS.get(code.language, LONGEST_PROGRAM)


def _lines(reading: Reading, code: Code) -> list[Line]:
    lines: list[Line] = []
    above: list[Line] = []
    function, open_calls = "", list[str]()
    layers = (layer.split("\n") for layer in _layers(code.text, code.language.lower()))
    for number, (written, source, bare, comment) in enumerate(zip(code.lines, *layers, strict=True), 1):
        comment = "" if comment.startswith("#!") else COMMENT_MARKS.sub("", comment[:LONGEST_LINE].strip())
        if not (source.strip() or comment) or len(written) > LONGEST_LINE:
            above = []
            continue
        if defined := DEFINITION.match(bare):
            function = defined[1]
        elif code.language == "python" and source[:1].strip():
            function = ""
        quote = Quote(
            file=reading.name, locator=span_locator("line", number, number, code.place), quote=written.strip()
        )
        line = Line(number, source.rstrip(), bare.rstrip(), comment, function, quote, "".join(open_calls[-1:]))
        for name, bracket in BRACKET.findall(bare):
            open_calls = [*open_calls[-20:], name * (bracket == "(")] if bracket in "({" else open_calls[:-1]
        lines.append(line)
        if line.code:
            line.above, above = above, []
        else:
            above.append(line)
    return lines


def _layers(text: str, language: str) -> tuple[str, str, str]:
    """Three copies of the text, all of its length: code, code without strings, and comments."""
    source, bare, comments, position = [], [], [], 0
    for token in TOKENS.get(language, TOKENS[""]).finditer(text):
        between, words = text[position : token.start()], token[0]
        position = token.end()
        if token["comment"]:
            parts = (_blank(words), _blank(words), words)
        elif EMBEDDED_SQL.search(words[:LONGEST_LINE]):
            parts = (words, _layers(words, "sql")[1], _blank(words))
        else:
            parts = (words, words[0] + _blank(words[1:-1]) + words[-1], _blank(words))
        source += [between, parts[0]]
        bare += [between, parts[1]]
        comments += [_blank(between), parts[2]]
    rest = text[position:]
    return "".join(source) + rest, "".join(bare) + rest, "".join(comments) + _blank(rest)


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))
