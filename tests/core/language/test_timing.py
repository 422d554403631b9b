from datetime import date
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.language.recurrence import CADENCES, Recurrence
from core.language.timing import CRON, recurrence_in, recurrence_of_cron, schedule_in

TODAY = date(2030, 1, 1)  # A Tuesday.


@pytest.mark.parametrize(
    ("reply", "words", "dates"),
    [
        ("Every Monday and Thursday", "Every Monday and Thursday", ["01-03", "01-07"]),
        ("mon/wed/fri", "Every Monday, Wednesday and Friday", ["01-02", "01-04"]),
        ("tue thu", "Every Tuesday and Thursday", ["01-01", "01-03"]),
        ("10th of jan may sep", "The 10th of January, May and September", ["01-10", "05-10"]),
        ("monday to friday", "Every weekday", ["01-01", "01-02"]),
        (
            "the 7th of February, May, August and November",
            "The 7th of February, May, August and November",
            ["02-07", "05-07"],
        ),
        ("by WD5", "The 5th working day of each month", ["01-07", "02-07"]),
        ("last friday of the month", "The last Friday of each month", ["01-25", "02-22"]),
        ("1st and 15th", "The 1st and 15th of each month", ["01-01", "01-15"]),
        ("the 30th", "The 30th of each month", ["01-30", "02-28"]),
        ("month end", "The last day of each month", ["01-31", "02-28"]),
        ("31 march", "The 31st of March", ["03-31", "03-31"]),
        ("last working day of the quarter", "The last working day of each quarter", ["03-29", "06-28"]),
        ("twice a month", "Twice a month", []),
        ("in may", "Every May", []),
        ("every other tuesday", "Every other Tuesday", []),
    ],
)
def test_a_reply_gives_its_rule_and_dates(reply, words, dates):
    recurs = schedule_in(reply)
    assert (recurs.words, [f"{day:%m-%d}" for day in recurs.next_dates(TODAY, 2)]) == (words, dates)


@pytest.mark.parametrize(
    "reply",
    [
        "when the grant letter comes",
        "the Friday after payday",
        "every 3 weeks on Monday",
        "14 March 2031",
        "it may slip",
        "every other monday April to June",
    ],
)
def test_what_no_rule_can_hold_stays_as_words(reply):
    assert schedule_in(reply) is None


def test_a_sentence_needs_more_than_a_word_of_recurrence():
    assert recurrence_in("I am moving staff to monthly pay.") is None


@pytest.mark.parametrize(
    ("line", "words"),
    [("0 6 * * 0", "Every Sunday"), ("0 6 1,15 * *", "The 1st and 15th of each month"), ("0 6 */2 * *", None)],
)
def test_cron(line, words):
    recurs = recurrence_of_cron(CRON.search(line))
    assert (recurs and recurs.words) == words


def test_a_rule_of_the_first_release_opens():
    stored = {"cadence": "monthly", "weekday": 0, "position": 1, "day": None, "month": None}
    recurs = Recurrence.model_validate(stored)
    assert (recurs.words, stored.items() <= recurs.as_data().items()) == ("The first Monday of each month", True)


def test_a_fortnight_keeps_its_beat():
    recurs = Recurrence(cadence="fortnightly", weekdays=(3,), since=date(2029, 12, 27))
    assert recurs.next_dates(TODAY, 2) == [date(2030, 1, 10), date(2030, 1, 24)]


PIECES = [
    "every ",
    "the ",
    "last ",
    "first ",
    "fifth ",
    "31st ",
    "30 ",
    "0th ",
    "WD",
    "2",
    "friday",
    "feb",
    "May",
    "month",
    "quarter",
    "twice a ",
    "other ",
    " and ",
    ", ",
    " of ",
    " to ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), st.none() | st.sampled_from(CADENCES))
def test_any_rule_that_is_read_has_dates_and_reads_back_from_its_own_words(text, cadence):
    if recurs := schedule_in(text, cadence):
        dates = list(islice(recurs.dates(TODAY), 3))
        assert TODAY <= dates[0] < dates[1] < dates[2]
        if recurs.is_exact:
            assert schedule_in(recurs.words).next_dates(TODAY) == dates


def test_an_aside_in_brackets_does_not_take_the_dates_from_a_schedule():
    assert schedule_in("Third Tuesday of the month (it moved in 2027)").words == "The third Tuesday of each month"


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        ("make that june, may figures are never ready", "Every June"),
        ("tuesday, monday is always a rush", "Every Tuesday"),
        ("mon, thu before lunch", "Every Monday and Thursday"),
        ("jan, apr, jul, oct for the whole board", "Every January, April, July and October"),
    ],
)
def test_a_comma_between_two_names_may_begin_a_clause(reply, words):
    assert schedule_in(reply).words == words
