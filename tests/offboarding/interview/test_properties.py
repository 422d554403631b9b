"""Rules that must hold through any interview."""

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from core.evidence.trust import Label, strength
from offboarding.interview import board, fatigue, responses, revisions
from offboarding.interview.language.stance import Stance, stance_of
from offboarding.interview.models import Mode, Response
from offboarding.interview.standing import Standing
from offboarding.job.models import Detail

ANSWERS = [
    "It covers breakage in the kiln.",
    "I think it is for the insurer.",
    "Maybe the old tariff or the new one.",
    "Someone usually sorts it out.",
    "I don't know.",
    "No idea, ask Noor",
    "Refunds need approval above £500.",
    "Refunds over £200 need approval.",
    "Ivo Brandt approves it in the visitor portal every Monday.",
    "We want low cost, simple forms, perhaps cards or cash, and speed without errors.",
    "Yes.",
    "what do you mean",
    "not an issue",
    "same as the last one",
    "I pay the rent every Friday.",
]
moves = st.one_of(
    st.tuples(st.just("say"), st.sampled_from(ANSWERS)),
    st.tuples(st.just("choose"), st.integers(0, 5)),
    st.tuples(st.sampled_from(["skip", "edit", "withdraw", "confirm", "refer", "undo", "move"]), st.integers(0, 20)),
)
questions = st.lists(
    st.tuples(st.sampled_from(["P0", "P1", "P2"]), st.sampled_from(["reason", "steps", "risk", "person"])), max_size=7
)


def play(talk, move, detail):
    prompt, done = talk.prompt, Standing(talk.handover).transcript
    if move == "choose" and prompt.options:
        responses.turn_choose(member=talk.member, turn=prompt, position=detail % len(prompt.options))
    elif move == "edit" and done:
        revisions.answer_edit(member=talk.member, turn=done[detail % len(done)], text=ANSWERS[detail % 4])
    elif move == "withdraw" and done:
        revisions.answer_withdraw(member=talk.member, turn=done[detail % len(done)])
    elif move == "confirm" and (known := [item for item in talk.items if item.label != Label.UNKNOWN]):
        board.item_confirm(member=talk.member, item=known[detail % len(known)])
    elif move == "undo" and talk.receipt and talk.receipt.can_undo:
        revisions.turn_undo(member=talk.member, turn=talk.receipt.turn)
    elif move == "move" and talk.receipt:
        board.answer_move(member=talk.member, turn=talk.receipt.turn, kind=["duty", "open_item", ""][detail % 3])
    elif prompt.mode == Mode.CHECKPOINT:
        talk.choose("Go on")
    elif move == "say":
        talk.say(detail)
    elif move == "refer":
        responses.turn_refer(member=talk.member, turn=prompt, name="Noor")
    else:
        locked = {item.pk for item in talk.items if item.lock == "locked"}
        talk.skip()
        assert {item.pk for item in talk.items if item.lock == "locked"} == locked


@pytest.mark.django_db
@settings(max_examples=10)
@given(questions, st.lists(moves, min_size=8, max_size=25))
def test_any_interview_keeps_the_rules_and_ends(talk, backlog, script):
    with transaction.atomic():
        for number, (priority, need) in enumerate(backlog):
            talk.question(f"Why is there a rule{number}?", priority=priority, need=need)
        talk.start()
        for move, detail in [*script, *[("say", ANSWERS[3])] * 80]:
            if talk.prompt is None and not (Standing(talk.handover).has_more and talk.start()):
                break
            before = {item.pk: item for item in talk.items}
            play(talk, move, detail)
            for item in talk.items:
                if move != "undo" and item.pk in before and strength(item.label) > strength(before[item.pk].label):
                    assert item.evidence[0] not in before[item.pk].evidence
        else:
            pytest.fail("The interview did not end.")
        check_the_record(talk)
        transaction.set_rollback(True)


def check_the_record(talk):
    for item in talk.items:
        if item.label == Label.USER_SAID:
            assert item.evidence[0]["spoken"]
            assert stance_of(item.value) == Stance.STATED or item.lock == "locked"
    on_the_map = Detail.objects.filter(source=Detail.Source.INTERVIEW)
    assert set(on_the_map) == {item.detail for item in talk.items if item.detail and item.label != Label.UNKNOWN}
    turns = list(talk.handover.turns.exclude(mode__in=[Mode.CHECKPOINT, Mode.VOLUNTEERED, Mode.CONTRADICTION]))
    asked = [
        (turn.question_id, turn.item_id, turn.area)
        for turn in turns
        if turn.response != Response.LATER and not turn.withdrawn
    ]
    assert len(asked) == len(set(asked))
    for sitting in talk.handover.sittings.all():
        run = 0
        for turn in sitting.turns.all():
            run = 0 if turn.mode == Mode.CHECKPOINT else run + turn.is_demanding
            assert run <= fatigue.MOST_DEMANDING
