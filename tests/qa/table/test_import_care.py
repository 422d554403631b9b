"""Rows that say more, or less, than an answer."""

import pytest

from qa.ledger.answers import question_answer
from qa.models import Question, Status
from tests.qa.table.steps import answer_in_interview, found, fresh, inbox
from tests.qa.table.test_round_trip import as_csv, confirm, exported_rows, preview


@pytest.fixture
def answered(cast):
    question = found(cast, "Who signs?")
    question_answer(member=cast.reviewer, question=question, text="Priya.")
    return question


@pytest.mark.parametrize("columns", [None, ["Question", "Answer", "Answered by", "Status"]])
def test_a_status_beside_an_answer_is_kept_and_so_are_the_words(cast, columns):
    question = found(cast, "Who signs?", context="Two names appear.")
    filled = {"Answer": "Perhaps Tom.\n\nAsk him.", "Answered by": "Pat", "Status": "Still unknown"}
    data = as_csv([exported_rows(cast)[0] | filled], columns=columns)

    shown = preview(cast, data)
    assert "go in its context" in shown.text
    confirm(cast, shown, overrule=[f"{step.number}:{step.row.stamp}" for step in shown.context["conflicts"]])

    question = fresh(question)
    assert (question.status, question.answer) == (Status.DEFERRED, "")
    assert question.context == "Two names appear.\n\nPat: Perhaps Tom.\nAsk him."
    assert "Nothing would change" in preview(cast, data).text


def test_a_status_left_as_it_was_exported_does_not_hold_an_answer_back(cast):
    question = found(cast, "Who signs?", status=Status.DEFERRED)
    confirm(cast, preview(cast, as_csv([exported_rows(cast)[0] | {"Answer": "Tom."}])))
    assert fresh(question).answer == "Tom."


def test_new_rows_keep_their_status_and_the_leaver_hears_of_the_open_ones_once(cast):
    data = b"Question,Answer,Status\nOne?,No idea,Set aside\nTwo?,Not sure,Open\nThree?,?,\nFour?,Yes,\n"
    confirm(cast, preview(cast, data))

    assert list(Question.objects.order_by("pk").values_list("status", "context")) == [
        (Status.DEPRIORITIZED, "No idea"),
        (Status.OPEN, "Not sure"),
        (Status.OPEN, ""),
        (Status.ANSWERED_BY_PERSON, ""),
    ]
    assert inbox(cast.leaver) == ["Maya Okafor asked 2 questions"]
    assert "Nothing would change" in preview(cast, data).text


@pytest.mark.parametrize("status", [Status.OPEN, Status.DEFERRED, Status.DEPRIORITIZED])
def test_the_preview_says_when_a_status_will_clear_an_answer(cast, answered, status):
    shown = preview(cast, as_csv([exported_rows(cast)[0] | {"Status": status.label}]))
    assert "clears its answer, “Priya.”" in shown.text
    confirm(cast, shown)
    assert (fresh(answered).status, fresh(answered).answer) == (status, "")


def test_a_corrected_name_is_kept_and_an_older_file_does_not_take_it_back(cast, answered):
    [row] = exported_rows(cast)
    corrected = as_csv([row | {"Answered by": "Pat Jones"}])
    assert "1 question changed" in confirm(cast, preview(cast, corrected)).text
    assert "Nothing would change" in preview(cast, corrected).text

    confirm(cast, preview(cast, as_csv([row])))
    assert (fresh(answered).answer, fresh(answered).answer_passage.author) == ("Priya.", "Pat Jones")


def test_the_leavers_words_are_not_put_under_another_name(cast):
    answer_in_interview(cast, found(cast, "Why?"), "Because.")
    shown = preview(cast, as_csv([exported_rows(cast)[0] | {"Answered by": "Pat"}]))
    assert ("“Answered by” was left out" in shown.text, shown.context["changes"]) == (True, [])


def test_a_copied_row_overwrites_nothing_and_does_not_displace_its_original(cast):
    question = found(cast, "Who signs?")
    [row] = exported_rows(cast)
    shown = preview(cast, as_csv([row | {"Question": "Who pays?", "Answer": "Tom."}, row | {"Answer": "Priya."}]))
    assert "Row 3 has the same reference" in shown.text
    confirm(cast, shown)
    assert (fresh(question).text, fresh(question).answer) == ("Who signs?", "Priya.")


def test_a_second_answer_under_one_reference_replaces_the_first_only_if_ticked(cast, answered):
    [row] = exported_rows(cast)
    shown = preview(cast, as_csv([row, row | {"Answer": "Tom."}]))
    assert "Row 2 has the same reference" in shown.text
    confirm(cast, shown, overrule=[f"{step.number}:{step.row.stamp}" for step in shown.context["conflicts"]])
    assert fresh(answered).answer == "Tom."


def test_a_reference_beside_another_questions_wording_overwrites_nothing(cast):
    question, _ = found(cast, "Who signs?"), found(cast, "Who pays?")
    shown = preview(cast, as_csv([exported_rows(cast)[0] | {"Question": "who pays", "Answer": "Tom."}]))
    assert "another question&#x27;s wording" in shown.text
    confirm(cast, shown)
    assert (fresh(question).text, fresh(question).answer) == ("Who signs?", "")


@pytest.mark.parametrize("answer", ["?", "…", "??? -"])
def test_an_answer_with_no_letter_or_digit_closes_and_replaces_nothing(cast, answered, answer):
    waiting = found(cast, "Who pays?")
    shown = preview(cast, as_csv([row | {"Answer": answer, "Status": "Answered"} for row in exported_rows(cast)]))
    assert "closes nothing" in shown.text
    confirm(cast, shown)
    assert (fresh(waiting).status, fresh(answered).answer) == (Status.OPEN, "Priya.")
