import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.language.sentences import sentences
from core.language.terms import stem, terms
from core.search.similarity import same_questions, similarity
from core.search.specifics import specifics
from core.search.synonyms import synonyms, vocabulary


def test_terms_are_stems_without_stop_words():
    assert terms("The unitPrice of 1,200 café orders is organised") == terms("unit_price 1200 cafe order organizing")


@given(st.text(st.sampled_from("aZ9 .!?\n,-“é") | st.characters()))
def test_sentences_are_word_for_word_and_lose_nothing(text):
    found = sentences(text)
    assert all(sentence in text for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())
    assert len(vocabulary(text)) == len(set(vocabulary(text)))


def test_a_period_is_the_same_however_it_is_spelt():
    assert specifics("the second quarter of FY23") == specifics("Q2 2023")
    assert specifics("2024-03-05") == specifics("5th Mar 2024")


def test_everyday_words_stand_in_for_each_other():
    assert stem("approve") in synonyms(vocabulary("who signs off")[-1])


DIFFERENT = [
    ("Why did revenue fall in Q2 2023?", "Why did revenue fall in Q3 2023?"),
    ("Who owns the order numbered AB-1041 now?", "Who owns the order numbered AB-1042 now?"),
    ("Why is the March report late?", "Why is the April report late?"),
    ("Who changed the overtime rate?", "Why was the overtime rate changed?"),
    ("What is the monthly rent of the office in Leeds?", "What is the monthly rent of the office in York?"),
]


@pytest.mark.parametrize("models", [False, pytest.param(True, marks=pytest.mark.encoders)])
def test_numbers_ids_periods_and_names_keep_questions_apart(models):
    assert not any(same_questions(one, [other]) for one, other in DIFFERENT)
    assert same_questions("Why did revenue fall in Q2 2023?", ["why did the revenue fall in q2 2023"])
    assert same_questions("Why?", []) == []


@pytest.mark.encoders
def test_meaning_is_matched_where_the_models_are_installed():
    assert same_questions("Why did revenue fall in Q2 2023?", ["What caused the revenue decline in Q2 2023?"])
    [[near, far]] = similarity(["The boiler is broken"], ["The heating has failed", "Lunch is at noon"])
    assert near > far + 0.3
