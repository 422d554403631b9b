import pytest
from django.core.exceptions import PermissionDenied

from core.access import visible_passages
from core.errors import Problem
from offboarding.exports import export
from offboarding.interview import board, revisions
from offboarding.interview.contradictions import contradiction_reclassify, contradictions_of
from tests.fixtures import client_for

pytestmark = pytest.mark.encoders
WISHES = (
    "We want premium results, simple onboarding, maybe subscription or one-time, and fast outcomes without pressure"
)
PLATFORM = "We may need an external school platform later, not sure which one"


def options_of(turn):
    return [option["text"] for option in turn.options]


def package_text(talk):
    talk.end()
    return export(talk.cast.manager, talk.handover.revisions.first(), "md").decode()


def test_a_list_of_wishes_becomes_items_and_choices(talk):
    talk.start()
    pricing = talk.say(WISHES)
    assert [(item.value, item.label) for item in talk.items] == [
        ("We want premium results.", "USER_SAID"),
        ("Simple onboarding.", "USER_SAID"),
        ("Maybe subscription or one-time.", "UNKNOWN"),
        ("Fast outcomes without pressure.", "ASSUMED"),
    ]
    assert options_of(pricing)[:2] == ["Subscription", "One-time"]
    pacing = talk.choose("Subscription")
    for turn in (pricing, pacing):
        assert (turn.mode, turn.round) == ("choice", 1)
        assert options_of(turn)[-3:] == ["Not decided yet: keep it as unknown", "None fit", "Custom input"]
    talk.choose("Not decided")
    assert [(item.label, item.lock) for item in talk.items[2:]] == [("USER_SAID", "locked"), ("UNKNOWN", "deferred")]
    assert [change.lock for change in talk.items[2].history.all()] == ["open", "locked"]


def test_a_maybe_stays_unknown_among_the_dependencies_and_the_risks(talk):
    talk.start()
    talk.say(PLATFORM)
    talk.choose("Not decided")
    [item] = talk.items
    assert (item.label, item.theme, item.evidence[0]["quote"]) == ("UNKNOWN", "dependencies", PLATFORM)
    details, _, risks = package_text(talk).rpartition("# Risks & Gotchas")
    assert "external school platform" in details
    assert "external school platform" in risks.partition("# Sources")[0]


def test_making_part_of_it_certain_keeps_the_rest_unknown(talk):
    talk.start()
    talk.say(PLATFORM)
    talk.choose("Certain")
    assert [item.label for item in talk.items] == ["USER_SAID", "UNKNOWN"]
    assert "which one" in talk.items[1].value


def test_none_fit_waits_for_words_which_replace_the_doubt(talk):
    question = talk.past_discovery().question("What is the fee?")
    talk.start()
    check = talk.say("It might be 4% or 5%.")
    assert talk.choose("None fit") == check
    talk.say("The fee is fixed at £30 for each booking.")
    assert [(item.label, item.value) for item in talk.items] == [
        ("USER_SAID", "The fee is fixed at £30 for each booking.")
    ]
    question.refresh_from_db()
    assert question.answer == "The fee is fixed at £30 for each booking."


def test_the_board_confirms_and_corrects(talk):
    question = talk.past_discovery().question("Why the uplift?")
    talk.start()
    talk.say("It covers breakage in the kiln. I think Noor set it.")
    said, guessed = talk.items
    board.item_confirm(member=talk.member, item=guessed)
    board.item_correct(member=talk.member, item=said, text="It covers breakage in transit.")
    assert talk.prompt is None
    assert [(item.value, item.label, item.lock) for item in talk.items] == [
        ("It covers breakage in transit.", "USER_SAID", "locked"),
        ("I think Noor set it.", "USER_SAID", "locked"),
    ]
    question.refresh_from_db()
    assert "kiln" not in question.answer


def test_an_edited_answer_replaces_what_came_of_the_old_one(talk, cast):
    talk.past_discovery().question("Why the uplift?")
    turn = talk.start()
    talk.say("Someone wanted it for breakage.")
    revisions.answer_edit(member=talk.member, turn=turn, text="It pays for the kiln's yearly service.")
    assert talk.prompt is None
    assert (
        [passage.text for passage in visible_passages(cast.manager)]
        == [item.value for item in talk.items]
        == ["It pays for the kiln's yearly service."]
    )


def test_a_withdrawn_answer_leaves_search_pages_and_the_package(talk, cast):
    question = talk.past_discovery().question("Why the uplift?")
    turn = talk.start()
    talk.say("It pays for the staff picnic. Maybe for the raffle or the tombola.")
    talk.choose("raffle")
    assert "picnic" in package_text(talk)
    revisions.answer_withdraw(member=talk.member, turn=turn)
    pages = [
        client_for(cast.manager).get(cast.url(route)).text for route in ("interview:page", "qa:table", "package:page")
    ]
    for text in (package_text(talk), *pages):
        assert "picnic" not in text
        assert "raffle" not in text
    assert not visible_passages(cast.manager, superseded=True).exists()
    question.refresh_from_db()
    assert question.status == "DEFERRED"


def test_an_answer_against_a_file_is_put_side_by_side_and_blocks_until_settled(talk, cast):
    cast.add({"rules.txt": "Refunds over £200 need approval."})
    talk.past_discovery().question("How do refunds work?")
    talk.start()
    turn = talk.say("Refunds need approval above £500.")
    assert (turn.mode, [side["spoken"] for side in turn.evidence]) == ("contradiction", [False, True])
    assert contradictions_of(talk.handover)[0].blocks_publishing
    talk.choose("rules.txt")
    [found] = contradictions_of(talk.handover)
    assert (found.state, found.upheld, found.blocks_publishing) == ("resolved", 0, False)
    assert not any("£500" in item.value for item in talk.items)


def test_an_answer_against_an_earlier_one_can_both_hold(talk):
    talk.past_discovery().question("When is the report sent?", stake=0.9)
    talk.question("Who gets it?")
    talk.start()
    talk.say("The stock report goes out on Monday.")
    talk.say("I send the stock report on Fridays.")
    talk.choose("Both hold")
    talk.say("The draft goes on Friday and the final one on Monday.")
    assert [(found.kind, found.state) for found in contradictions_of(talk.handover)] == [("time", "both_hold")]


def test_a_conflict_too_slight_to_ask_about_blocks_nothing_until_it_is_reopened(talk, cast):
    cast.add({"a.txt": "The late fee is 3% of the invoice.", "b.txt": "The late fee is 5% of the invoice."})
    conflict = cast.workspace.questions.filter(need="conflict")
    talk.handover.contradictions.all().delete()
    conflict.update(status="DEPRIORITIZED", priority="P2")
    assert not contradictions_of(talk.handover)

    conflict.update(status="OPEN")

    assert contradictions_of(talk.handover).get().blocks_publishing


def test_only_a_manager_with_a_reason_can_unblock_an_uncertain_conflict_of_files(talk, cast):
    cast.add(
        {"a.txt": "The late payment fee is 3% of the invoice.", "b.txt": "The late payment fee is 5% of the invoice."}
    )
    assert talk.past_discovery().start().mode == "contradiction"
    talk.choose("uncertain")
    [found] = contradictions_of(talk.handover)
    assert (found.state, found.blocks_publishing) == ("uncertain", True)
    with pytest.raises(PermissionDenied):
        contradiction_reclassify(member=cast.leaver, contradiction=found, kind="time", reason="Because.")
    with pytest.raises(Problem, match="reason"):
        contradiction_reclassify(member=cast.manager, contradiction=found, kind="time", reason=" ")
    contradiction_reclassify(member=cast.manager, contradiction=found, kind="time", reason="One is last year's rate.")
    assert not contradictions_of(talk.handover)[0].blocks_publishing
    assert "last year's rate" in package_text(talk)
