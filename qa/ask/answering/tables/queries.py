"""The ways in which a question can be read as a query of one table."""

from collections.abc import Iterator

from core.search.similarity import closeness
from core.tables import Column, Operation, Query
from qa.ask.answering.asked import Asked
from qa.ask.answering.tables.conditions import Match, chosen, comparison, matches_in, years_within
from qa.ask.answering.tables.shelf import Shelved

COLUMNS_TRIED = 3
COLUMNS_COMPARED = 80
MOST_CONDITIONS = 4
LIKELY = 0.1
LOOKS_UP = ("fact", "amount", "person", "contact", "time", "place", "formula", "what_if", "reason")
KINDS_WANTED = {"person": "by person", "contact": "contact", "time": "date", "place": "location", "reason": "reason"}
EXTREMES = (Operation.LARGEST, Operation.SMALLEST)


class Linked:
    """A question beside a table: which of its words name the table, each column, and some rows."""

    def __init__(self, asked: Asked, shelved: Shelved) -> None:
        self.asked, self.shelved, self.table = asked, shelved, shelved.table
        self.matches = matches_in(asked, self.table)
        self.context = set(asked.met_in(shelved.context))
        columns = list(self.table.columns.values())
        self.figures = [column for column in columns if column.kind == "figure"]
        self.named = {column.number: set(asked.met_in(column.name)) for column in columns}
        spent = {term for match in self.matches if match.completeness == 1 for term in match.terms}
        rest = " ".join(word for term, word in asked.words.items() if term not in spent) or asked.text
        rest = f"{rest} {KINDS_WANTED.get(asked.intent, '')}".strip()
        near = closeness([rest], [each.name.replace("_", " ") or "amount" for each in columns[:COLUMNS_COMPARED]])[0]
        self.closeness = dict.fromkeys(self.named, 0.0) | dict(zip(self.named, near.tolist(), strict=False))

    def queries(self) -> dict[Query, list[Match]]:
        return {
            Query(operation=operation, columns=columns, conditions=tuple(m.condition for m in matches), by=by): matches
            for operation in Operation
            if self.likelihood(operation) >= LIKELY
            for columns in self._targets(operation)
            for matches in self._conditions(operation, columns)
            for by in self._groupings(operation, columns, matches)
        }

    def likelihood(self, operation: Operation) -> float:
        """How much and how many may be one cell, or the sum or the count of several. Only the table can tell."""
        wants = self.asked.wants
        if operation == Operation.VALUE:
            return wants(*LOOKS_UP) + 0.6 * wants("sum", "count") + 0.2 * wants("largest", "smallest", "average")
        also = {
            Operation.SUM: 0.5 * wants("amount", "count") + 0.3 * wants("fact", "formula"),
            Operation.COUNT: 0.5 * wants("amount", "sum") * ("many" in self.asked.words.values()),
        }
        return wants(operation) + also.get(operation, 0)

    def _fit(self, column: Column) -> float:
        spelt_out = self.asked.spells_out(column.name)
        return self.asked.weight_of(self.named[column.number]) * (0.5 + spelt_out) + 4 * self.closeness[column.number]

    def _targets(self, operation: Operation) -> Iterator[tuple[int, ...]]:
        columns = sorted(self.table.columns.values(), key=self._fit, reverse=True)
        figures, dates, texts = ([c.number for c in columns if c.kind == kind] for kind in ("figure", "date", "text"))
        if operation == Operation.COUNT:
            yield ()
            yield from [(number,) for number in texts if self.named[number]][:1]
        elif operation == Operation.VALUE:
            wanted = figures if self.asked.wants("amount", "sum", "count") > 0.5 else texts
            wanted = dates if self.asked.wants("time") > 0.3 else wanted
            yield from ((number,) for number in [*(c.number for c in columns[:COLUMNS_TRIED]), *wanted[:COLUMNS_TRIED]])
        else:
            yield from ((number,) for number in figures[:COLUMNS_TRIED] + dates[: operation in EXTREMES])
            years = years_within(self.asked.text) | self.asked.specifics.get("year", set())
            in_those_years = [n for n in figures if any(year in self.table.columns[n].name for year in years)]
            all_of_them = [number for number in figures if number != self.table.label]
            yield from (tuple(sorted(several)) for several in (in_those_years, all_of_them) if len(several) > 1)
            yield from [()] * (operation in EXTREMES)

    def _conditions(self, operation: Operation, columns: tuple[int, ...]) -> Iterator[list[Match]]:
        """All that the question's words allow, and then all but one, in case a word was meant otherwise."""
        taken = {term for column in columns for term in self.named[column]}
        possible = [match for match in self.matches if match.condition.column not in columns]
        if self.figures and (compared := comparison(self.asked, max(self.figures, key=self._fit))):
            if operation == Operation.VALUE and compared.condition.column in columns:
                return
            possible = [compared, *(match for match in possible if not match.terms & compared.terms)]
        if operation != Operation.VALUE:  # In "the total", that word asks, and names no row.
            possible = [match for match in possible if not match.terms <= self.asked.only_asking]
        for spoken_for in (taken, taken | self.context, set()):
            matches = chosen(self.asked, self.table, possible, spoken_for, self.context | taken)[:MOST_CONDITIONS]
            for fewer in (matches, *([each for each in matches if each is not dropped] for dropped in matches)):
                if fewer or operation != Operation.VALUE or len(self.table.rows) == 1:
                    yield fewer

    def _groupings(self, operation: Operation, columns: tuple[int, ...], matches: list[Match]) -> Iterator[int | None]:
        if columns or operation not in EXTREMES:
            yield None
        if operation in EXTREMES and len(columns) <= 1:
            fixed = {match.condition.column for match in matches}
            texts = [c for c in self.table.columns.values() if c.kind == "text" and c.number not in fixed]
            yield from (column.number for column in sorted(texts, key=self._fit, reverse=True)[:1])
