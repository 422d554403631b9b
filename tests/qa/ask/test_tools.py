import pytest

from core.documents.roles import role_set
from core.errors import Problem
from core.models import Audience, FileRole
from core.tables import sql
from qa.ask.answering.prompted.tools import TOOLS, files
from tests.folders.makers import workbook

SALES = """Date,Customer,Amount
2025-02-03,Hollis Ltd,£10.10
2025-03-04,Imrie,£200.00
2025-03-19,Hollis Ltd,£31.20
"""
COSTS = [["Item", "Cost"], ["Rent", 900], ["Power", 120], ["Water", 40], ["Total", ("=SUM(B2:B4)", 1060)]]
RENT = {"file": "costs.xlsx", "changes": [{"cell": "Costs!B2", "value": 1000}]}


@pytest.fixture
def shelf(shelf):
    return shelf.add({"sales.csv": SALES, "costs.xlsx": workbook({"Costs": COSTS})})


def use(member, name, **arguments):
    return TOOLS[name].run(member, TOOLS[name].arguments(**arguments))


def told(member, name, **arguments):
    try:
        return "\n".join(material.render() for material in use(member, name, **arguments).materials)
    except Problem as problem:
        return str(problem)


def table(shelf, path):
    return f"t{shelf.workspace.documents.get(path=path).pk}_0"


def test_a_query_has_headings_and_dates_and_cites_its_rows(shelf):
    name = table(shelf, "sales.csv")
    assert name in told(shelf.successor, "read_file", file="sales.csv")
    query = f"SELECT sum(Amount), max(Date), list(row_no) AS row_no FROM {name} WHERE Customer LIKE 'Hollis%'"
    calculation = use(shelf.successor, "query_tables", sql=query).calculation
    assert "41.3 | 2025-03-19" in calculation.working
    assert [item.locator[-1] for item in calculation.evidence] == ["2", "4"]


def test_tables_join_and_total_rows_are_not_added_again(shelf):
    query = f"SELECT sum(Cost), (SELECT count(*) FROM {table(shelf, 'sales.csv')}) FROM {table(shelf, 'costs.xlsx')}"
    assert "1060.0 | 3" in told(shelf.successor, "query_tables", sql=query)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("DELETE FROM {t}", "Only one SELECT"),
        ("SELECT 1 FROM {t}; SET enable_external_access = true", "Only one SELECT"),
        ("COPY {t} TO '{file}'", "Only one SELECT"),
        ("SELECT * FROM {t}, read_text('{file}')", "disabled"),
        ("SELECT nothing_such FROM {t}", "nothing_such"),
        ("SELECT range FROM {t}, range(1000)", "Only the first 60 rows"),
        ("SELECT len(list(range)) FROM {t}, range(500000000)", "emory"),
    ],
)
def test_a_query_keeps_within_its_limits(shelf, tmp_path, monkeypatch, query, words):
    monkeypatch.setattr(sql, "MEMORY_MB", 60)
    (file := tmp_path / "outside.txt").write_text("aardvark")
    said = told(shelf.successor, "query_tables", sql=query.format(t=table(shelf, "sales.csv"), file=file))
    assert words in said and "aardvark" not in said and file.read_text() == "aardvark"


def test_a_slow_query_is_stopped(shelf, monkeypatch):
    monkeypatch.setattr(sql, "SECONDS", 1)
    query = f"SELECT sum(hash(range)) FROM {table(shelf, 'sales.csv')}, range(100000000000)"
    assert "took more than" in told(shelf.successor, "query_tables", sql=query)


def test_a_cell_is_traced_both_ways(shelf):
    assert "(Costs!B5) is 1060" in told(shelf.successor, "trace_cell", file="costs.xlsx", cell="b2").replace(",", "")
    assert "fed by:\n- Costs!B2:B4" in told(shelf.successor, "trace_cell", file="costs.xlsx", cell="costs!B5")
    assert "The sheets are: Costs" in told(shelf.successor, "trace_cell", file="costs.xlsx", cell="Other!B5")


def test_a_recalculation_cites_the_result_and_the_changed_cell(shelf):
    calculation = use(shelf.successor, "recalculate", **RENT).calculation
    assert "would be 1160" in calculation.working
    assert [item.locator for item in calculation.evidence] == ["Costs!B5", "Costs!B2"]


def test_reading_and_listing_come_in_pages_and_mark_what_is_superseded(shelf, monkeypatch):
    monkeypatch.setattr(files, "PASSAGES_READ", 2)
    monkeypatch.setattr(files, "FILES_LISTED", 1)
    shelf.add({"a v1.md": "# Keys\n\nIn the safe.\n\n# Bins\n\nOn Monday.", "a v2.md": "Ask Lee."})
    first = told(shelf.successor, "read_file", file="a v1.md")
    assert "it goes on" in first and "Monday" not in first and 'superseded_by="a v2.md"' in first
    assert "Monday" in told(shelf.successor, "read_file", file="a v1.md", section="bins")
    listing = told(shelf.successor, "list_files")
    assert "1 of 4 files" in listing and 'superseded_by="a v2.md"' in listing


def test_no_tool_shows_a_personal_file_or_another_workspaces(shelf, new_shelf):
    role_set(shelf.workspace.documents.get(path="costs.xlsx"), FileRole.PERSONAL)
    shelf.say("Lee", "Who pays the rent?", "The aardvark pays the rent.", audience=Audience.TEAM)
    stranger = new_shelf().member
    for name, arguments, secret in [
        ("search", {"query": "rent"}, "aardvark"),
        ("search", {"query": "rent", "file": "costs.xlsx"}, "900"),
        ("read_file", {"file": "costs.xlsx"}, "900"),
        ("list_files", {}, "costs"),
        ("query_tables", {"sql": f"SELECT * FROM {table(shelf, 'costs.xlsx')}"}, "900"),
        ("trace_cell", {"file": "costs.xlsx", "cell": "B2"}, "900"),
        ("recalculate", RENT, "1160"),
    ]:
        assert secret in told(shelf.member, name, **arguments), name
        assert secret not in told(shelf.successor, name, **arguments) + told(stranger, name, **arguments), name


def test_a_successor_reads_nothing_of_an_unpublished_job_map(cast):
    cast.add(
        {"duties.md": "# Payroll\n\nEvery Monday I send the payroll file to the bank.\n\n1. Open it.\n2. Send it."}
    )
    assert "ayroll" in told(cast.manager, "read_job_map")
    assert "ayroll" not in told(cast.successor, "read_job_map", about="payroll")
