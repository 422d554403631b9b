"""Formulas that read other workbooks. Whether those were handed over is for the analysis of the whole folder."""

from collections import defaultdict
from collections.abc import Iterator

from core.formulas import Pattern, Range, Reference
from core.formulas.references import split_place
from core.formulas.syntax import Name, Node, walk
from core.language.composing import file_name
from offboarding.findings import kinds
from offboarding.findings.types import Finding
from offboarding.findings.workbooks.audit import Audit, feeding


def find(audit: Audit) -> Iterator[Finding]:
    books = {pattern: set(_books(audit, pattern, pattern.tree)) for pattern in audit.workbook.patterns}
    readers: dict[str, list[Range]] = defaultdict(list)
    for run in audit.workbook.runs:
        for book in sorted(books[run.pattern]):
            readers[book].append(run.range)
    for book, areas in readers.items():
        if book.casefold() != audit.file.casefold():
            yield _finding(audit, book, areas)


def _books(audit: Audit, pattern: Pattern, tree: Node | None, follow_names: bool = True) -> Iterator[str]:
    for node, _ in walk(tree) if tree else ():
        if isinstance(node, Reference) and node.book:
            yield file_name(node.book)
        elif isinstance(node, Name) and (book := split_place(node.text)[0]):
            yield file_name(book)
        elif isinstance(node, Name) and follow_names:
            yield from _books(
                audit, pattern, audit.workbook.names.resolve(node.text, pattern.sheet, pattern.row), False
            )


def _finding(audit: Audit, book: str, areas: list[Range]) -> Finding:
    place = f"{audit.describe(areas)} in {audit.file}"
    statement = f"The formula for {place} reads another workbook, {book}, which is not among these files."
    reaches = audit.reaches(areas)
    return Finding(
        kind=kinds.MISSING_LINK,
        summary=statement + feeding(reaches),
        evidence=audit.evidence(areas),
        key=audit.key(book),
        subject=f"The link to {book}",
        value=book,
        question=f"{statement} Where is it kept, and who keeps it up to date?",
        other_wordings=[f"Where can your successor find {book}, which {place} reads from?"],
        need="location",
        stake=0.85,
        reaches=reaches,
    )
