"""The reader picks a cell out of a few rows, by meaning. It knows that a bill is what was invoiced."""

from typing import NamedTuple

from core.search import meaning
from core.tables import Condition, Table

LONGEST_CELL = 80
LONGEST_READ = 900


class Pick(NamedTuple):
    row: int
    column: int
    score: float
    margin: float
    pin: tuple[Condition, ...]  # What tells its row from the others.


def pick_from(question: str, table: Table, numbers: list[int]) -> Pick | None:
    rows = {number: table.row(number) for number in numbers}
    text, places = "", []
    for number, row in rows.items():
        for column, value in row.items():
            name = table.columns[column].name.replace("_", " ")
            lead = f"{text}{f'The {name} is ' if name else ''}"
            text = f"{lead}{value[:LONGEST_CELL]}. "
            places.append((len(lead), len(text), number, column))
        text += "\n"
    for span in meaning.answers_in(question, [text[:LONGEST_READ]]):
        for start, end, number, column in places:
            if span.text and start < span.end <= end:
                return Pick(number, column, span.score, span.margin, _pin(rows, number, column))
    return None


def _pin(rows: dict[int, dict[int, str]], number: int, picked: int) -> tuple[Condition, ...]:
    others = [row for other, row in rows.items() if other != number]
    telling = [at for at, value in rows[number].items() if at != picked and all(row.get(at) != value for row in others)]
    return tuple(Condition(column=at, values=(rows[number][at],)) for at in telling[: bool(others)])
