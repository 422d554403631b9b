"""Each test runs with the local models and on word matching alone."""

import pytest

from core.errors import Problem
from core.evidence.spoken import words_also_answer
from core.evidence.trust import Label
from core.language.quotes import is_quoted
from qa.ask.answering import MAX_ANSWER, Exchange, Form, Outcome, answer_question
from qa.ask.answering.followups import standing_alone
from qa.ask.answering.types import MAX_STEPS
from tests.folders.makers import workbook

pytestmark = pytest.mark.parametrize("models", [False, pytest.param(True, marks=pytest.mark.encoders)])

HANDBOOK = """
Revenue fell 15% in Q2 2023.

The hall deposit is £200.

Ladders are inspected every six months because the insurer demands it.

Before printing, the rota gets the usual adjustment.
"""
ORDERS = workbook(
    {
        "Orders": [
            ["Order", "Buyer", "Units", "Unit price", "Line total"],
            ["AB-1041", "Hollis", 4, 12.5, ("=C2*D2", 50)],
            ["AB-1042", "Imrie", 9, 11, ("=C3*D3", 99)],
        ]
    }
)


@pytest.fixture
def ask(shelf, models):
    shelf.add({"handbook.txt": HANDBOOK, "orders.xlsx": ORDERS})

    def ask(question, **options):
        answer = answer_question(shelf.member, question, **options)
        assert len(answer.text) <= (MAX_STEPS if answer.form in (Form.STEPS, Form.RECALCULATED) else MAX_ANSWER)
        assert all(is_quoted(e.quote, shelf.workspace.passages.get(pk=e.passage).text) for e in answer.evidence)
        return answer

    return ask


def test_a_recorded_fact_is_answered_with_its_place(ask):
    answer = ask("How much is the hall deposit?")
    assert (answer.outcome, answer.label, answer.engine) == (Outcome.ANSWERED, Label.FILE_SAYS, "local")
    assert "£200" in answer.text and answer.evidence[0].locator == "line 4"
    assert "insurer" in ask("Why are ladders inspected?").text


@pytest.mark.parametrize(
    ("question", "fact", "missing"),
    [
        ("What caused the revenue decline in Q2 2023?", "fell 15%", "I found no reason given for it."),
        ("Who approved the hall deposit?", "£200", "I found nobody named for it."),
    ],
)
def test_a_fact_without_its_why_or_who_is_partial(ask, question, fact, missing):
    answer = ask(question)
    assert (answer.outcome, answer.missing) == (Outcome.PARTIAL, missing)
    assert fact in answer.text and fact in answer.evidence[0].quote


def test_another_period_id_or_subject_is_no_answer(ask):
    for question in ("How much did revenue fall in Q3 2023?", "How many units on order AB-1043?"):
        assert ask(question).outcome != Outcome.ANSWERED, question
    assert ask("Who feeds the cat?").outcome == Outcome.NOT_RECORDED


def test_an_ordinary_step_does_not_say_what_to_do_when_it_fails(ask):
    assert ask("What do I do if the ladder inspection goes wrong?").outcome != Outcome.ANSWERED


def test_a_value_is_looked_up_by_row_and_column(ask):
    assert ask("What is the unit price on AB-1042?").text.startswith("11\nOrder: AB-1042 | Unit price: 11.")
    assert ask("Who is the buyer on order AB-1041?").text.startswith("Hollis\n")


def test_a_formula_is_explained_by_its_labels(ask):
    assert "Units × Unit price" in ask("How is the line total worked out?").text


def test_sources_that_disagree_are_both_shown(ask, shelf):
    shelf.add({"letter.txt": "Please note that the hall deposit is £350."})
    answer = ask("How much is the hall deposit?")
    assert answer.outcome == Outcome.CONFLICTING and "£200" in answer.text and "£350" in answer.text
    assert {item.file for item in answer.evidence} == {"handbook.txt", "letter.txt"}


@pytest.mark.parametrize(
    ("old", "new", "notice"),
    [("fees v1.txt", "fees v2.txt", ""), ("locker terms.txt", "revised.txt", "This replaces the locker terms.\n\n")],
)
def test_a_superseded_file_yields(ask, shelf, old, new, notice):
    shelf.add({old: "The locker fee is £5.\n\nThe towel fee is £2.", new: f"{notice}The locker fee is £8."})
    answer = ask("How much is the locker fee?")
    assert answer.outcome == Outcome.ANSWERED and "£8" in answer.text and "£5" not in answer.text


def test_a_person_corrects_the_file_and_both_are_shown(ask, shelf):
    shelf.say("Ravi Nair", "Has anything changed?", "The hall deposit is £250 now.")
    answer = ask("How much is the hall deposit?")
    assert (answer.outcome, answer.label) == (Outcome.ANSWERED, Label.USER_SAID)
    assert answer.text.index("Ravi Nair") < answer.text.index("This corrects handbook.txt") < answer.text.index("£200")
    assert [item.spoken for item in answer.evidence] == [True, False]


def test_a_reply_answers_whoever_asks_the_same_thing_later(ask, shelf):
    shelf.say("Ravi Nair", "What caused the revenue decline in Q2 2023?", "Our largest buyer went bankrupt.")
    for question in ("What caused the revenue decline in Q2 2023?", "Why did revenue drop in Q2 2023?"):
        assert "Ravi Nair said: “Our largest buyer went bankrupt.”" in ask(question).text
    assert ask("What caused the revenue decline in Q3 2023?").outcome != Outcome.ANSWERED


def test_a_follow_up_is_answered_in_the_light_of_the_last_question(ask):
    earlier = [Exchange(question="What is the unit price on AB-1042?", answer="")]
    assert ask("And AB-1041?", history=earlier).text.startswith("12.5\n")


def test_follow_ups_are_completed_and_new_questions_left_alone(models):
    earlier = [Exchange(question="What was the budget for Leeds in 2024?", answer="")]
    assert standing_alone("What about 2025?", earlier) == "What was the budget for Leeds in 2025?"
    assert standing_alone("and for York?", earlier) == "What was the budget for York in 2024?"
    assert standing_alone("Who approved it?", earlier) == "Who approved the budget for Leeds in 2024?"
    assert standing_alone("Why?", earlier) == "What is the reason for the budget for Leeds in 2024?"
    assert standing_alone("Who feeds the cat?", earlier) == "Who feeds the cat?"


def test_an_empty_or_endless_question_is_refused_and_an_odd_one_survived(ask):
    for question in (" ?! ", "why " * 400):
        with pytest.raises(Problem):
            ask(question)
    assert ask("the of and \0 \ud800 ((( 漢字").outcome == Outcome.NOT_RECORDED


def test_a_price_is_not_borrowed_from_something_with_a_like_name(shelf, ask):
    shelf.add({"tools.txt": "We may leave Hallmaster for something cheaper, nothing agreed."})
    assert ask("How much does Hallmaster cost?").outcome != Outcome.ANSWERED


@pytest.mark.parametrize("question", ["How do I cash up?", "How do I do the banking?"])
def test_a_whole_duty_is_answered_with_its_section(shelf, ask, question):
    steps = "1. Count the drawer twice.\n2. Bag the notes and label the bag.\n3. Lock it in the safe."
    shelf.add(
        {
            "Cashing up.md": f"# Cashing up\n\nIt is for all of us at the desk.\n\n## Evenings\n\n{steps}",
            "desk.md": f"# Post\n\nOpen it.\n\n# Banking\n\n{steps} Go.",
        }
    )
    answer = ask(question)
    assert answer.outcome == Outcome.ANSWERED
    assert "1. Count the drawer twice.\n2. Bag" in answer.text and "Open it" not in answer.text


def test_a_step_that_is_only_named_is_not_its_own_method(shelf, ask):
    shelf.add({"close.txt": "Do the Ludlow split before the journal is posted.\n\nThe counts need de-duping first."})
    for question in ("How do I do the Ludlow split?", "How do I de-dupe the counts?"):
        assert ask(question).outcome != Outcome.ANSWERED, question


def test_a_figure_is_looked_up_in_its_band(shelf, ask):
    bands = [
        ["Order value", "Approver", "Quotes"],
        ["Up to £500", "Ana Roy", 1],
        ["£501 to £4,000", "Ben Ito", 2],
        ["Over £4,000", "Cy Lam", 3],
    ]
    shelf.add({"limits.xlsx": workbook({"Limits": bands})})
    assert ask("Who is the approver for an order of £1,200?").text.startswith("Ben Ito")


def test_a_phone_number_is_no_price(shelf, ask):
    rows = [["Supplier", "For", "Phone"], ["Wexley", "Cleaning", "01632 960111"], ["Orrin", "Boilers", "01632 960222"]]
    shelf.add({"suppliers.xlsx": workbook({"List": rows})})
    assert ask("How much does Wexley charge for cleaning?").outcome != Outcome.ANSWERED


def test_a_reply_is_shown_with_its_question_and_answers_no_other(shelf, ask):
    shelf.say("Ravi Nair", "Can I give new members a discount?", "Yes")
    assert ask("Can I give staff a discount?").outcome != Outcome.ANSWERED
    assert (
        ask("Can I give new members a discount?").text
        == "Asked “Can I give new members a discount?”, Ravi Nair said: “Yes”"
    )


def test_a_merged_wording_finds_the_reply(shelf, ask):
    said = shelf.say("Ravi Nair", "Where is the spare key?", "Behind the clock.")
    words_also_answer(said, ["How do I get in when I am locked out?"])
    assert "Behind the clock" in ask("How do I get in when I am locked out?").text


def test_every_step_of_a_long_reply_is_given(shelf, ask):
    steps = [
        f"{n}. Turn valve number {n} a quarter of the way round, and wait for its gauge to settle." for n in range(1, 9)
    ]
    shelf.say("Ravi Nair", "How do you restart the boiler?", "\n".join(steps))
    assert all(step in ask("How do I restart the boiler?").text for step in steps)


def test_steps_keep_their_code_and_say_when_there_is_more(shelf, ask):
    more = "\n".join(
        f"{n}. Check that shelf number {n} of the archive has all of its labels in place." for n in range(1, 40)
    )
    shelf.add(
        {"backup.md": f"# Restoring a backup\n\nStop the site, then run:\n\n```sh\n./restore --latest\n```\n\n{more}"}
    )
    text = ask("How do I restore a backup?").text
    assert "```\n./restore --latest\n```" in text and text.endswith("There is more: it goes on in backup.md.")


def test_a_policy_yields_to_the_one_that_supersedes_it(shelf, ask):
    new = "This policy supersedes the 2023 policy.\n\nThe mileage rate is 50p a mile."
    shelf.add({"Travel policy 2023.txt": "The mileage rate is 45p a mile.", "Travel policy 2025.txt": new})
    answer = ask("What is the mileage rate?")
    assert "50p" in answer.text and {item.file for item in answer.evidence} == {"Travel policy 2025.txt"}


def test_a_day_that_a_rule_leaves_out_is_shown_the_rule(shelf, ask):
    shelf.add({"vans.txt": "We deliver from Monday to Saturday."})
    answer = ask("Do we deliver on Sundays?")
    assert answer.outcome != Outcome.NOT_RECORDED and "Monday to Saturday" in answer.evidence[0].quote


def test_thanks_is_no_question(ask):
    assert (ask("thanks!").form, ask("thanks!").evidence) == (Form.REMARK, [])


def test_her_is_the_person_just_named(shelf, ask):
    rows = [
        ["Firm", "Contact", "Phone"],
        ["Wexley", "Ines Okoro", "01632 960111"],
        ["Orrin", "Tom Bray", "01632 960222"],
    ]
    shelf.add({"suppliers.xlsx": workbook({"List": rows})})
    earlier = [Exchange(question="Who is our contact at Wexley?", answer=ask("Who is our contact at Wexley?").text)]
    assert ask("What's her phone number?", history=earlier).text.startswith("01632 960111")


def test_crossed_out_words_answer_nothing(ask, shelf):
    shelf.add({"keys.md": "~~The spare key is kept in the safe.~~\n\nThe spare key is kept at reception."})
    answer = ask("Where is the spare key kept?")
    assert "reception" in answer.text and "safe" not in answer.text
