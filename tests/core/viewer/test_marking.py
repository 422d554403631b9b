from hypothesis import given
from hypothesis import strategies as st

from core.language.quotes import squeeze, unsqueezed
from core.viewer.marking import find_on_page, pieces


@given(st.text("ab \n\t\u00a0", max_size=30), st.integers(0, 30), st.integers(0, 30))
def test_the_marked_words_are_the_quote_and_no_text_is_lost(text, start, end):
    end = min(end, len(squeeze(text)))
    parts = pieces(text, unsqueezed(text, (start, end)))
    assert "".join(part.text for part in parts) == text
    assert squeeze("".join(part.text for part in parts if part.marked)) == squeeze(text)[start:end].strip()


def test_a_quote_is_found_across_a_hyphen_and_a_ligature():
    page = "Before. The ﬁnal pay-\r\nment is due. After."
    assert "".join(page[at] for at in find_on_page("The final payment", page)) == "The ﬁnal pay-\r\nment"


def test_the_words_before_a_quote_pick_among_its_repeats():
    assert find_on_page("30", "North 30, South 30", lead_in="South ") == [16, 17]


def test_words_that_are_not_on_the_page_mark_nothing():
    assert find_on_page("An entirely different sentence", "The final payment is due.") == []
