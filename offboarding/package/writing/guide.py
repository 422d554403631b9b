"""The guide to the files, from the deep dives and the narrative."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from core.engines import calls_a_model
from core.evidence.trust import Claim, Label
from core.readers.types import GRIDS
from offboarding.analysis.results import FileReport
from offboarding.package.content import Entry, Part, key_of
from offboarding.package.sources import Sources
from offboarding.package.writing.entry_text import in_single_quotes, sentence

FLOW, EACH_FILE = "What feeds what", "File by file"
MOST_FILES, ONLY_ITS_KIND = 15, 8  # So few words, as in "A Python script.", tell a newcomer nothing.
DETAILED_FILES = 6
WORKINGS = 4
# Layout, a formula that could not be put into words, and what the flows already say.
NO_HELP = re.compile(r"^The (?:hidden )?sheet |\b[A-Z]{4,}\(|^It (?:also refers to|reads|writes) ")
A_PLACE = re.compile(r"\([^()]*![^()]*\)")


def guide_entries(sources: Sources, entries: list[Entry]) -> Iterator[Entry]:
    for statement in sources.narrative.flow:
        yield _entry(statement, key_of("flow", statement.text), topic=FLOW)
    cited = Counter(item.file for entry in entries for item in entry.all_evidence)
    quoted = {item.quote for entry in entries if entry.label == Label.FILE_SAYS for item in entry.evidence}
    reports = sorted(sources.reports, key=lambda each: (-cited[each.document.path], each.document.path))
    told = (list(_of_file(each, quoted, detailed=rank < DETAILED_FILES)) for rank, each in enumerate(reports))
    yield from chain.from_iterable(islice(filter(None, told), MOST_FILES))
    for old, new in islice(sources.superseded.items(), MOST_FILES):
        text = f"Out of date: use {new}." if new else "Out of date."
        evidence = [item for each in reports if each.document.path == new for item in _opening_evidence(each)]
        yield _entry(Claim.inferred(text, evidence), key_of("old", old), topic=EACH_FILE, title=old)


def _of_file(each: FileReport, quoted: set[str], *, detailed: bool) -> Iterator[Entry]:
    """A document's own sentences belong in the other parts, so only a workbook or a script has its workings here."""
    path, name = each.document.path, each.document.name
    is_worked = each.document.kind in (*GRIDS, "code", "notebook")
    if calls_a_model(each.engine):  # Only what a program described needs sifting.
        written = [*each.report.purpose, *each.report.workings[: WORKINGS * (detailed and is_worked)]]
        for position, statement in enumerate(written):
            yield _entry(
                statement, key_of("file", path, statement.text if position else ""), topic=EACH_FILE, title=path
            )
        return
    new = [s for s in each.report.purpose if not any(item.quote in quoted for item in s.evidence)]
    statements = (new or each.report.purpose)[: 2 if detailed else 1]
    if detailed and is_worked:
        fresh = [s for s in each.report.workings if s.evidence and s.evidence[0].quote not in quoted]
        once_each = {A_PLACE.sub("", s.text): s for s in reversed(fresh) if not NO_HELP.search(s.text)}
        statements += [s for s in fresh if s in once_each.values()][:WORKINGS]
    for position, statement in enumerate(statements):
        text = re.sub(rf"^{re.escape(name)} (?:is|says of itself:) ", "", statement.text)
        text = in_single_quotes(re.sub(r"^“([^”]*)”\.?$", r"\1", text))
        claim = statement.model_copy(update={"text": sentence(text)})
        if len(text.split()) > ONLY_ITS_KIND:
            yield _entry(claim, key_of("file", path, statement.text if position else ""), topic=EACH_FILE, title=path)


def _opening_evidence(each: FileReport) -> list:
    return [item for statement in each.report.purpose[:1] for item in statement.evidence[:1]]


def _entry(claim: Claim, key: str, **place: str) -> Entry:
    fields = claim.model_dump(include=set(Claim.model_fields))
    return Entry.model_validate(fields | place | {"key": key, "part": Part.FILES})
