"""What can be asked of a table, and what comes back."""

from enum import StrEnum
from typing import NamedTuple

from pydantic import BaseModel


class Operation(StrEnum):
    VALUE = "value"
    SUM = "sum"
    COUNT = "count"
    AVERAGE = "average"
    LARGEST = "largest"
    SMALLEST = "smallest"


class Condition(BaseModel, frozen=True):
    """The column holds one of the values, or else a figure or a date's serial number from `low` to `high`."""

    column: int
    values: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None
    words: str = ""  # How a range was put, such as "over £500".


class Query(BaseModel, frozen=True):
    """A count with no column counts rows. With `by`, the rows that share a value there are first added up."""

    operation: Operation
    columns: tuple[int, ...] = ()
    conditions: tuple[Condition, ...] = ()
    by: int | None = None


class Found(NamedTuple):
    row: int
    column: int
    text: str
    number: float | None


class Result(NamedTuple):
    figure: float | None
    rows: int  # How many went into it.
    cells: list[Found]  # The first of them. An extreme has its own cell alone.
    group: str = ""
