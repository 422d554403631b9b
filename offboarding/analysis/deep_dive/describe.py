"""What a file is for and how it works, composed from its structure and its own words."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from core.evidence.trust import Claim
from core.formulas import Range, Workbook, explain
from core.language.composing import capitalised, clipped, counted, file_name, listed, long_date, quoted
from core.language.quantities import quantities
from core.language.quotes import Quote
from core.language.terms import words
from core.readers.quoting import quote_block, quote_cell, quote_lines
from core.readers.rows import split_row
from core.readers.types import Cell, Reading, Sheet, Table
from offboarding.analysis.deep_dive.interface import File
from offboarding.analysis.types import Report, Statement
from offboarding.findings.types import FileAudit, Sentence

Point = tuple[str, Sequence[Quote]]

TABLES, FORMULAS, SENTENCES = 6, 8, 8
NOUNS = {"pdf": "a PDF", "slides": "a slide deck", "notebook": "a notebook", "text": "a set of notes"}
NOUNS |= {"picture": "a picture of text", "recording": "a recording", "transcript": "a transcript"}
LANGUAGES = {"sql": "an SQL query", "r": "an R script", "vba": "a macro", "shell": "a shell script"}
SETTINGS = ("json", "yaml", "toml", "ini", "xml")
STATES_ITS_AIM = re.compile(
    r"^(?:this|these) (?:\w+ ){1,3}(?:covers?|describes?|sets? out|explains?|lists?|records?|shows?|governs?)\b"
    r"|^the (?:purpose|aim) of|\bit sets out\b",
    re.IGNORECASE,
)
INSTRUCTIVE = re.compile(
    r"\b(?:must|shall|should|always|never|every|each|before|after|then|if|when|by the|due|send|run|check|confirm)\b",
    re.I,
)


def describe(file: File) -> Report:
    reading = file.reading
    if reading.sheets:
        purpose, workings = _workbook(reading, file.audit)
    elif reading.code:
        purpose, workings = _code(reading, file.audit)
    else:
        purpose, workings = _prose(reading, file.audit)

    def statements(points: list[Point]) -> list[Statement]:
        anchored = ((text, file.anchors.evidence(quotes)) for text, quotes in points)
        return [Statement.of(Claim.stated(text, found) if found else Claim.inferred(text)) for text, found in anchored]

    return Report(purpose=statements(purpose), workings=statements(workings))


def _workbook(reading: Reading, audit: FileAudit) -> tuple[list[Point], list[Point]]:
    name = file_name(reading.name)
    pairs = ((sheet, table) for sheet in reading.sheets for table in sheet.tables if table.headings)
    tables = list(islice(pairs, TABLES))
    first_row = _first_row(reading, *tables[0]) if tables else []
    if reading.kind == "table" and tables:
        return [(f"{name} is a table of data, with {_shape(tables[0][1])}.", first_row)], []
    formulas = list(_formulas(reading))
    # A sheet is mostly built from left to right and top to bottom, so its last formulas are its results.
    results = list(dict.fromkeys(label for label, _ in formulas if label))[-3:]
    title = _title(reading)
    what = "a database" if reading.kind == "database" else "a workbook"
    what += f", headed {quoted(title[0].quote)}," if title else ""
    sheets = listed([sheet.name + " (hidden)" * sheet.hidden for sheet in reading.sheets], 6)
    does = f"that works out {listed(results)}" if results else f"that holds {sheets}"
    evidence = [*title, *(quotes[0] for _, (_, quotes) in formulas[-1:])] or first_row
    shapes: list[Point] = [
        (f"The {'hidden ' * sheet.hidden}sheet {sheet.name} has {_shape(table)}.", _first_row(reading, sheet, table))
        for sheet, table in tables
    ]
    instructions = [sentence for sentence in audit.sentences if INSTRUCTIVE.search(sentence.text)]
    notes: list[Point] = [
        (f"A note at {s.quote.locator} says {quoted(s.text)}.", [s.quote]) for s in _telling(instructions, 3)
    ]
    return [(f"{name} is {what} {does}.", evidence)], [*shapes, *(point for _, point in formulas), *notes]


def _title(reading: Reading) -> list[Quote]:
    """The first sheet's opening words, where they stand alone in their row."""
    sheet = reading.sheets[0]
    first = list(islice(sheet.cells.values(), 2))
    alone = len(first) == 2 and first[0].row < first[1].row and first[0].kind == "text" and " " in first[0].text
    return [quote_cell(reading, sheet, first[0])] if alone else []


def _shape(table: Table) -> str:
    rows, headings = counted(table.area.bottom - table.first_data_row + 1, "row"), list(table.headings.values())
    return f"{rows} under the heading{'s' * (len(headings) > 1)} {listed(headings, 8)}"


def _first_row(reading: Reading, sheet: Sheet, table: Table) -> list[Quote]:
    cells = (sheet.cells.get((table.first_data_row, column)) for column in table.headings)
    return [quote_cell(reading, sheet, cell) for cell in cells if cell and cell.text][:1]


def _formulas(reading: Reading) -> Iterator[tuple[str, Point]]:
    """The most copied formulas, each in words, in the order in which the sheets have them."""
    workbook = Workbook(reading)
    extents: dict[int, Range] = {}
    for run in workbook.runs:
        extents[id(run.pattern)] = extents.get(id(run.pattern), run.range).joined(run.range)
    commonest = {id(p) for p in sorted(workbook.patterns, key=lambda p: -p.size)[:FORMULAS]}
    for pattern in (pattern for pattern in workbook.patterns if id(pattern) in commonest):
        sheet = workbook.sheets[pattern.sheet]
        cell = sheet.cells[pattern.row, pattern.column]
        if "#REF!" not in cell.formula and (said := explain(reading, sheet, cell)) and len(said.words) < 240:
            label, where = _label(sheet, cell, extents[id(pattern)], said.label), extents[id(pattern)].locator
            text = f"{capitalised(label)} ({where}) is {said.words}." if label else f"{where} is {said.words}."
            yield label, (text, [quote_cell(reading, sheet, cell)])


def _label(sheet: Sheet, cell: Cell, extent: Range, own: str) -> str:
    """A block of rows and columns is not named by its first row, or by its first column."""
    if extent.width > 1 and extent.height > 1:
        return ""
    if extent.height > 1:
        return sheet.heading(cell.row, cell.column) or own
    return (sheet.row_label(cell.row, cell.column) if extent.width > 1 else "") or own


def _code(reading: Reading, audit: FileAudit) -> tuple[list[Point], list[Point]]:
    code, name = reading.code[0], file_name(reading.name)
    language = code.language.lower()
    what = (
        "a settings or data file" if language in SETTINGS else LANGUAGES.get(language, f"a {language.title()} script")
    )
    what = NOUNS.get(reading.kind, what)
    first_line = next((n for n, line in enumerate(code.lines, 1) if line.strip()), 1)
    top = {quote_lines(reading, code, n).locator for n in range(first_line, min(first_line + 2, len(code.lines)) + 1)}
    raised = {(quote.locator) for finding in audit.findings for quote in finding.evidence}
    own = [
        s
        for s in audit.sentences[:2]
        if (s.source != "comment" or s.quote.locator in top - raised) and s.text.count(" ") > 2
    ]
    purpose: Point = (f"{name} is {what}.", [quote_lines(reading, code, first_line)])
    if own:
        purpose = (f"{name} is {what}, described as {quoted(own[0].text, most=220)}.", [own[0].quote])
    workings: list[Point] = []
    for role, verb in (("reads", "reads"), ("writes", "writes"), ("names", "also refers to")):
        if mentions := {m.name: m for m in audit.mentions if m.role == role}:
            names = [f"the table {m.name}" if m.table else m.name for m in mentions.values()]
            workings.append((f"It {verb} {listed(names, 6)}.", [m.quote for m in mentions.values()][:4]))
    if settings := [v for v in audit.values if v.named and re.match(r"\W*\w+\W*[=:<]", v.quote.quote)][:6]:
        values = list(dict.fromkeys(f"{value.label} ({value.quantity.text})" for value in settings))
        workings.append((f"Its fixed figures are {listed(values, 6)}.", [value.quote for value in settings[:4]]))
    remarks = [s for s in audit.sentences if s not in own[:1] and s.quote.locator not in raised]
    return [purpose], [*workings, *map(_in_its_words, _telling(remarks, 3))]


def _prose(reading: Reading, audit: FileAudit) -> tuple[list[Point], list[Point]]:
    name = file_name(reading.name)
    opening = [quote_block(reading, block, block.text[:200]) for block in reading.blocks[:1]]
    if reading.kind == "mail":
        sender = re.sub(r"\s*<.*", "", reading.author).strip('"')
        sent = f" on {long_date(reading.dated)}" if reading.dated else ""
        what = "a message" + f" from {sender}" * bool(sender) + sent
    else:
        what = NOUNS.get(reading.kind, "a document")
    headings = [block for block in reading.blocks if block.kind == "heading" and block.text != audit.title]
    if audit.title and (reading.kind == "mail" or not set(words(audit.title)) <= set(words(name))):
        what += f", headed {quoted(audit.title)}"
    elif not (audit.title or headings) and reading.blocks and (first := reading.blocks[0].text.strip()):
        what += f", beginning {quoted(first.splitlines()[0], most=70)}"
    aim = next((sentence for sentence in audit.sentences[:8] if STATES_ITS_AIM.search(sentence.text)), None)
    covered = listed(list(dict.fromkeys(clipped(block.text, most=50) for block in headings)), 8)
    sections = [quote_block(reading, block) for block in headings[:2]]
    purpose: list[Point] = [(f"{name} is {what}.", opening)]
    if aim:
        purpose = [(f"{name} says of itself: {quoted(aim.text, most=260)}.", [aim.quote])]
        purpose += [(f"Its sections are {covered}.", sections)] * (len(headings) > 1)
    elif len(headings) > 1:
        purpose = [(f"{name} is {what}, with sections on {covered}.", sections)]
    raised = {finding.evidence[0] for finding in audit.findings if finding.evidence and finding.stake > 0.5}
    return purpose, [
        _in_its_words(s)
        for s in _telling([s for s in audit.sentences if s.quote not in raised and s is not aim], SENTENCES)
    ]


def _telling(sentences: list[Sentence], most: int) -> list[Sentence]:
    """The sentences that say most about how the work is done, in their own order."""

    def worth(sentence: Sentence) -> int:
        text = sentence.text
        return 2 * (sentence.source == "step") + bool(quantities(text)) + bool(INSTRUCTIVE.search(text))

    full = {s.text: s for s in sentences if 4 <= s.text.count(" ") <= 60}
    scores = {text: worth(sentence) for text, sentence in full.items()}
    best = set(sorted((text for text in full if scores[text]), key=lambda text: -scores[text])[:most])
    return [sentence for text, sentence in full.items() if text in best]


def _in_its_words(sentence: Sentence) -> Point:
    return plainly(sentence), [sentence.quote]


def plainly(sentence: Sentence) -> str:
    """A sentence fit to stand alone. A table's row reads "Monday: bank the takings (owner: Sam)"."""
    text = sentence.text
    if sentence.source == "row" and len(fields := split_row(text)) > 1:
        first, second, *rest = fields
        details = "; ".join(f"{field.label.lower()}: {field.value}".lstrip(": ") for field in rest)
        text = f"{first.value}: {second.value}" + f" ({details})" * bool(details)
    text = capitalised(clipped(text, most=400))
    return text if text.endswith(("?", "!", "…")) else f"{text}."
