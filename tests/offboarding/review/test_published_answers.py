"""What happens in the Q&A table to an answer that has been published."""

from core.access import visible_passages
from core.jobs import drain
from core.search.retrieval import search
from offboarding.exports import export
from qa.ledger.answers import question_answer
from qa.ledger.disputes import question_dispute
from qa.ledger.editing import question_ask, question_merge_by_hand
from qa.models import Status
from tests.qa.table.steps import fresh, inbox


def test_disputing_published_answers_reopens_their_questions_and_changes_no_revision(story):
    cast, successor = story.cast, story.cast.successor
    asked = question_ask(member=successor, text="Who waters the glasshouse?")
    question_answer(member=cast.reviewer, question=asked, text="Udo Lang waters it.")
    story.rebuild()
    story.publish()
    revision = story.latest
    before = export(successor, revision, "md")
    excerpt = visible_passages(successor).get(excerpt_of=story.turn.passage)

    assert question_dispute(member=successor, passage=excerpt, note="It is a fifth.") == story.turn.question
    assert question_dispute(member=successor, passage=asked.answer_passage, note="Tess does.") == asked
    drain(strict=True)

    assert {fresh(each).status for each in (asked, story.turn.question)} == {Status.OPEN}
    assert inbox(cast.leaver)[-1].startswith("Sam Whitlock marked the answer to")
    assert b"Udo Lang waters" in before
    assert export(successor, revision, "md") == before


def test_a_merged_wording_finds_the_excerpt_whether_it_was_merged_before_or_after_publishing(story):
    cast, wordings = story.cast, ["What is the wastage uplift for?", "Why is there a markup cushion?"]
    first, second = (question_ask(member=cast.successor, text=text) for text in wordings)
    question_merge_by_hand(member=cast.manager, question=first, into=story.turn.question)
    story.rebuild()
    story.publish()
    excerpt = visible_passages(cast.successor).get(excerpt_of=story.turn.passage)
    assert search(cast.successor, wordings[0])[0] == excerpt

    question_merge_by_hand(member=cast.manager, question=second, into=story.turn.question)
    excerpt.refresh_from_db()
    assert excerpt.search_text.split("\n") == [excerpt.heading, *wordings]
