"""The interview follows the job map, and the manager's list is the order asked."""

from hypothesis import given, settings
from hypothesis import strategies as st

from offboarding.interview import ordering, responses
from offboarding.interview.standing import Standing
from offboarding.job.rows import Verdict
from tests.fixtures import client_for
from tests.offboarding.job.folder import FILES


def listed(talk):
    return [each.text for each in Standing(talk.handover).coming]


def test_it_opens_with_the_draft_and_then_goes_duty_by_duty(talk, cast):
    cast.add(FILES)
    turn = talk.start()
    assert turn.text.startswith("This is what I think your job is")
    rows = {card.row.title: card.row.pk for card in Standing(talk.handover).to_review}
    verdicts = [Verdict(None, "Order the seed"), Verdict(rows["Running the payroll"], "Payroll")]
    verdicts += [Verdict(pk, title, False) for title, pk in rows.items() if title != "Running the payroll"]
    responses.turn_review(member=talk.member, turn=turn, verdicts=verdicts)
    while talk.prompt.mode == "discovery":
        talk.keep()
    about = [
        each.card.row.title for each in Standing(talk.handover).coming if each.card and each.card.row.kind == "duty"
    ]
    assert talk.prompt.text == "When is “Order the seed” due, or what sets it off?"
    assert about == ["Order the seed"] * 2 + ["Payroll"] * (len(about) - 2)
    assert any(
        "1.175" in each.text and each.card and each.card.row.title == "Payroll"
        for each in Standing(talk.handover).coming
    )


@settings(max_examples=8)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=5))
def test_dragged_questions_stay_where_they_were_put(talk, cast, drags):
    if not cast.workspace.questions.exists():
        for number in range(5):
            talk.past_discovery().question(f"Why rule {number}?", stake=0.9 - number / 10)
    for source, target in drags:
        order = [each.question for each in Standing(talk.handover).coming]
        order.insert(target, moved := order.pop(source))
        after = order[target - 1] if target else None
        ordering.question_place(member=cast.manager, handover=talk.handover, question=moved, after=after)
        assert listed(talk) == [question.text for question in order]


def test_the_list_that_the_manager_sees_is_the_order_asked(talk, cast):
    questions = [talk.question(f"Why rule {n}?", stake=0.9 - n / 10) for n in range(4)]
    talk.past_discovery()
    client = client_for(cast.manager, htmx=True)
    client.post(cast.url("interview:place", questions[0].pk), {"after": questions[2].pk})
    client.post(cast.url("interview:insert"), {"text": "Who has the van keys?"})
    wanted = ["Who has the van keys?", "Why rule 1?", "Why rule 2?", "Why rule 0?", "Why rule 3?"]
    page = client.get(cast.url("interview:page"), {"part": "agenda"}).text
    assert sorted(wanted, key=page.index) == wanted
    asked = [talk.start().text]
    while turn := talk.choose("Go on") if talk.prompt.mode == "checkpoint" else talk.skip():
        asked += [turn.text] * (turn.mode != "checkpoint")
    assert asked == wanted


def test_a_duty_that_the_leaver_knows_nothing_of_is_left_alone(talk):
    talk.with_duties("Pay the growers")
    talk.skip()
    assert talk.skip() is None
    assert not Standing(talk.handover).has_more


def test_time_and_coverage_follow_the_answers(talk):
    talk.with_duties("Pay the growers", "Order the seed", "Count the stock")
    before = Standing(talk.handover)
    minutes, covered = before.minutes_left, before.coverage[0].done
    talk.say("Every Friday before the bank closes.")
    talk.say("The bank file bounced in March because a name had an ampersand.")
    after = Standing(talk.handover)
    assert (after.minutes_left < minutes, after.coverage[0].done) == (True, covered + 2)
