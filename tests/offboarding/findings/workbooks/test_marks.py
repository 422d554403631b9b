import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from core.readers import read
from core.readers.types import Code, Connection, Macro
from tests.core.formulas.books import orders, reading_of
from tests.folders.makers import workbook
from tests.offboarding.findings.workbooks.audited import audited, findings_in, places


def hide_factors(book):
    book["k"].sheet_state = "hidden"


def shade(*addresses):
    def change(book):
        for address in addresses:
            book["Orders"][address].fill = PatternFill("solid", fgColor="FFC000")

    return change


def test_a_hidden_factor_matters_only_when_it_feeds_something():
    [finding] = audited({"Orders": orders("=B{r}*C{r}*k!$A$1"), "k": [[0.93]]}, hide_factors)
    assert (finding.kind, places(finding)) == ("hidden_sheet", ["k!A1", "Orders!D2:D21"])
    assert "0.93" in finding.question
    assert audited({"Orders": orders(), "k": [[0.93]]}, hide_factors) == []


def test_hidden_rows_and_columns_are_named_by_their_labels():
    def change(book):
        book["Orders"].row_dimensions[5].hidden = True
        book["Orders"].column_dimensions["C"].hidden = True

    questions = {finding.kind: finding.question for finding in audited({"Orders": orders()}, change)}
    assert questions["hidden_rows"].startswith("Row 5 (“A-5”)")
    assert questions["hidden_columns"].startswith("Column C (“Price”)")


def test_an_error_is_reported_where_it_starts():
    sheets = {"Rates": [["Fee", ("=#REF!*2", "#REF!")]], "Bill": [["Amount due", ("=Rates!B1", "#REF!")]]}
    [finding] = findings_in(read("Pricing.xlsx", workbook(sheets)))
    assert (finding.kind, places(finding), finding.reaches) == ("error_value", ["Rates!B1"], ["Amount due"])


@pytest.mark.parametrize(
    ("comment", "is_asked"), [("Do not change, ask Priya", True), ("Price from the 2024 catalogue", False)]
)
def test_a_comment_is_asked_about_when_it_leaves_something_open(comment, is_asked):
    def change(book):
        book["Orders"]["C4"].comment = Comment(comment, "Sam")

    [finding] = audited({"Orders": orders()}, change)
    assert comment in finding.summary
    assert bool(finding.question) == is_asked


def test_a_colour_on_a_few_entries_needs_a_key():
    [finding] = audited({"Orders": orders()}, shade("A4", "A9", "A11"))
    assert (finding.kind, finding.value) == ("colour_code", "orange")
    key = [[], ["Orange orders are on hold"]]
    assert audited({"Orders": orders() + key}, shade("A4", "A9", "A11")) == []


@pytest.mark.parametrize("rows", [range(2, 22), range(2, 22, 2), range(2, 22, 4), [1], [22]])
def test_shaded_columns_stripes_headings_and_totals_are_decoration(rows):
    assert audited({"Orders": orders()}, shade(*(f"D{row}" for row in rows))) == []


def test_macros_and_connections_are_asked_about():
    reading = reading_of({"Orders": orders()})
    reading.macros = [Macro(name="Module1", locator="macro Module1, line 1")]
    reading.code = [Code(language="vba", text="Sub MonthEnd()\n  Calculate\nEnd Sub", place="macro Module1")]
    reading.connections = [Connection(name="Ledger", locator="connection Ledger", source="Server=books")]
    assert {finding.value: finding.need for finding in findings_in(reading)} == {
        "MonthEnd": "steps",
        "Ledger": "access",
    }


def test_a_hidden_table_of_typed_figures_is_asked_about_though_nothing_reads_it():
    owed = [["Customer", "Owed"], ["Birch", 120], ["Cole", 75]]
    [finding] = audited({"Orders": orders(), "k": owed}, hide_factors)
    assert (finding.kind, places(finding)) == ("hidden_records", ["k!B2", "k!B3"])
    assert "“Owed”" in finding.question
