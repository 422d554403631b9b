"""Saying which tables there are, and querying them with SQL."""

import re
from collections.abc import Iterable

from pydantic import Field

from core.access import Member, visible_documents
from core.errors import Problem
from core.evidence import cite
from core.language.composing import listed
from core.llm import Item, Material
from core.models import Passage
from core.tables.sql import ROW_NUMBER, SQL_TYPES, Selected, select, sql_columns
from qa.ask.answering.prompted.tools.shown import Arguments, Calculation, Shown, passages_of, passages_shown
from qa.ask.answering.tables.rows import rows_cited
from qa.ask.answering.tables.shelf import Shelved, tables_in
from qa.ask.answering.versions import superseded_files

FILES_DESCRIBED = 6
TABLES_OF_ONE_FILE = 12
COLUMNS_DESCRIBED = 60
TABLES_IN_A_QUERY = 12
ROWS_CITED = 6
_TABLE_NAME = re.compile(r"\bt(\d{1,15})_(\d{1,5})(?!\w)", re.IGNORECASE)


def name_of(shelved: Shelved) -> str:
    return f"t{shelved.document.pk}_{shelved.number}"


def tables_described(member: Member, passages: Iterable[Passage]) -> Shown:
    """The tables of the files whose rows are among these passages, those on the same sheets first."""
    rows = [each for each in passages if each.kind in ("row", "column headings") and each.document_id]
    firsts = {each.document_id: each for each in reversed(rows)}
    ids = list(dict.fromkeys(each.document_id for each in rows))[:FILES_DESCRIBED]
    documents = visible_documents(member).in_bulk(ids)
    items: list[Item] = []
    for document in (documents[pk] for pk in ids if pk in documents):
        places = " ".join(each.locator for each in rows if each.document_id == document.pk)
        tables = sorted(tables_in(document), key=lambda each: each.table.sheet not in places)
        items += map(_described, tables[:TABLES_OF_ONE_FILE])
    return Shown([Material("Tables that can be queried", items)], [firsts[pk] for pk in ids]) if items else Shown([])


def _described(shelved: Shelved) -> Item:
    table = shelved.table
    columns = [
        f'"{name}" {SQL_TYPES[column.kind]}, such as {column.sample.text[:30]}'
        for name, column in list(sql_columns(table).items())[:COLUMNS_DESCRIBED]
    ]
    about = {"table": name_of(shelved), "source": shelved.document.path, "at": table.place, "title": table.title}
    return Item("\n".join(columns), about=about | {"rows": len(table.rows), "total_rows_left_out": len(table.totals)})


class QueryTables(Arguments):
    """Run one DuckDB SELECT over all the rows of tables named like t12_0. Use it for every sum, count or join.

    Each table has row_no. So that the rows can be cited, also select row_no, or list(row_no) AS row_no beside an
    aggregate. With several tables, name each such column like t12_0_rows. Percentages are fractions.
    """

    sql: str = Field(max_length=4000)

    def doing(self, member: Member) -> str:
        files = visible_documents(member).filter(pk__in=[pk for pk, _ in _TABLE_NAME.findall(self.sql)])
        verb = "Adding up" if re.search(r"\bsum\s*\(", self.sql, re.IGNORECASE) else "Working through"
        return f"{verb} {listed([each.name for each in files] or ['a table'])}"


def query_tables(member: Member, arguments: QueryTables) -> Shown:
    tables = _tables_named(member, arguments.sql)
    result = select({name: shelved.table for name, shelved in tables.items()}, arguments.sql)
    cited = [
        pair
        for place, (name, shelved) in enumerate(tables.items())
        for rows in [_rows_of(shelved, result, {f"{name}_rows", *[ROW_NUMBER] * (place == 0)})]
        for pair in (rows_cited(member, shelved, [(row, shelved.table.label) for row in rows]) if rows else [])
    ]
    # A file's first passage stands for all of it, so that the result is hidden when the file is.
    openings = [first for each in tables.values() if (first := passages_of(member, each.document).first())]
    evidence = [quote for _, quote in cited] or [quote for each in openings if (quote := cite(each))]
    replaced = superseded_files(member, "")
    sources = [
        f"{name} is {each.label}" + (f", superseded by {new}" if (new := replaced.get(each.document.path)) else "")
        for name, each in tables.items()
    ]
    working = "\n".join([*sources, "", arguments.sql.strip(), "", _written(result)])
    shown = Shown([Material.of_text("The query's result", working)], openings, Calculation(working, evidence))
    return shown + passages_shown(member, "Some of the rows behind it", [row for row, _ in cited]) if cited else shown


def _tables_named(member: Member, sql: str) -> dict[str, Shelved]:
    names = list(dict.fromkeys((int(pk), int(number)) for pk, number in _TABLE_NAME.findall(sql)))
    if not 0 < len(names) <= TABLES_IN_A_QUERY:
        raise Problem(f"Name from 1 to {TABLES_IN_A_QUERY} tables. Reading a file gives the names of its tables.")
    documents, tables = visible_documents(member).in_bulk([pk for pk, _ in names]), {}
    for pk, number in names:
        is_open = pk in documents and passages_of(member, documents[pk]).exists()
        if not (found := tables_in(documents[pk])[number : number + 1] if is_open else []):
            raise Problem(f"There is no table t{pk}_{number}. Reading a file gives the names of its tables.")
        tables[name_of(found[0])] = found[0]
    return tables


def _rows_of(shelved: Shelved, result: Selected, names: set[str]) -> list[int]:
    values = [row[place] for row in result.rows for place, name in enumerate(result.names) if name.lower() in names]
    numbers = (each for value in values for each in (value if isinstance(value, list) else [value]))
    return list(dict.fromkeys(each for each in numbers if type(each) is int and each in shelved.table.rows))[
        :ROWS_CITED
    ]


def _written(result: Selected) -> str:
    lines = [" | ".join("" if value is None else str(value) for value in row) for row in [result.names, *result.rows]]
    more = [f"(Only the first {len(result.rows)} rows are shown.)"] * result.has_more
    return "\n".join([*lines, *more, *["(No rows.)"] * (not result.rows)])
