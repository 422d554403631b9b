"""From draft to publication, and what people do to entries on the way."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from core.access import visible_passages
from core.errors import Problem
from offboarding.overview.package_status import counts_by_topic, statuses_of
from offboarding.package.layout import Layout
from offboarding.package.models import Revision, Thread
from offboarding.package.revisions import open_requests, visible_revisions
from offboarding.review import verdicts
from offboarding.review.amendments import EditConflictError, entry_confirm, entry_edit, entry_remove, entry_restore
from offboarding.review.differences import differences
from offboarding.review.threads import thread_reply, thread_resolve, thread_start
from qa.ledger.answers import question_answer
from tests.fixtures import client_for
from tests.offboarding.package.story import MANUAL


def edit(story, words, text, member=None, **more):
    entry = story.entry(words)
    return entry_edit(member=member or story.cast.reviewer, key=entry.key, text=text, seen=entry.digest, **more)


def statement(story, words):
    return Layout(story.cast.manager, story.latest).statements[story.entry(words).key]


def test_a_revision_goes_through_every_state(story):
    cast = story.cast
    with pytest.raises(Problem, match="still a draft"):
        verdicts.verdict_give(member=cast.reviewer, number=1, approves=True)
    verdicts.approvals_set(member=cast.manager, needed=2)
    verdicts.review_request(member=cast.leaver, number=1)
    assert story.latest.state == "in_review"
    assert cast.reviewer.user.notifications.filter(text__contains="asks you to review").exists()
    verdicts.verdict_give(member=cast.reviewer, number=1, approves=False, note="Say more about orders.")
    assert story.latest.state == "changes_requested"
    for _ in range(2):
        verdicts.verdict_give(member=cast.reviewer, number=1, approves=True)
    with pytest.raises(Problem, match="needs 1 more approval"):
        verdicts.revision_publish(member=cast.manager, number=1)
    verdicts.verdict_give(member=cast.manager, number=1, approves=True)
    assert story.latest.state == "approved"
    assert not visible_revisions(cast.successor)
    assert not visible_passages(cast.successor).filter(origin="interview")
    verdicts.revision_publish(member=cast.manager, number=1)
    assert "spoils" in story.text(cast.successor, visible_revisions(cast.successor).get())
    assert visible_passages(cast.successor).filter(origin="interview")
    assert {"approved", "published"} <= set(cast.workspace.audit_entries.values_list("action", flat=True))


def test_only_the_right_roles_decide(story):
    story.approve()
    with pytest.raises(PermissionDenied):
        verdicts.verdict_give(member=story.cast.leaver, number=1, approves=True)
    with pytest.raises(PermissionDenied):
        verdicts.revision_publish(member=story.cast.reviewer, number=1)
    with pytest.raises(PermissionDenied):
        edit(story, "spoils", "Mine.", story.cast.successor)


def test_an_approval_belongs_to_one_revision(story):
    story.approve()
    edit(story, "two people", "Orders over £3,000 need two signatures.", story.cast.manager)
    assert (story.latest.state, verdicts.obstacles_to(story.latest)) == ("in_review", ["It needs 1 approval."])
    assert story.cast.reviewer.user.notifications.filter(text__contains="has changed since").exists()
    with pytest.raises(Problem, match="newer revision"):
        verdicts.revision_publish(member=story.cast.manager, number=1)


def test_a_revision_cannot_be_changed(story):
    with pytest.raises(ValueError, match="immutable"):
        story.latest.save()


def test_after_publication_an_edit_is_a_draft_that_the_successor_cannot_see(story):
    story.publish()
    edit(story, "two people", "Orders over £3,000 need two signatures.")
    assert story.latest.state == "draft"
    assert [revision.number for revision in visible_revisions(story.cast.successor)] == [1]
    assert not visible_passages(story.cast.successor).filter(origin="review")
    assert "£3,000" in story.text(story.cast.successor, story.publish())


def test_an_edit_makes_the_editor_its_source_and_shows_as_a_difference(story):
    first = story.latest
    edit(story, "two people", "Orders over £3,000 must be signed by two people.")
    entry = story.entry("£3,000")
    assert (entry.label, entry.evidence[0].file) == ("USER_SAID", "Edit by Ravi Nair")
    [difference] = differences(story.cast.manager, first, story.latest)
    assert [piece for piece in difference.pieces if piece.kind != "same"] == [
        ("removed", "£2,000 "),
        ("added", "£3,000 "),
    ]


def test_two_edits_of_one_entry_never_overwrite_each_other(story):
    entry = story.entry("two people")
    entry_edit(member=story.cast.reviewer, key=entry.key, text="First.", seen=entry.digest)
    with pytest.raises(EditConflictError, match="Ravi Nair changed"):
        entry_edit(member=story.cast.manager, key=entry.key, text="Second.", seen=entry.digest)
    assert story.latest.content.find(entry.key).text == "First."


def test_the_leaver_sees_and_corrects_what_is_attributed_to_them(story):
    mine = Layout(story.cast.leaver, story.latest, only="mine")
    assert mine.shown == 1
    edit(story, "spoils", "It covers seed lost to mice.", story.cast.leaver)
    story.rebuild()
    assert not statement(story, "mice").flags
    story.publish()
    assert [passage.text for passage in visible_passages(story.cast.successor).exclude(origin="file")] == [
        "It covers seed lost to mice."
    ]
    assert story.cast.workspace.questions.get(pk=story.turn.question_id).answer == "It covers seed lost to mice."


def test_generating_again_keeps_edits_and_comments_and_marks_what_changed(story):
    edit(story, "Check the totals", "Check the totals against the delivery notes.")
    thread_start(member=story.cast.reviewer, key=story.entry("two people").key, text="Still true?")
    story.cast.add(
        {
            "manual.md": MANUAL.replace("£2,000", "£2,500").replace(
                "Birch.", "Birch.\n5. Put the seed in the cold store."
            )
        }
    )
    assert statement(story, "two people").flags == ["Its source has been replaced"]
    story.rebuild()
    assert statement(story, "delivery notes").entry.edited_by == "Ravi Nair"
    changed = statement(story, "£2,500")
    assert (changed.change, len(changed.threads), changed.flags) == ("Changed", 1, [])
    assert statement(story, "cold store").change == "New"
    assert statement(story, "portal locks").change == ""


def test_an_edit_outlives_its_source_and_is_flagged(story):
    edit(story, "two people", "Large orders need two signatures.")
    story.cast.add({"manual.md": MANUAL.replace("2. Orders over £2,000 must be signed by two people.\n", "")})
    story.rebuild()
    assert "Its source has been replaced" in statement(story, "two signatures").flags


def test_an_entry_past_its_date_is_flagged_until_somebody_confirms_it(story):
    edit(story, "two people", "Two must sign.", check_by=timezone.localdate() - timedelta(days=1))
    assert statement(story, "Two must").flags[0].startswith("Due for checking")
    entry, number = story.entry("Two must"), story.latest.number
    entry_confirm(member=story.cast.manager, key=entry.key, seen=entry.digest)
    assert (statement(story, "Two must").flags, statement(story, "Two must").confirmed_by) == ([], ["Maya Okafor"])
    assert story.latest.number == number


def test_confirming_an_assumption_makes_it_that_persons_word(story):
    entry = story.entry("Seed orders")
    entry_confirm(member=story.cast.reviewer, key=entry.key, seen=entry.digest)
    confirmed = story.rebuild().content.find(entry.key)
    assert (entry.label, confirmed.label) == ("ASSUMED", "USER_SAID")
    assert confirmed.evidence[0].file == "Confirmation by Ravi Nair"


def test_a_removed_entry_stays_out_until_it_is_put_back(story):
    entry = story.entry("portal locks")
    entry_remove(member=story.cast.reviewer, key=entry.key, seen=entry.digest)
    assert story.rebuild().content.find(entry.key) is None
    entry_restore(member=story.cast.manager, key=entry.key)
    assert story.latest.content.find(entry.key)


def test_a_dispute_blocks_publishing_until_its_author_or_a_manager_closes_it(story):
    cast = story.cast
    story.approve()
    thread = thread_start(
        member=cast.reviewer, key=story.entry("spoils").key, text="Too high.", kind=Thread.Kind.DISPUTE
    )
    assert "is disputed" in verdicts.obstacles_to(story.latest)[0]
    thread_reply(member=cast.leaver, thread=thread, text="It is right.")
    assert cast.reviewer.user.notifications.filter(text__contains="replied").exists()
    with pytest.raises(Problem, match="Only Ravi Nair or a manager"):
        thread_resolve(member=cast.leaver, thread=thread)
    thread_resolve(member=cast.reviewer, thread=thread)
    assert verdicts.obstacles_to(story.latest) == []


def test_asking_the_leaver_goes_to_the_table_and_its_answer_comes_back_linked(story):
    cast, key = story.cast, story.entry("two people").key
    question = thread_start(member=cast.reviewer, key=key, text="Which two?", kind=Thread.Kind.QUESTION).question
    assert question.assignee == cast.leaver.user
    question_answer(member=cast.leaver, question=question, text="Colin and the owner.")
    story.rebuild()
    assert story.entry("Colin and the owner").see == [key]


def test_statuses_take_the_same_queries_for_any_number_of_handovers(story, django_assert_num_queries):
    verdicts.review_request(member=story.cast.manager, number=1)
    with django_assert_num_queries(4):
        status = statuses_of([story.handover])[story.handover.pk]
    assert (status.state, status.waiting_for, status.dry_run_score) == ("in_review", ["Ravi Nair"], None)


def test_counts_by_topic_are_there_before_and_after_a_package(story):
    assert {count.topic: count.known for count in counts_by_topic(story.handover)}["How to do the work"] >= 7
    Revision.objects.all().delete()
    assert sum(count.known for count in counts_by_topic(story.handover)) == 1


def test_a_request_for_changes_outlasts_other_edits_until_its_author_or_a_manager_closes_it(story):
    cast = story.cast
    verdicts.review_request(member=cast.manager, number=1)
    verdicts.verdict_give(member=cast.reviewer, number=1, approves=False, note="Say who signs.")
    edit(story, "portal locks", "The portal locks after five tries.", cast.manager)
    verdicts.verdict_give(member=cast.manager, number=2, approves=True)
    assert (story.latest.state, verdicts.obstacles_to(story.latest)) == (
        "changes_requested",
        ["Changes have been requested."],
    )
    assert "Say who signs." in client_for(cast.manager).get(cast.url("package:page")).text
    request = open_requests(story.handover).get()
    with pytest.raises(Problem, match="Only Ravi Nair or a manager"):
        verdicts.request_close(member=cast.leaver, request=request)
    verdicts.request_close(member=cast.manager, request=request)
    assert (story.latest.state, verdicts.obstacles_to(story.latest)) == ("approved", [])


def test_a_citation_follows_its_words_into_a_new_version_and_only_a_change_is_flagged(story):
    story.cast.add({"manual.md": "Read this first.\n\n" + MANUAL.replace("£2,000", "£2,500")})
    flagged = Layout(story.cast.manager, story.latest, only="flagged")
    assert [s.entry.text for s in flagged.statements.values() if s.flags and s.entry.category] == [
        "Orders over £2,000 must be signed by two people."
    ]
    cited = statement(story, "portal locks").citations[0].evidence
    assert story.cast.workspace.passages.get(pk=cited.passage).document.version == 2
    assert "changes the source of 1 statement" in story.cast.manager.user.notifications.first().text


@pytest.mark.parametrize("text", [None, "Large orders must be signed by two people."])
def test_confirming_or_editing_clears_the_flag(story, text):
    story.cast.add({"manual.md": MANUAL.replace("£2,000", "£2,500")})
    entry = story.entry("two people")
    if text:
        edit(story, "two people", text)
    else:
        entry_confirm(member=story.cast.manager, key=entry.key, seen=entry.digest)
    assert statement(story, "two people").flags == []
    story.rebuild()
    assert statement(story, "two people").flags == []


def test_a_comment_tells_the_manager_the_leaver_and_whoever_has_worked_on_the_entry(story):
    cast = story.cast
    edit(story, "two people", "Two must sign.")
    thread_start(member=cast.manager, key=story.entry("Two must").key, text="Which two?")
    told = cast.workspace.notifications.filter(text__contains="commented on")
    assert {each.user for each in told} == {cast.leaver.user, cast.reviewer.user}
