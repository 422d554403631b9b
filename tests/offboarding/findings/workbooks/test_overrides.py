from datetime import date

from tests.core.formulas.books import orders
from tests.offboarding.findings.workbooks.audited import audited, places


def test_a_sound_workbook_has_no_findings():
    assert audited({"Orders": orders()}) == []


def test_a_number_typed_among_formulas_is_named_with_what_the_formula_would_give():
    [finding] = audited({"Orders": orders(D7=55.5)})
    assert (finding.kind, finding.value, places(finding)) == ("typed_over_formula", "55.5", ["Orders!D7"])
    assert finding.question.startswith("“Cost for A-7” (Orders!D7) in Pricing.xlsx is a typed 55.5")
    assert "would give 90.0." in finding.question
    assert finding.reaches == ["Grand total"]
    assert finding.stake >= 0.8


def test_overrides_of_one_formula_are_one_finding_even_at_the_ends_of_the_column():
    [finding] = audited({"Orders": orders(D2=1, D12=2, D21=3)})
    assert sorted(places(finding)) == ["Orders!D12", "Orders!D2", "Orders!D21"]


def test_pasted_results_are_listed_exactly_and_matter_less():
    rows = orders()
    for row in rows[1:15]:
        row[3] = row[1] * row[2]
    [finding] = audited({"Orders": rows})
    assert places(finding) == ["Orders!D2:D15"]
    assert finding.stake < 0.5


def test_a_typed_date_among_date_formulas_is_found():
    rows = [["Ref", "Sent", "Days", "Due"], *([f"R{r}", date(2024, 3, r), 9, f"=B{r}+C{r}"] for r in range(2, 12))]
    rows[5][3] = date(2024, 6, 1)
    [finding] = audited({"Invoices": rows})
    assert places(finding) == ["Invoices!D6"]
    assert "15 March 2024" in finding.question


def test_a_total_typed_beside_summed_columns_is_found():
    rows = [["Team", "North", "South", "West"], ["Red", 120, 45, 71], ["Blue", 88, 19, 64], ["Green", 31, 77, 12]]
    [finding] = audited({"Sales": [*rows, ["Total", "=SUM(B2:B4)", "=SUM(C2:C4)", 160]]})
    assert places(finding) == ["Sales!D5"]


def test_typed_totals_are_found_with_no_formula_to_compare():
    rows = [["Team", "North", "South"], ["Red", 120, 45], ["Blue", 88, 19], ["Green", 31, 77], ["All", 239, 141]]
    [finding] = audited({"Sales": rows})
    assert places(finding) == ["Sales!B5", "Sales!C5"]


def test_a_sheet_is_compared_with_others_of_its_layout():
    def month(profit):
        return [
            ["Sales", 90],
            ["Costs", 40],
            ["Profit", profit],
            ["Share", "=B3/B1"],
            ["Both", "=B1+B2"],
            ["Ratio", "=B2/B1"],
        ]

    [finding] = audited({"Jan": month("=B1-B2"), "Feb": month(75), "Mar": month("=B1-B2")})
    assert places(finding) == ["Feb!B3"]


def test_the_entries_between_subtotals_and_an_opening_balance_are_left_alone():
    sections = [["a", 4], ["b", 9], ["Sum", "=SUM(B1:B2)"], ["c", 7], ["d", 5], ["Sum", "=SUM(B4:B5)"]]
    balance = [["In", "Balance"], [None, 500], *([r * 3, f"=B{r - 1}+A{r}"] for r in range(3, 15))]
    assert audited({"Sections": sections, "Cash": balance}) == []


def test_an_input_is_not_an_override_of_the_formula_that_inverts_it():
    rows = orders(C22="=D22/B22", B22="=SUM(B2:B21)")
    assert audited({"Orders": rows}) == []
