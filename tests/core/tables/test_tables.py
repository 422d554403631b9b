from hypothesis import given
from hypothesis import strategies as st

from core.readers import dump, load, passages_of, read
from core.readers.workbooks.delimited import ROWS_AS_CELLS
from core.tables import Condition, Operation, Query, tables_of
from tests.folders.makers import workbook


def table_of(name, data):
    [table] = tables_of(load(dump(read(name, data.encode() if isinstance(data, str) else data))))
    return table


def figure(table, operation, *columns, **more):
    return table.run(Query(operation=operation, columns=columns, **more)).figure


@given(st.lists(st.tuples(st.sampled_from(["Ash", "Elm", "O'Oak"]), st.integers(0, 999)), min_size=2, max_size=12))
def test_every_operation_agrees_with_plain_arithmetic(rows):
    table = table_of("t.csv", "Tree,Height\n" + "".join(f"{name},{height}.5\n" for name, height in rows))
    heights = [height + 0.5 for name, height in rows if name == rows[0][0]]
    where = {"conditions": [Condition(column=1, values=[rows[0][0]])]}
    wanted = {"sum": sum, "largest": max, "smallest": min, "average": lambda found: sum(found) / len(found)}
    for operation, function in wanted.items():
        assert figure(table, operation, 2, **where) == function(heights)
    assert figure(table, Operation.COUNT, **where) == len(heights)


def test_a_total_row_can_be_looked_up_and_is_never_added_again():
    table = table_of(
        "t.xlsx", workbook({"S": [["Item", "Cost"], ["Ink", 4], ["Tape", 6], [None, ("=SUM(B2:B3)", 10)]]})
    )
    assert (figure(table, Operation.SUM, 2), figure(table, Operation.LARGEST, 2)) == (10, 6)
    assert table.run(Query(operation=Operation.VALUE, columns=(2,))).cells[-1].text == "10"


def test_a_label_is_carried_down_to_the_rows_that_leave_it_blank():
    rows = [["Group", "Item", "Cost"], ["Post", "Stamps", 3], [None, "Boxes", 5], ["Desk", "Lamp", 20]]
    table = table_of("t.xlsx", workbook({"S": rows}))
    assert figure(table, Operation.SUM, 3, conditions=[Condition(column=1, values=["Post"])]) == 8


def test_headings_with_a_row_for_each_word_are_joined():
    rows = [
        ["Crop", "Cereals", None, "Pulses"],
        ["year"],
        [None, "Winter", "Spring", "Field"],
        [None, "wheat", "barley", "beans"],
    ]
    table = table_of("t.xlsx", workbook({"S": [*rows, [1998, 10.5, 7.5, 3.5], [1999, 11.5, 8.5, 4.5]]}))
    assert [column.name.split()[-2:] for column in table.columns.values()][::2] == [
        ["Crop", "year"],
        ["Spring", "barley"],
    ]


def test_a_table_in_prose_is_a_table_too():
    table = table_of("t.md", "# Fees\n\n| Room | Fee |\n|---|---|\n| Hall | £40 |\n| Annexe | £15.50 |\n")
    [fee] = (column for column in table.columns.values() if column.name == "Fee")
    assert fee.shown(figure(table, Operation.SUM, fee.number)) == "£55.50"


def test_the_rest_of_a_long_csv_is_packed_and_still_counted_and_read():
    count = ROWS_AS_CELLS + 50
    data = ("ref,kg\n" + "".join(f"R{n},{n}\n" for n in range(count))).encode()
    reading = read("log.csv", data)
    assert len(reading.sheets[0].cells) == 2 * ROWS_AS_CELLS
    assert passages_of(reading)[-1].text == f"ref: R{count - 1} | kg: {count - 1}"
    assert figure(table_of("log.csv", data), Operation.SUM, 2) == sum(range(count))


def test_a_long_csv_with_a_secret_in_it_is_masked_whole():
    rows = "".join(f"R{n},fine\n" for n in range(ROWS_AS_CELLS + 5))
    reading = read("log.csv", f"ref,note\n{rows}R0,password: Tr0ub4dor&3x\n".encode())
    assert reading.secrets and "Tr0ub4dor" not in passages_of(reading)[-1].text
