"""What every check of one workbook shares, and the words in which they all name its places."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

from core.formulas import Evaluator, Graph, Range, Workbook, name_range
from core.formulas.labels import is_period, shorten
from core.language.composing import counted, file_name, listed, long_date
from core.language.quotes import Quote
from core.readers.quoting import quote_cell
from core.readers.types import Cell, Reading
from offboarding.findings.workbooks.number_roles import settings_read_by

MOST_EVIDENCE = 8
MOST_OF_A_KIND = 30  # In one workbook, those with most at stake. Overrides are exempt: every typed cell is listed.
MOST_TRACES = 200
MOST_REPAIRED = 200  # Cells, for one finding.
MOST_RESULTS = 3


class Audit:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.file = file_name(reading.name)
        self.workbook = Workbook(reading)
        self.evaluator = Evaluator(self.workbook)
        self._traces = 0

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.workbook)

    @cached_property
    def _settings(self) -> set[Range]:
        areas = (area for run in self.workbook.runs for area in settings_read_by(run))
        return {Range.cell(area.sheet, *at) for area in areas if area.height == 1 for at in area.positions()}

    def is_a_setting(self, cell: Range) -> bool:
        """Whether it stands in a row of a function's settings, which are no figures of the business."""
        return any(Range.cell(cell.sheet, cell.top, cell.left + across) in self._settings for across in (-1, 0, 1))

    def key(self, *parts: object) -> str:
        return "|".join(map(str, (self.reading.name, *parts)))

    def first_cell(self, area: Range) -> Cell | None:
        return next((cell for cell in self.workbook.cells_in(area) if cell.text or cell.formula), None)

    def evidence(self, areas: Iterable[Range], most: int | None = MOST_EVIDENCE) -> list[Quote]:
        """For each range, the first cell that holds something, under a locator that runs on to the range's end."""
        quotes = []
        for area in islice(areas, most):
            if cell := self.first_cell(area):
                quote = quote_cell(self.reading, self.workbook.sheets[area.sheet], cell)
                rest = area._replace(top=cell.row, left=cell.column)
                quotes.append(quote.model_copy(update={"locator": rest.locator}))
        return quotes

    def label(self, area: Range) -> str:
        return name_range(self.workbook.sheets[area.sheet], area)

    def describe(self, areas: Sequence[Range]) -> str:
        """Such as `“Price” (Rates!F2:F90)`, or `Calc!B7 and 4 other cells` where they share no label."""
        whole = self.span(areas)
        where = whole.locator if whole else listed([area.locator for area in areas[:2]])
        if not whole and areas[2:]:
            where = f"{areas[0].locator} and {counted(sum(area.size for area in areas[1:]), 'other cell')}"
        labels = {self.label(area) for area in ([whole] if whole else areas[:MOST_EVIDENCE])}
        label = labels.pop() if len(labels) == 1 else ""
        return f"“{label}” ({where})" if label else where

    @staticmethod
    def span(areas: Sequence[Range]) -> Range | None:
        """One range for several that all but fill it, as a column of formulas does around a typed cell."""
        whole = areas[0]
        for area in areas[1:]:
            whole = whole.joined(area)
        is_full = sum(area.size for area in areas) >= 0.9 * whole.size
        return whole if is_full and all(area.sheet == whole.sheet for area in areas) else None

    def reaches(self, areas: Sequence[Range]) -> list[str]:
        """Names of the results that depend on these ranges."""
        self._traces += 1
        if self._traces > MOST_TRACES:
            return []
        own = {self.label(area) for area in areas[:MOST_EVIDENCE]}
        results = [area for area in self.graph.results(areas)[: 4 * MOST_RESULTS] if area not in areas[:MOST_EVIDENCE]]
        names = [name for name in dict.fromkeys(map(self.label, results)) if name not in own and not is_period(name)]
        # "Cost for A-7" adds nothing to "Cost", nor the other way about.
        names = [name for name in names if not any(other.startswith(f"{name} for ") for other in [*names, *own])]
        return names[:MOST_RESULTS] or [area.locator for area in results[:1] if self.label(area) not in own - {""}]


def feeding(reaches: Sequence[str]) -> str:
    """A sentence to end a summary with, or nothing."""
    return f" This feeds {listed([f'“{shorten(name)}”' for name in reaches])}." if reaches else ""


def range_of(sheet: str, cell: Cell) -> Range:
    return Range.cell(sheet, cell.row, cell.column)


def shown(cell: Cell) -> str:
    return cell.text.strip() or cell.formula


def shown_like(number: float, cell: Cell) -> str:
    """A number written in the manner of a cell, so that the two can be compared at a glance."""
    text = cell.text.strip()
    if cell.kind == "date":
        moment = cell._replace(value=number).moment if 0 < number < 100_000 else None
        return long_date(moment) if moment else f"{number:g}"
    places = sum(map(str.isdigit, text.partition(".")[2]))
    if text.endswith("%"):
        return f"{number:.{places}%}"
    if cell.style.number_format == "General" and number != round(number, places):
        places = max(places, 2)
    symbol = next((mark for mark in text if mark in "£$€¥"), "")
    return f"{'-' if number < 0 else ''}{symbol}{abs(number):{',' if ',' in text else ''}.{min(places, 6)}f}"
