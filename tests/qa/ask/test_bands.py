import pytest

from qa.ask.answering.tables.bands import is_within


@pytest.mark.parametrize(
    ("cell", "inside", "outside"),
    [
        ("£501 to £4,000", "£4,000", "£4,001"),
        ("Over 20% to 35%", "30%", "20%"),
        ("Under 10 kg", "9 kg", "10 kg"),
        ("2,000 and up", "2,000", "1,999"),
        ("Up to £500", "£20", "20%"),
    ],
)
def test_a_band_holds_figures_of_its_own_kind_between_its_ends(cell, inside, outside):
    assert is_within(f"Who signs for {inside}?", cell)
    assert not is_within(f"Who signs for {outside}?", cell)


def test_a_lone_figure_or_a_sentence_is_no_band():
    assert not any(is_within("Who signs for £20?", cell) for cell in ("£20", "Pay up to £50 in cash", ""))
