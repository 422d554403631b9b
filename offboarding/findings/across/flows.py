"""Which file feeds which, and which files are relied on but absent."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from fnmatch import fnmatch

from core.language.composing import file_name, listed, opened, place
from core.language.editions import PLACEHOLDER, WORKBOOKS, family
from core.language.quotes import squeeze
from core.language.terms import terms
from offboarding.findings import kinds
from offboarding.findings.file_names import SCRIPTS, extension
from offboarding.findings.types import FileAudit, Finding, Flow, Mention, crowding

COLUMNS_IN_COMMON, SOURCES_TRIED = 3, 20
SORTS = {
    "workbook": WORKBOOKS,
    "database": {".sqlite", ".db", ".accdb", ".mdb"},
    "document": {".docx", ".doc", ".pptx", ".ppt"},
    "script": SCRIPTS,
}
FETCHED = re.compile(
    r"\b(?:export|download|extract|save|generate|comes? out)\w*\b.*\b(?:as|to|called|named)\s+\S*$", re.I | re.S
)
TAKEN = re.compile(r"\b(?:get|export|download|pull|fetch|extract)\s+(?:the\s+|a fresh\s+)?$", re.IGNORECASE)
FROM_A_SYSTEM = re.compile(r"\W*(?:from|out of) .*(?:[>→]|\b(?:portal|system|site|website|menu|tab|screen)\b)", re.I)


class Folder:
    """Finds the uploaded file that a name means, allowing for dates, placeholders and names with spaces."""

    def __init__(self, audits: list[FileAudit]) -> None:
        self._by_name = {file_name(audit.name).lower(): audit.name for audit in audits}
        self._by_family = {_family(audit.name): audit.name for audit in audits if family(audit.name)}
        self._by_last_word: dict[str, list[str]] = defaultdict(list)
        for name in self._by_name:
            self._by_last_word[name.rpartition(" ")[2]].append(name)
        self._headed: dict[str, list[set[str]]] = defaultdict(list)
        for audit in audits:
            for heading in {file_name(audit.name), audit.title, *(sentence.heading for sentence in audit.sentences)}:
                for term in (held := set(terms(heading))):
                    self._headed[term].append(held)

    def holds(self, mention: Mention) -> bool:
        if not mention.by_title:
            return self.find(mention.name, mention.quote.quote) is not None
        # People are loose about the last word: the "Pricing Workbook" may be called "Pricing model".
        wanted = set(terms(mention.name.rpartition(" ")[0]))
        return not wanted or any(wanted <= held for held in self._headed.get(min(wanted), []))

    def find(self, name: str, sentence: str = "") -> str | None:
        name, sentence = name.lower(), squeeze(sentence).lower()
        spaced = next((whole for whole in self._by_last_word.get(name, []) if whole in sentence), name)
        if len(start := name.partition("{")[0]) > 2 and start != name:  # "sales_{region}.csv" is any of those.
            spaced = next((each for each in self._by_name if fnmatch(each, re.sub(r"\{.*?\}", "*", name))), name)
        return self._by_name.get(spaced) or self._by_family.get(_family(name))


def flows_between(audits: list[FileAudit]) -> list[Flow]:
    folder, made = Folder(audits), _made_by_scripts(audits)
    flows: dict[tuple[str, str], Flow] = {}
    for audit in audits:
        for mention in audit.mentions:
            if mention.role == "names" and not mention.feeds:
                continue
            ends, missing = [], []
            for name in filter(None, (mention.name, mention.feeds)):
                found = None if mention.table else folder.find(name, mention.quote.quote)
                ends.append(found or made.get(_family(name), name))
                if not (found or mention.table or _family(name) in made):
                    missing.append(name)
            source, target = [audit.name, *ends] if mention.role == "writes" else [*ends, audit.name][:2]
            if source != target:
                flows.setdefault(
                    (source, target),
                    Flow(
                        source=source, target=target, missing=missing, evidence=mention.quote, inferred=mention.inferred
                    ),
                )
    for flow in _by_columns(audits):
        flows.setdefault((flow.source, flow.target), flow)
    return list(flows.values())


def _by_columns(audits: list[FileAudit]) -> Iterator[Flow]:
    """A script that is given its input when it is run names no file, but it does name the columns that it needs."""
    offering: dict[str, list[str]] = defaultdict(list)
    for audit in audits:
        for column in audit.columns.offered:
            offering[column].append(audit.name)
    for audit in audits:
        if any(mention.role == "reads" for mention in audit.mentions):
            continue
        expected = audit.columns.expected
        shared = Counter(name for column in expected for name in offering[column][:SOURCES_TRIED] if name != audit.name)
        for source, count in shared.most_common(1):
            if count >= COLUMNS_IN_COMMON:
                quote = next(quote for column, quote in expected.items() if source in offering[column])
                yield Flow(source=source, target=audit.name, evidence=quote, inferred=True)


def absent_files(audits: list[FileAudit]) -> Iterator[Finding]:
    folder, made = Folder(audits), _made_by_scripts(audits)
    absent: dict[tuple[str, str], list[Mention]] = defaultdict(list)
    for mention in (mention for audit in audits for mention in audit.mentions if not mention.table):
        is_a_pattern = not family(mention.name) or PLACEHOLDER.match(mention.name)  # "*.csv", "{name}.zip"
        if not is_a_pattern and _family(mention.name) not in made and not folder.holds(mention):
            absent[_family(mention.name)].append(mention)
    # A page, a script or a data file that is only mentioned is nearly always an example, a link or an output.
    absent = {name: found for name, found in absent.items() if any(map(_is_relied_on, found))}
    named_by = Counter(mentions[0].quote.file for mentions in absent.values())
    for mentions in absent.values():
        finding = _finding(sorted(mentions, key=lambda mention: mention.role != "reads"))
        finding.stake = round(finding.stake * crowding(named_by[mentions[0].quote.file]), 3)
        yield finding


def _is_relied_on(mention: Mention) -> bool:
    is_kept_up = _sort_of(mention.name) in ("workbook", "database", "document")
    return mention.role == "reads" or bool(mention.feeds) or mention.by_title or is_kept_up


def _made_by_scripts(audits: list[FileAudit]) -> dict[tuple[str, str], str]:
    """Files that running a script brings back, so that their absence loses nothing."""
    return {_family(m.name): m.name for audit in audits for m in audit.mentions if m.role == "writes" and not m.table}


def _family(name: str) -> tuple[str, str]:
    return family(name) or name.lower(), ".xlsx" if extension(name) in WORKBOOKS else extension(name)


def _says_how_to_get(mention: Mention) -> bool:
    """As in "Export the bookings as bookings.csv", or "Get bookings.csv from Diary > Export"."""
    before, _, after = mention.quote.quote.partition(mention.name)
    return (
        bool(FETCHED.search(before) or (TAKEN.search(before) and FROM_A_SYSTEM.match(after))) and not mention.by_title
    )


def _finding(mentions: list[Mention]) -> Finding:
    first = mentions[0]
    name, where = f"the {first.name}" if first.by_title else first.name, place(first.quote)
    users = list(dict.fromkeys(file_name(mention.quote.file) for mention in mentions))
    uses = "reads" if first.role == "reads" else "refers to"
    # An export can be made again. A workbook or a document was somebody's work.
    stake = 0.6 + 0.08 * (first.role == "reads") + 0.1 * (extension(name) not in (".csv", ".txt", ".json", ".dat"))
    stake -= 0.08 * first.by_title
    return Finding(
        kind=kinds.ABSENT_FILE,
        key=" ".join(_family(name)),
        summary=f"{opened(name)} is needed by {listed(users)}, but is not among the files.",
        subject=f"The missing {first.name}",
        value=first.name,
        evidence=list(dict.fromkeys(mention.quote for mention in mentions))[:5],
        question=f"{where} {uses} {name}, which is not among these files. Where is it, and who keeps it up to date?",
        other_wordings=[f"{where} {uses} {name}, which was not handed over. Who supplies it, and when?"],
        need="location",
        variant="title" if first.by_title else f"{first.role} {_sort_of(name)}",
        explained_by=next((m.quote for m in mentions if m.role == "names" and _says_how_to_get(m)), None),
        stake=stake + 0.04 * (len(users) > 1),
    )


def _sort_of(name: str) -> str:
    return next((sort for sort, endings in SORTS.items() if extension(name) in endings), "data")
