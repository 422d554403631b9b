import pytest

from tests.core.formulas.books import orders
from tests.offboarding.findings.workbooks.audited import audited, places


def test_a_constant_down_a_column_is_one_question_with_its_range():
    [finding] = audited({"Rates": orders("=ROUND(B{r}*C{r}*1.08,2)")})
    assert (finding.kind, finding.value, places(finding)) == ("formula_constant", "1.08", ["Rates!D2:D21"])
    assert finding.question == (
        "The formula for “Cost” (Rates!D2:D21) in Pricing.xlsx multiplies by 1.08. "
        "Where does 1.08 come from, and when should it change?"
    )


@pytest.mark.parametrize(
    "formula",
    [
        "=B{r}*C{r}/100",
        "=B{r}/60*C{r}/12*1000",
        "=ROUND(C{r}*(1-B{r}),3)",
        "=VLOOKUP(A{r},$A$2:$C$21,3,0)",
        "=(B{r}+C{r}+B{r})/3",
        "=IF(MONTH(B{r})>3,LEFT(A{r},5),C{r}^3)",
        "=IF(ABS(B{r}-C{r})<0.000001,0,1)",
    ],
)
def test_conversions_and_settings_are_left_alone(formula):
    assert audited({"Orders": orders(formula)}) == []


def test_the_bands_and_rates_of_one_scale_are_one_finding():
    [finding] = audited({"Orders": orders("=C{r}*IF(B{r}>750,0.85,IF(B{r}>250,0.95,1))")})
    assert "750, 0.85, 250 and 0.95" in finding.question


def test_a_constant_that_its_heading_gives_is_already_explained():
    [finding] = audited({"Orders": orders("=C{r}*1.2", D1="Price with 20% tax")})
    assert finding.explained_by.locator == "Orders!D1"


def test_a_fixed_date_in_a_formula_is_asked_about():
    [finding] = audited({"Orders": orders("=IF(B{r}<DATE(2025,4,1),C{r},0)")})
    assert finding.value == "1 April 2025"


def test_an_exception_for_one_name_is_found_but_a_status_is_not():
    [finding] = audited({"Orders": orders('=IF(A{r}="A-9",0,B{r}*C{r})')})
    assert (finding.kind, finding.value) == ("formula_special_case", "A-9")
    statuses = {f"A{r}": ("Open", "Paid")[r % 2] for r in range(2, 22)}
    assert audited({"Orders": orders('=IF(A{r}="Paid",0,B{r}*C{r})', **statuses)}) == []


@pytest.mark.parametrize(
    ("formula", "difference"),
    [("=C9", "leaves out “Quantity”"), ("=B9*C9-35", "brings in 35"), ("=B9*C8", "uses C8 in place of C9")],
)
def test_a_formula_unlike_its_neighbours_is_described_by_its_difference(formula, difference):
    [finding] = audited({"Orders": orders(D9=formula)})
    assert (finding.kind, places(finding)) == ("odd_formula", ["Orders!D9", "Orders!D8"])
    assert difference in finding.question


@pytest.mark.parametrize("formula", ["=C9*B9", "=$B9*$C$9", "=PRODUCT(B9:C9)"])
def test_another_spelling_of_the_same_formula_is_left_alone(formula):
    assert audited({"Orders": orders(D9=formula)}) == []


def test_a_total_that_stops_short_names_the_rows_left_out():
    [finding] = audited({"Orders": orders(D22="=SUM(D2:D18)")})
    assert (finding.kind, places(finding)) == ("short_range", ["Orders!D22", "Orders!D19:D21"])
    assert "rows 19 to 21" in finding.question


def test_a_lookup_table_that_has_outgrown_its_range_is_found():
    [finding] = audited({"Orders": orders(), "Find": [["A-5", "=VLOOKUP(A1,Orders!$A$2:$C$19,3,0)"]]})
    assert "rows 20 to 21" in finding.question


def test_ranges_that_share_a_list_between_them_are_left_alone():
    halves = [["First", "=SUM(Orders!D2:D15)"], ["Second", "=SUM(Orders!D16:D21)"]]
    assert audited({"Orders": orders(), "Halves": halves}) == []


def test_a_circular_reference_is_found():
    [finding] = audited({"Orders": orders(D22="=SUM(D2:D22)")})
    assert (finding.kind, places(finding)) == ("circular_reference", ["Orders!D22"])


def test_a_link_to_another_workbook_has_its_name_as_the_value():
    [finding] = audited({"Orders": orders("=B{r}*'[Old rates.xlsx]Prices'!C{r}")})
    assert (finding.kind, finding.value, finding.need) == ("missing_link", "Old rates.xlsx", "location")


def test_an_input_is_asked_about_only_without_a_source():
    def book(*beside):
        return {"Orders": orders("=B{r}*C{r}*Settings!$B$1"), "Settings": [["Uplift", 1.07, *beside]]}

    [finding] = audited(book())
    assert (finding.kind, finding.value) == ("unsourced_input", "1.07")
    assert audited(book("Supplier's letter of 3 May")) == []
