"""A query and its result in words."""

from core.language.composing import counted, listed, shortened
from core.readers.locators import column_letters
from core.readers.rows import SEPARATOR, field_text
from core.tables import Condition, Operation, Query, Result, Table

VALUES_LISTED = 12
OPERATIONS = {
    Operation.VALUE: "Look up",
    Operation.SUM: "Total",
    Operation.COUNT: "Count",
    Operation.AVERAGE: "Average",
    Operation.LARGEST: "Largest",
    Operation.SMALLEST: "Smallest",
}


def column_name(table: Table, number: int) -> str:
    column = table.columns[number]
    unnamed = (
        f"column {column_letters(number)}" if table.sheet else "the figures" if column.kind == "figure" else "the name"
    )
    return column.name or unnamed


def query_in_words(table: Table, query: Query) -> str:
    """Such as "Total of Order value, where Supplier is Harlow Mill"."""
    names = listed([column_name(table, number) for number in query.columns])
    what = names if query.operation == Operation.VALUE else f"{OPERATIONS[query.operation]} of {names or 'rows'}"
    if query.operation == Operation.COUNT and names:
        what = f"Count of different values of {names}"
    if query.by is not None:
        amount = f"total of {names}" if names else "count of rows"
        what = f"{OPERATIONS[query.operation]} {amount} for one {column_name(table, query.by)}"
    conditions = " and ".join(_condition_in_words(table, condition) for condition in query.conditions)
    return f"{what}, where {conditions}" if conditions else what


def row_in_brief(table: Table, query: Query, result: Result) -> str:
    """The cells by which one row was found, and those that were asked for, as the row has them."""
    row = table.row(result.cells[0].row)
    columns = sorted({*query.columns, *(condition.column for condition in query.conditions)} & row.keys())
    return SEPARATOR.join(field_text(column_name(table, number), shortened(row[number], 80)) for number in columns)


def _condition_in_words(table: Table, condition: Condition) -> str:
    values = listed([shortened(value, 50) for value in condition.values], word="or")
    return f"{column_name(table, condition.column)} is {condition.words or values}"


def figure_in_words(table: Table, query: Query, result: Result) -> str:
    """The short answer."""
    if query.operation == Operation.VALUE:
        values = list(dict.fromkeys(cell.text for cell in result.cells))
        more = result.rows - VALUES_LISTED if len(values) > VALUES_LISTED or result.rows > len(result.cells) else 0
        return "; ".join(values[:VALUES_LISTED]) + f" (of {counted(result.rows, 'row')})" * (more > 0)
    figure = result.figure or 0
    if query.operation == Operation.COUNT or not query.columns:
        return f"{result.group}: {counted(int(figure), 'row')}" if result.group else f"{figure:,.0f}"
    shown = table.columns[result.cells[0].column if query.by is None else query.columns[0]].shown(figure)
    if query.by is not None:
        return f"{result.group}: {shown}"
    if query.operation in (Operation.LARGEST, Operation.SMALLEST):
        cell = result.cells[0]
        row = table.row(cell.row)
        worded = [text for number, text in row.items() if table.columns[number].kind == "text"]
        names = [row.get(table.label, "") if table.label != cell.column else "", *worded[:3]]
        names += [column_name(table, cell.column)] * (len(query.columns) > 1)
        where = shortened(", ".join(dict.fromkeys(filter(None, names))), 110)
        return f"{cell.text} ({where})" if where else cell.text
    return shown
