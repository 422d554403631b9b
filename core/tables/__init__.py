"""The tables of a file in a query engine: totals, counts, extremes and look-ups. No database of ours is involved."""

from core.tables.query import Condition, Operation, Query, Result
from core.tables.sources import tables_of
from core.tables.table import Column, Table

__all__ = ["Column", "Condition", "Operation", "Query", "Result", "Table", "tables_of"]
