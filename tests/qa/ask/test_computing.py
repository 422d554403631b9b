"""Sums and what-ifs, with the local models and on word matching alone."""

import pytest

from core.documents.roles import role_set
from core.errors import Problem
from core.models import Audience, FileRole
from core.readers.workbooks.delimited import ROWS_AS_CELLS
from qa.ask.answering import Form, Outcome, answer_question
from tests.folders.makers import workbook

pytestmark = pytest.mark.parametrize("models", [False, pytest.param(True, marks=pytest.mark.encoders)])

SALES = """Date,Customer,Region,Amount
2025-02-03,Hollis Ltd,North,£10.50
2025-03-04,Imrie,South,£200.00
2025-03-19,Hollis Ltd,North,£31.25
2025-04-01,Hollis Ltd,South,£8.00
2025-04-02,Kemp,North,£150.00
"""
COSTS = [["Item", "Cost"], ["Rent", 900], ["Power", 120], ["Water", 40], ["Total", ("=SUM(B2:B4)", 1060)]]


@pytest.fixture
def ask(shelf, models):
    shelf.add({"sales.csv": SALES, "costs.xlsx": workbook({"Costs": COSTS})})
    return lambda question, **options: answer_question(shelf.successor, question, **options)


@pytest.mark.parametrize(
    ("question", "figure", "rows"),
    [
        ("What is the total amount for Hollis?", "£49.75", [2, 4, 5]),
        ("What is the total amount of sales in March 2025?", "£231.25", [3, 4]),
        ("How many sales are there in the North region?", "3", [2, 4, 6]),
        ("What is the average amount in the South region?", "£104.00", [3, 5]),
        ("What is the largest amount in sales?", "£200.00", [3]),
        ("How many sales have an amount over £100?", "2", [3, 6]),
    ],
)
def test_a_figure_is_worked_out_and_its_rows_are_cited(ask, question, figure, rows):
    answer = ask(question)
    assert (answer.text.split()[0], answer.form) == (figure, Form.COMPUTED)
    assert [int(item.locator[-1]) for item in answer.evidence] == rows


def test_the_asker_can_change_how_it_was_read(ask):
    working = ask("What is the total amount for Hollis?").working
    assert working.filters == [(2, "Hollis Ltd")]
    changed = working.model_copy(update={"filters": [(2, "imrie; Kemp"), (1, "April 2025")]})
    assert ask("What is the total amount for Hollis?", working=changed).text.startswith("£150.00\n")
    nobody = ask("Total?", working=working.model_copy(update={"filters": [(2, "Zed'); DROP TABLE cells")]}))
    assert (nobody.outcome, nobody.form) == (Outcome.PARTIAL, Form.NOT_WORKED_OUT)


def test_a_table_that_the_asker_may_no_longer_see_cannot_be_worked(ask, shelf):
    working = ask("What is the total amount for Hollis?").working
    role_set(shelf.workspace.documents.get(path="sales.csv"), FileRole.PERSONAL)
    assert "49.75" not in ask("What is the total amount for Hollis?").text
    with pytest.raises(Problem, match="no longer among the files"):
        ask("Total?", working=working)


def test_a_column_of_another_sort_is_no_answer(ask, shelf):
    shelf.add({"prices.csv": "Product,Trade price\nTrowel,£4.10\nRake,£9.30\n"})
    assert ask("What is the trade price of a rake?").text.startswith("£9.30")
    assert ask("What is the retail price of a rake?").outcome != Outcome.ANSWERED


def test_a_stored_total_that_misses_a_row_is_doubted(ask, shelf):
    rows = [["Trip", "Fare"], ["Leeds", 10], ["York", 20], ["Hull", 5], ["Total", ("=SUM(B2:B3)", 30)]]
    shelf.add({"travel.xlsx": workbook({"Travel": rows})})
    assert "is 30, but all its rows come to 35" in ask("What is the total fare for travel?").text


@pytest.mark.parametrize(
    ("question", "figure"),
    [
        ("If rent were 1,000, what would the total cost be?", "1,160"),
        ("What would the total be if power went up by 50%?", "1,120"),
        ("If water fell by 10, what would the total cost be?", "1,050"),
    ],
)
def test_a_what_if_is_recalculated(ask, question, figure):
    answer = ask(question)
    assert (answer.text.split()[0], answer.form) == (figure, Form.RECALCULATED)
    assert "not 1060" in answer.text and answer.evidence[0].locator == "Costs!B5"


def test_a_packed_row_is_found_and_can_be_cited(ask, shelf):
    count = ROWS_AS_CELLS + 20
    shelf.add({"log.csv": "Parcel,Weight\n" + "".join(f"R{n},{n % 7 + 0.5}\n" for n in range(count))})
    for _ in range(2):
        answer = ask(f"What is the weight of parcel R{count - 1}?")
        assert answer.evidence[0].quote == f"Parcel: R{count - 1} | Weight: {(count - 1) % 7 + 0.5}"
    assert shelf.workspace.passages.get(text=answer.evidence[0].quote).audience == Audience.EVERYONE
