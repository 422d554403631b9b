from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.language.quantities import mentions, parse_number, periods_differ, quantities, quantities_differ


def only(text):
    [found] = quantities(text)
    return found


@pytest.mark.parametrize(
    ("text", "kind", "value", "unit"),
    [
        ("a fee of 2.5% applies", "percent", 0.025, ""),
        ("2,5 per cent", "percent", 0.025, ""),
        ("up 25 bps", "percent", 0.0025, ""),
        ("over £1,250.50.", "money", 1250.5, "GBP"),
        ("1.250,50 €", "money", 1250.5, "EUR"),
        ("$3.2m", "money", 3_200_000, "USD"),
        ("45p a mile", "money", 0.45, "GBP"),
        ("4 million people", "number", 4_000_000, ""),
        ("within twenty-one days", "duration", 21, "day"),
        ("a 30-day notice", "duration", 30, "day"),
        ("five working days", "duration", 5, "working day"),
        ("keep at -80 °C", "measure", -80, "°"),
        ("2000 kg", "measure", 2000, "kg"),
        ("by 2.30pm", "time", 870, ""),
        ("at 14:30", "time", 870, ""),
    ],
)
def test_amounts_are_normalised(text, kind, value, unit):
    found = only(text)
    assert (found.kind, found.value, found.unit) == (kind, value, unit)


@pytest.mark.parametrize(
    "text", ["2024-03-14", "14/03/2024", "03/14/2024", "14th of March 2024", "March 14, 2024", "14-Mar-2024"]
)
def test_a_date_is_one_quantity_in_any_spelling(text):
    assert only(text).when.last_day() == date(2024, 3, 14)


@pytest.mark.parametrize("text", ["order AB-1042", "cell D17", "host 10.2.0.14", "v2.1", "the one you may want"])
def test_identifiers_and_words_are_not_quantities(text):
    assert quantities(text) == []


def test_other_spellings_of_one_value_agree():
    assert mentions("RATE = 0.025", only("2.5%"))
    assert mentions("two weeks", only("14 days"))
    assert not mentions("£14", only("14 days"))
    assert not mentions("$14", only("£14"))


def test_periods_differ_only_when_they_cannot_overlap():
    assert periods_differ("revenue in Q2 2023", "revenue in the third quarter of 2023")
    assert periods_differ("budget_2022.xlsx", "FY23 budget")
    assert not periods_differ("May 2023", "Q2 2023")
    assert not periods_differ("revenue in 2023", "revenue")


def test_texts_differ_when_each_has_its_own_value():
    assert quantities_differ("Why is the cap 40?", "Why is the cap 45?")
    assert not quantities_differ("Why is the cap 40?", "Who set the cap of forty in 2021?")


@settings(derandomize=True, max_examples=200)
@given(st.integers(-(10**11), 10**11))
def test_formatted_numbers_parse_back(pence):
    assert parse_number(f"{pence / 100:,.2f}") == pytest.approx(pence / 100)


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from([*"0123456789.,:/-% £", "May", "Q2", "2024", "pm", "days", "ſ", "٣"])).map("".join))
def test_spans_are_exact_and_never_overlap(text):
    end = 0
    for found in quantities(text):
        assert found.start >= end
        assert text[found.start : found.end] == found.text
        end = found.end
