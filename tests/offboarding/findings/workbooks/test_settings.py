from tests.folders.makers import workbook
from tests.offboarding.findings.auditing import audited


def test_a_row_of_column_numbers_over_lookups_is_neither_an_input_nor_typed_over():
    rows = [
        [f"Site {n}", *((f"=VLOOKUP($A{n},Data!$A:$Z,{column}$2,FALSE)", n) for column in "BC"), (f"=B{n}/C{n}", 1)]
        for n in range(3, 15)
    ]
    sheets = {"Report": [["Site", "Sold", "Held", "Share"], [None, 14, 15, 16], *rows], "Data": [["Site 3", 1]]}

    assert [finding.kind for finding in audited("stock.xlsx", workbook(sheets)).findings] == []
