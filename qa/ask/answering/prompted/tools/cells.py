"""Following a workbook's formulas, and working them out again with other inputs."""

from collections.abc import Iterable
from itertools import islice

from django.db.models import Q
from pydantic import BaseModel, Field

from core.access import Member
from core.documents.storage import reading_of
from core.errors import Problem
from core.evidence import cite
from core.formulas import Graph, Range, Workbook, explain, name_cell
from core.formulas.recalculation import MOST_CELLS, Place, Trial, recalculate
from core.language.composing import shortened
from core.llm import Material
from core.models import Document, Passage
from core.readers.locators import covers, parse_cells
from qa.ask.answering.prompted.tools.shown import Arguments, Calculation, Shown, file_named, passages_of, passages_shown

CELLS_NAMED = 15
CELLS_OF_A_RANGE = 3
_ADDRESS = "With its sheet, as in Costs!B7."


class TraceCell(Arguments):
    """Show a workbook cell's formula, what feeds it and what it feeds."""

    file: str = Field(max_length=600)
    cell: str = Field(max_length=200, description=_ADDRESS)

    def doing(self, member: Member) -> str:
        return f"Tracing {self.cell} in {shortened(self.file, 80)}"


class Change(BaseModel):
    cell: str = Field(max_length=200, description=_ADDRESS)
    value: float | str = Field(description="A number (5% is 0.05), a text, or a formula that starts with =.")


class Recalculate(Arguments):
    """Work out a copy of a workbook with some cells changed. The file itself never changes."""

    file: str = Field(max_length=600)
    changes: list[Change] = Field(min_length=1, max_length=10)
    watch: list[str] = Field([], max_length=CELLS_NAMED, description="The cells wanted. By default, the final results.")

    def doing(self, member: Member) -> str:
        return f"Recalculating {shortened(self.file, 80)}"


def trace_cell(member: Member, arguments: TraceCell) -> Shown:
    book = _Book(member, arguments.file)
    place = book.place(arguments.cell)
    workbook, start = book.graph.workbook, [Range.cell(*place)]
    pattern, cell = workbook.pattern_at(*place), workbook.cell(*place)
    inputs = pattern.inputs(*place[1:]) if pattern else []
    fed = list(book.graph.reach(start).values())
    lines = [book.told(place)]
    if cell and (explanation := explain(workbook.reading, workbook.sheets[place[0]], cell)):
        lines.append(explanation.sentence)
    for title, areas in (("It is fed by", inputs), ("It feeds, the nearest first", fed)):
        lines.append(f"{title}:" if areas else f"{title}: nothing in this workbook.")
        for area in areas[:CELLS_NAMED]:
            lines += [f"- {area.locator}, which starts with:"] * (area.size > 1)
            lines += [f"- {book.told(at)}" for at in book.filled([area])]
        lines += [f"- and {len(areas) - CELLS_NAMED} more"] * (len(areas) > CELLS_NAMED)
    rows = book.rows([place, *book.filled(inputs), *book.filled(fed)])
    return book.shown("The trace", "\n".join(lines), rows)


def recalculate_cells(member: Member, arguments: Recalculate) -> Shown:
    book = _Book(member, arguments.file)
    changes = {book.place(change.cell): change.value for change in arguments.changes}
    ends = book.graph.results([Range.cell(*place) for place in changes])
    watched = [book.place(cell) for cell in arguments.watch] or book.filled(ends)
    if not (watched := [place for place in watched if book.graph.workbook.cell(*place)]):
        raise Problem("No formula reads those cells, or the cells to watch are empty.")
    trial = Trial([(*place, _formula(value)) for place, value in changes.items()], watched)
    [after] = recalculate(book.graph.workbook.reading, book.graph, [trial])
    if not after:
        raise Problem("That could not be worked out: it gives no figure, or the stored figures cannot be reproduced.")
    lines = [f"In a copy of {book.document.path}:"]
    lines += [f"{book.told(place)}, and is set to {value}" for place, value in changes.items()]
    lines += [
        f"{book.told(place)}, and " + (f"would be {after[place]:.12g}" if place in after else "could not be worked out")
        for place in watched
    ]
    rows, working = book.rows([*after, *changes]), "\n".join(lines)
    evidence = [quote for passage, locator in rows if (quote := cite(passage, None, locator))]
    return book.shown("The recalculation", working, rows, Calculation(working, evidence, is_what_if=True))


def _formula(value: float | str) -> str:
    try:
        return f"={float(value)!r}"
    except ValueError:
        text = str(value)[:500]
        return text if text.startswith("=") else '="{}"'.format(text.replace('"', '""'))


class _Book:
    def __init__(self, member: Member, path: str) -> None:
        self.member = member
        self.document: Document = file_named(member, path)
        reading = reading_of(self.document)
        if not 0 < sum(len(sheet.cells) for sheet in reading.sheets) <= MOST_CELLS:
            raise Problem(f"Only a workbook of up to {MOST_CELLS:,} cells can be traced or recalculated.")
        self.graph = Graph(Workbook(reading))

    def place(self, address: str) -> Place:
        sheets = list(self.graph.workbook.sheets)
        sheet, _, cell = address.strip().rpartition("!")
        found = parse_cells(f"{sheet or (sheets[0] if len(sheets) == 1 else '')}!{cell.upper()}")
        name = next((each for each in sheets if found and each.casefold() == found[0].casefold()), None)
        if not (found and name and found[1].top and found[1][:2] == found[1][2:]):
            raise Problem(f"Give one cell with its sheet, as in Costs!B7. The sheets are: {', '.join(sheets)}.")
        return name, found[1].top, found[1].left

    def filled(self, areas: Iterable[Range]) -> list[Place]:
        cells = (
            (a.sheet, c.row, c.column) for a in areas for c in islice(self.graph.workbook.cells_in(a), CELLS_OF_A_RANGE)
        )
        return list(islice(cells, CELLS_NAMED))

    def told(self, place: Place) -> str:
        sheet, cell = self.graph.workbook.sheets[place[0]], self.graph.workbook.cell(*place)
        name, locator = name_cell(sheet, *place[1:]), sheet.locator(*place[1:])
        value = shortened(cell.text, 200) if cell and cell.text else "empty"
        formula = f" ({shortened(cell.formula, 300)})" if cell and cell.formula else ""
        return f"{name} ({locator}) is {value}{formula}" if name else f"{locator} is {value}{formula}"

    def rows(self, places: list[Place]) -> list[tuple[Passage, str]]:
        """The passage that shows each cell, with the cell's locator."""
        in_rows = Q.create([("locator__endswith", str(row)) for _, row, _ in places], Q.OR)
        near = list(passages_of(self.member, self.document).filter(in_rows).exclude(kind="comment"))
        locators = (self.graph.workbook.sheets[sheet].locator(row, column) for sheet, row, column in places)
        found = ((next((each for each in near if covers(each.locator, at)), None), at) for at in locators)
        return [(passage, at) for passage, at in found if passage]

    def shown(
        self, title: str, text: str, rows: list[tuple[Passage, str]], calculation: Calculation | None = None
    ) -> Shown:
        opening = list(passages_of(self.member, self.document)[:1])  # So that it is hidden when the file is.
        own = Shown([Material.of_text(title, text)], opening, calculation)
        return own + passages_shown(self.member, "The rows of those cells", [passage for passage, _ in rows])
