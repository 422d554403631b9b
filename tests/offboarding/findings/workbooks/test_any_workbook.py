from hypothesis import given, settings
from hypothesis import strategies as st

from tests.offboarding.findings.workbooks.audited import audited

addresses = st.builds(
    "{}{}{}".format, st.sampled_from(["", "", "$", "Other!"]), st.sampled_from("ABCD"), st.integers(1, 9)
)
shapes = st.sampled_from(
    [
        "=A{r}*B{r}",
        "=A{r}*B{r}",
        "=SUM(A1:A{r})*1e999",
        "=B{above}+{a}*1.5",
        "=SUM(B$1:B$4)/SUM(C:C,2:3)",
        '=IF({a}="Total",#REF!,VLOOKUP({a},A1:D5,0))',
        "=DATE(1e9,2,31)+ROUND({a},400)^999",
        "=[Gone.xlsx]S!{a}+Nowhere!A1+Unknown[Name]",
        "=SUM({a}",
        "=250+{a}",
    ]
)
contents = (
    st.none()
    | st.integers(-2, 9)
    | st.sampled_from([1e300, 0.125, "Total", "Price", True])
    | st.tuples(shapes, addresses)
)
grids = st.lists(st.lists(contents, min_size=4, max_size=4), min_size=1, max_size=9)


def written(grid):
    return [
        [cell[0].format(r=r, above=max(r - 1, 1), a=cell[1]) if isinstance(cell, tuple) else cell for cell in row]
        for r, row in enumerate(grid, 1)
    ]


@settings(max_examples=40)
@given(grids, grids, st.booleans())
def test_any_workbook_gives_findings_with_real_quotes_and_a_stake_in_range(first, other, hide):
    def change(book):
        book["Other"].sheet_state = "hidden" if hide else "visible"
        book["First"].row_dimensions[2].hidden = book["First"].column_dimensions["B"].hidden = hide

    findings = audited({"First": written(first), "Other": written(other)}, change)
    assert all(0 <= finding.stake <= 1 for finding in findings)
