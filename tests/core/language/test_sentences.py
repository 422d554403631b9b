import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.language.sentences import sentences


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Ask Dr. Okoro, e.g. about 2.5% rises. She knows.", 2),
        ("This line was wrapped by a mail program in the middle of a\nsentence. This one was not.", 2),
        ("mon: water the seedlings in the far greenhouse and check the vents\ntues: order compost", 2),
        ("Steps:\n- Open it\n- Close it", 3),
        (" \n ", 0),
    ],
)
def test_sentences_end_where_a_reader_would_end_them(text, count):
    assert len(sentences(text)) == count


@pytest.mark.parametrize(
    "parts",
    [
        ["it covers the tax.", "ask noor.", "she set it"],
        ["It covers breakage.", "nobody checks it.", "why?", "no idea"],
        ["Dunno.", "ask noor"],
        ["The uplift is 8%.", "finance set it in 2019.", "it stays"],
    ],
)
def test_a_sentence_may_start_in_lower_case(parts):
    assert sentences(" ".join(parts)) == parts


@pytest.mark.parametrize(
    "text",
    [
        "Send pens, paper etc. to the sales dept. by noon.",
        "Acme Ltd. pays by 9 a.m. on the day.",
        "allow 3 hrs. for it, e.g. on a friday",
        "it is approx. right... more or less",
        "“Is it late?” he asked, and Yahoo! agreed.",
        "1. open rates.xlsx",
    ],
)
def test_a_stop_before_lower_case_is_not_always_an_end(text):
    assert sentences(text) == [text]


@pytest.mark.parametrize("filler", [".", "?!", " "])
def test_a_very_long_run_is_read_like_a_short_one(filler):
    long = f"Contents{filler * 60_000}7."
    assert sentences(f"{long} Next.") == [long, "Next."]
    assert sentences(f"Wait{'.' * 60_000} Next") == [f"Wait{'.' * 60_000}", "Next"]


@settings(derandomize=True, max_examples=200)
@given(st.data())
def test_sentences_that_were_joined_come_apart_again_whatever_their_case(data):
    phrase = st.lists(st.sampled_from(["check", "invoices", "it", "before", "month-end"]), min_size=1).map(" ".join)
    cased = st.builds(lambda words, case: case(words), phrase, st.sampled_from([str.lower, str.capitalize]))
    parts = data.draw(st.lists(st.builds(str.__add__, cased, st.sampled_from(".?!"))))
    assert sentences(data.draw(st.sampled_from([" ", "  ", "\n", "\n\n"])).join(parts)) == parts
