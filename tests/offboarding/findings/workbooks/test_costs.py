import io

import xlsxwriter

from tests.folders.makers import workbook
from tests.offboarding.findings.auditing import findings_in


def priced(*, total="=SUM(D2:D9)", stored=880, **cells):
    rows = [["Item", "Count", "Price", "Cost"]]
    rows += [[f"Part {n}", 10, 5.5 + n, cells.get(f"D{n}", (f"=B{n}*C{n}", 55 + 10 * n))] for n in range(2, 10)]
    return workbook(
        {"Order": [*rows, ["Total", None, None, (total, stored)], ["With tax", None, None, ("=D10*2", 2 * stored)]]}
    )


def test_a_short_total_says_what_it_would_be_with_the_rows_that_it_leaves_out():
    [finding] = findings_in("a.xlsx", priced(total="=SUM(D2:D7)", stored=600), "short_range")
    assert [(each.locator, each.before, each.after) for each in finding.effects] == [
        ("Order!D11", "1200", "1760"),
        ("Order!D10", "600", "880"),
    ]
    assert "is 1760, not 1200. Is that on purpose" in finding.question


def test_a_typed_figure_is_followed_to_the_result():
    [finding] = findings_in("a.xlsx", priced(D5=5, stored=780), "typed_over_formula")
    assert (finding.effects[0].name, finding.effects[0].after) == ("“With tax” (Order!D11)", "1760")


def test_no_cost_is_given_where_the_engine_does_not_reproduce_the_stored_figure():
    [finding] = findings_in("a.xlsx", priced(total="=SUM(D2:D7)", stored=123), "short_range")
    assert finding.effects == []


def test_references_that_slip_by_a_row_are_one_finding():
    sales = [["Year", "Sales"], *([2010 + n, 100 * n] for n in range(2, 12))]
    read = {n: n - (n > 7) for n in range(2, 12)}
    shares = [["Year", "Half"], *([2010 + n, (f"=Sales!B{at}/2", 50 * at)] for n, at in read.items())]
    [finding] = findings_in("a.xlsx", workbook({"Sales": sales, "Shares": shares}), "slipped_references")
    assert finding.value == "Shares!B8"
    assert "is 400, not 350" in finding.question


def test_a_year_among_computed_years_is_not_typed_over():
    years = [2015, ("=A2+1", 2016), ("=A3+1", 2017), ("=A4+1", 2018), 2019, 2020]
    book = workbook({"Years": [["Year", "Sales"], *([year, 70 + 13 * n] for n, year in enumerate(years))]})
    assert not findings_in("a.xlsx", book, "typed_over_formula")


def test_an_array_and_a_tables_totals_row_raise_nothing():
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        columns = [{"header": "Item", "total_string": "Total"}, {"header": "Cost", "total_function": "sum"}]
        sheet.add_table("A1:B8", {"data": [[f"P{n}", n] for n in range(6)], "columns": columns, "total_row": True})
        sheet.write_dynamic_array_formula("D2:D7", "=B2:B7*2", None, 0)
        for n in range(1, 6):
            sheet.write(n + 1, 3, 2 * n)
    assert findings_in("a.xlsx", out.getvalue()) == []
