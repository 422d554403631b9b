import pytest
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.table import Table

from core.formulas import Evaluator, Graph, Range, Workbook, explain, find_cycles, name_cell
from tests.core.formulas.books import orders, reading_of


def workbook_of(sheets, change=None):
    return Workbook(reading_of(sheets, change))


def reached(workbook, *cell):
    return [area.locator for area in Graph(workbook).reach([Range.cell(*cell)]).values()]


def test_copies_of_a_formula_are_one_run():
    workbook = workbook_of({"Orders": orders()})
    assert [run.range.locator for run in workbook.runs] == ["Orders!D2:D21", "Orders!D22"]


def test_a_cell_reaches_only_its_own_row_and_the_total():
    assert reached(workbook_of({"Orders": orders()}), "Orders", 7, 2) == ["Orders!D7", "Orders!D22"]


def test_the_graph_follows_names_tables_and_spans_of_sheets():
    def change(book):
        book.defined_names["Rate"] = DefinedName("Rate", attr_text="Jan!$A$1")
        book["Orders"].add_table(Table(displayName="Sales", ref="A1:D21"))

    sheets = {
        "Orders": orders("=Sales[[#This Row],[Price]]*Rate"),
        "Jan": [[2]],
        "Feb": [[3]],
        "Mar": [[4]],
        "Year": [["=SUM(jan:mar!A1)"]],
    }
    workbook = workbook_of(sheets, change)
    assert reached(workbook, "Feb", 1, 1) == ["Year!A1"]
    assert "Orders!D2:D21" in reached(workbook, "Jan", 1, 1)
    assert reached(workbook, "Orders", 5, 3) == ["Orders!D5", "Orders!D22"]


def test_results_come_before_the_steps_towards_them():
    graph = Graph(workbook_of({"Orders": orders()}))
    assert graph.results([Range.cell("Orders", 7, 2)])[0].locator == "Orders!D22"


def test_a_running_balance_is_not_circular():
    rows = [[0, 5, "=A1+B1"], *([f"=C{r - 1}", 5, f"=A{r}+B{r}", f"=ROW(D{r})"] for r in range(2, 3000))]
    assert find_cycles(workbook_of({"Cash": rows})) == []


def test_a_loop_across_sheets_is_found_with_its_cells():
    [loop] = find_cycles(workbook_of({"A": [["=B!A1+1", "=A1"]], "B": [["=SUM(A!A1:A5)"]]}))
    assert [cell.locator for cell in loop] == ["A!A1", "B!A1"]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("=ROUND(B1*1.005,2)", 1.01),
        ("=-2^2+10%", 4.1),
        ("=SUM(A1:B3)/COUNT(B1:B3)", 3),
        ('=IF(A2="PEAR",MAX(B:B),0)', 6),
        ('=VLOOKUP("plum",A1:B3,2,FALSE)', 6),
        ("=VLOOKUP(5,B1:B3,1)", 2),
        ("=B1/C9", None),
        ("=A1*2", None),
        ("=XIRR(B1:B3,B1:B3)", None),
        ("=D1+1", None),
    ],
)
def test_formulas_are_worked_out_or_left_unknown(formula, value):
    workbook = workbook_of({"S": [["apple", 1, None, formula], ["pear", 2], ["plum", "=B2*3"]]})
    result = Evaluator(workbook).value(workbook.pattern_at("S", 1, 4), 1, 4)
    assert result == (None if value is None else pytest.approx(value))


def test_cells_are_named_by_heading_and_label():
    [sheet] = reading_of({"Orders": orders()}).sheets
    assert name_cell(sheet, 7, 4) == "Cost for A-7"
    assert name_cell(sheet, 22, 4) == "Grand total"


def test_a_formula_is_restated_with_labels_and_values():
    rates = [["Setting", "Value"], ["Trade discount", 0.25], ["Delivery charge", 4]]
    reading = reading_of({"Orders": orders("=ROUND(B{r}*C{r}*(1-Rates!$B$2),2)"), "Rates": rates})
    sheet = reading.sheets[0]
    explanation = explain(reading, sheet, sheet.cells[2, 4])
    assert explanation.words == "Quantity × Price × (1 - Trade discount), rounded to 2 decimal places"
    assert "Quantity is 6, Price is 20.25, Trade discount is 0.25" in explanation.sentence
    assert explain(reading, sheet, sheet.cells[22, 4]).words == "the sum of Cost"
    assert explain(reading, sheet, sheet.cells[2, 2]) is None
