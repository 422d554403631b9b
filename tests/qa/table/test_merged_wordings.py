import pytest

from core.documents.intake import document_remove
from core.evidence import cite
from core.models import Audience
from qa.ask.answering import answer_question
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_delete, question_edit, question_merge_by_hand, question_restore
from qa.ledger.transitions import question_erase, question_merge
from qa.models import Status
from tests.qa.table.steps import found, fresh

KEPT, OTHER = "Who signs the rebate?", "Who authorises supplier refunds?"


def lines(question):
    return fresh(question).answer_passage.search_text.split("\n")


def answered(cast):
    question = found(cast, KEPT)
    question_answer(member=cast.leaver, question=question, text="Priya Raman does.")
    return question


@pytest.mark.parametrize("order", [1, -1])
def test_a_merged_wording_finds_the_answer_until_the_merge_is_undone(cast, order):
    kept, other = found(cast, KEPT), found(cast, OTHER)
    for step in [
        lambda: question_merge_by_hand(member=cast.manager, question=other, into=kept),
        lambda: question_answer(member=cast.leaver, question=kept, text="Priya Raman does."),
    ][::order]:
        step()
    assert lines(kept) == [KEPT, OTHER]
    assert "Priya" in answer_question(cast.successor, OTHER).text

    question_edit(member=cast.manager, question=other, changes={"status": Status.OPEN})
    assert lines(kept) == [KEPT]
    assert "Priya" not in answer_question(cast.successor, OTHER).text


def test_it_follows_the_merged_question_and_a_new_answer(cast):
    kept, middle, other = answered(cast), found(cast, "Who\napproves?"), found(cast, OTHER)
    question_merge(member=cast.manager, question=other, into=middle)
    question_merge(member=cast.manager, question=middle, into=kept)
    question_answer(member=cast.leaver, question=kept, text="Tom does.")
    assert lines(kept) == [KEPT, "Who approves?", OTHER]

    question_edit(member=cast.manager, question=other, changes={"text": "Who pays?"})
    question_delete(member=cast.manager, question=middle)
    assert lines(kept) == [KEPT, "Who pays?"]

    question_restore(member=cast.manager, question=middle)
    question_erase(member=cast.manager, question=other)
    assert lines(kept) == [KEPT, "Who approves?"]


@pytest.mark.parametrize("audience", [Audience.TEAM, Audience.SEALED])
def test_a_wording_that_successors_may_not_see_is_left_out(cast, audience):
    kept = answered(cast)
    question_merge(member=cast.manager, question=found(cast, "Who pays?"), into=kept)
    question_merge(member=cast.manager, question=found(cast, OTHER, audience=audience), into=kept)
    assert lines(kept) == [KEPT, "Who pays?"]


def test_a_wording_goes_with_the_file_that_it_came_from(cast):
    [document] = cast.add({"notes.md": "Supplier refunds need authorising."})
    kept, other = answered(cast), found(cast, OTHER, evidence=[cite(document.passages.first())])
    question_merge(member=cast.manager, question=other, into=kept)
    document_remove(member=cast.manager, document=document)
    assert "refunds" not in str(lines(kept))
