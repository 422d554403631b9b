"""Whatever people do, in whatever order, the ledger stays whole."""

from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from core.errors import Problem
from core.models import Passage, State
from qa.ledger import editing
from qa.ledger.answers import question_answer
from qa.ledger.stamps import differences, stamp_of
from qa.ledger.transitions import TRANSITIONS, own_answer, question_erase, question_merge, question_move
from qa.models import Question, Status
from tests.qa.table.steps import answer_in_interview, found, fresh, inbox

STEPS = st.tuples(
    st.sampled_from(
        ["status", "status", "answer", "mark", "clear", "interview", "merge", "merge", "delete", "restore"]
    ),
    st.integers(0, 2),
    st.integers(0, 2),
    st.sampled_from(Status),
)


def take(cast, action, question, other, status):
    acting = {"member": cast.manager, "question": question}
    {
        "status": lambda: editing.question_edit(**acting, changes={"status": status}),
        "answer": lambda: question_answer(**acting, text=f"Because of {status.label}."),
        "mark": lambda: question_answer(**acting),
        "clear": lambda: editing.question_edit(**acting, changes={"answer": ""}),
        "interview": lambda: question.deleted_at or answer_in_interview(cast, question, "The bank is slow."),
        "merge": lambda: editing.question_merge_by_hand(**acting, into=other),
        "delete": lambda: editing.question_delete(**acting),
        "restore": lambda: editing.question_restore(**acting),
    }[action]()


def check_ledger():
    questions = list(Question.objects.all())
    for question in questions:
        assert (question.status == Status.MERGED) == (question.merged_into is not None)
        assert question.merged_into is None or question.merged_into.status != Status.MERGED
        assert question.is_answered == (question.answered_at is not None)
        assert question.answer == (question.answer_passage.text if question.answer_passage else "")
        status = Status.OPEN
        for change in question.history.filter(field="status"):
            assert change.before == status
            assert change.after == status or change.after in TRANSITIONS[status]
            status = change.after
        assert status == question.status
    citable = Passage.objects.filter(origin=Passage.Origin.ANSWER, state=State.CURRENT)
    assert set(citable) == {own_answer(question) for question in questions if not question.deleted_at} - {None}


@given(st.lists(STEPS, min_size=4, max_size=12))
def test_any_sequence_of_actions_keeps_the_rules(cast, steps):
    with transaction.atomic():
        questions = [found(cast, f"Question {number}?") for number in range(3)]
        for action, first, second, status in steps:
            before = list(Question.objects.values())
            try:
                with transaction.atomic():
                    take(cast, action, fresh(questions[first]), questions[second], status)
            except Problem:
                assert list(Question.objects.values()) == before
            check_ledger()
        transaction.set_rollback(True)


def test_every_status_can_be_reached_and_reopened():
    assert set(TRANSITIONS) == set(Status) == {Status.OPEN, *TRANSITIONS[Status.OPEN]}
    assert all(Status.OPEN in TRANSITIONS[status] for status in Status if status != Status.OPEN)


def test_a_move_that_the_table_does_not_allow_is_refused_even_from_a_stale_copy(cast):
    question = found(cast, "Why?")
    question_answer(member=cast.manager, question=fresh(question), text="Because.")

    with pytest.raises(Problem, match="Reopen it first"):
        question_move(member=cast.manager, question=question, status=Status.DEPRIORITIZED)


def test_two_questions_cannot_be_merged_into_each_other(cast):
    first, second = found(cast, "Why?"), found(cast, "How so?")
    question_merge(member=cast.manager, question=fresh(first), into=second)
    with suppress(Problem):
        question_merge(member=cast.manager, question=second, into=first)

    assert (fresh(first).merged_into, fresh(second).status) == (second, Status.OPEN)


def test_erasing_a_question_frees_its_duplicates_and_leaves_no_trace_of_its_wording(cast):
    erased, duplicate = found(cast, "You said the bank is slow. Why?"), found(cast, "Why late?")
    editing.question_edit(member=cast.manager, question=erased, changes={"assignee": cast.reviewer.user})
    question_merge(member=cast.manager, question=duplicate, into=erased)
    question_answer(member=cast.manager, question=erased, text="It always was.")

    question_erase(member=cast.leaver, question=erased)

    check_ledger()
    assert (Question.objects.get().status, inbox(cast.reviewer)) == (Status.OPEN, [])


WORDS = st.sampled_from(["", "one", "two", "three"])


@given(seen=WORDS, now=WORDS, typed=WORDS)
def test_a_change_is_safe_only_where_nobody_else_has_made_one(seen, now, typed):
    changes = differences({"answer": now}, {"answer": typed}, stamp_of({"answer": seen}))
    assert [each.is_conflict for each in changes] == ([] if typed in (seen, now) else [now != seen])
