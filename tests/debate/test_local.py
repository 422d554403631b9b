"""The local engine's judgement, with no database. Tests that are not marked run on word matching."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.language.quotes import is_quoted
from debate.comparing import same_answer
from debate.local.panel import LocalPanel
from debate.local.question_forms import questions_from
from debate.local.questions import draw_questions
from debate.orchestrator import Plan, orchestrate
from debate.provenance import cards_of, replacement, retirement
from tests.debate.documents import NEW, OLD, PROCEDURES, parties_of, standings

either_way = pytest.mark.parametrize("_", [pytest.param("encoders", marks=pytest.mark.encoders), "words"])
KEPT = "How long are backups kept?"


def debated(texts, question, rounds=2):
    parties = parties_of(texts)
    messages = [m for _, m in orchestrate(LocalPanel(parties, cards_of(parties)), Plan(parties, rounds, [question]))]
    return messages[-1].verdict, [message.position for message in messages if message.position]


def kept_for(days, before="", after=""):
    return f"{before}\n\nBackups are kept for {days} days.\n\n{after}".strip()


@pytest.mark.parametrize(
    ("statement", "question"),
    [
        ("Claims must be submitted within 30 days.", "How soon must claims be submitted?"),
        ("The mileage rate is 45p per mile.", "What is the mileage rate?"),
        ("Hotel stays are capped at £120.", "At what amount are hotel stays capped?"),
        ("3. Check the fridge every 4 hours.", "How often must you check the fridge?"),
        ("Orders need three written quotes.", "How many written quotes do orders need?"),
        ("Rotas are published two weeks in advance.", "How long in advance are rotas published?"),
        ("The duty supervisor reviews the log on Fridays.", "Who reviews the log?"),
        ("Refunds must be approved by the Branch Manager.", "Who must refunds be approved by?"),
        ("Invoices are due by 31 March.", "By when are invoices due?"),
        ("The annual fee would be £9,500.", "What would the annual fee be?"),
        ("We took 840 late bookings in 2025.", "How many late bookings were there in 2025?"),
        ("The lease can be ended on two months' notice.", "On how much notice can the lease be ended?"),
        ("Keys are kept in the safe.", "Where are keys kept?"),
        ("Item: Backups | Retention: 35 days", "What is the retention for Backups?"),
    ],
)
def test_a_statement_becomes_a_specific_question(statement, question):
    assert question in [candidate.question for candidate in questions_from(statement)]


@pytest.mark.parametrize("statement", ["It is 5%.", "We value our people.", "The limit is raised from 2% to 3%."])
def test_a_statement_that_would_make_a_poor_question_makes_none(statement):
    assert list(questions_from(statement)) == []


@given(st.lists(st.sampled_from(["The", "rate", "is", "by", "5%", "|", ":", "must", "2 days", ",", "Sam Lee", "on"])))
def test_any_run_of_words_can_be_put_to_the_question_agent_and_to_an_answer_agent(words):
    assert all(candidate.question.endswith("?") for candidate in questions_from(" ".join(words)))
    verdict, _ = debated({"a.txt": f"Note. {' '.join(words)}", "b.txt": "The rate is 4%."}, "What is the rate?")
    assert all(is_quoted(answer.text.rstrip("…").split()[0], answer.citations[0].quote) for answer in verdict.answers)


@either_way
def test_questions_are_distinct_and_come_from_all_over_the_document(_):
    questions = draw_questions(parties_of({"new.md": NEW})[0], 5)
    assert len(set(questions)) == 5
    assert "submitted" in questions[0] and "card" in questions[-1]


def test_a_list_of_questions_is_used_as_it_stands():
    [document] = parties_of({"asks.txt": "1. Who holds the keys?\n2. When is the audit?\n"})
    assert draw_questions(document, 5) == ["Who holds the keys?", "When is the audit?"]


@pytest.mark.encoders
def test_three_procedures_leave_the_old_answer_withdrawn_and_the_rest_disputed():
    verdict, positions = debated(PROCEDURES, "Who approves claims over £500?")
    assert standings(verdict) == {
        "the Head of Operations": "disputed",
        "your line manager": "disputed",
        "Finance Director": "withdrawn",
    }
    assert [position.move for position in positions if position.party == 0] == ["answers", "challenges", "concedes"]


@either_way
@pytest.mark.parametrize("rounds", [0, 2])
def test_a_superseded_version_gives_way_with_or_without_rounds(_, rounds):
    verdict, _ = debated({"old.md": OLD, "new.md": NEW}, "What is the mileage rate?", rounds)
    assert standings(verdict) == {"45p per mile": "leading", "40p per mile": "withdrawn"}
    assert verdict.answers[1].citations[-1].quote == "This version supersedes version 1."


@pytest.mark.parametrize(("earlier", "later"), [("Version 1.9", "Version 1.10"), ("Revision B", "Revision C")])
def test_the_later_edition_leads_however_editions_are_numbered(earlier, later):
    texts = {
        "a.md": kept_for(30, before=f"# Backup policy\n\n{earlier}"),
        "b.md": kept_for(90, before=f"# Backup policy\n\n{later}"),
    }
    assert standings(debated(texts, KEPT)[0]) == {"90 days": "leading", "30 days": "disputed"}


@either_way
@pytest.mark.parametrize("question", ["How long is the notice period?", "Who signs off overtime?"])
def test_documents_that_do_not_know_are_silent(_, question):
    verdict, positions = debated(PROCEDURES, question)
    assert verdict.answers == []
    assert [position.move for position in positions] == ["silent"] * 3


@either_way
@pytest.mark.parametrize("scopes", [("North region", "South region"), ("Q2 2024", "Q3 2024")])
def test_answers_about_different_things_both_stand(_, scopes):
    texts = {f"{n}.md": f"# {scope} sales report\n\nRevenue was £{n + 1} million." for n, scope in enumerate(scopes)}
    verdict, _ = debated(texts, "What was the revenue?")
    assert standings(verdict) == {"£1 million": "leading", "£2 million": "leading"}
    assert {answer.about for answer in verdict.answers} == {scope.removesuffix(" region") for scope in scopes}


@pytest.mark.encoders
def test_two_people_of_one_name_are_told_apart():
    texts = {"a.txt": "Sam Okoro of the Leeds depot is a driver.", "b.txt": "Sam Okoro, in Cardiff, works as a clerk."}
    verdict, _ = debated(texts, "What is Sam Okoro's job?")
    assert {(answer.standing, answer.about) for answer in verdict.answers} == {
        ("leading", "Leeds"),
        ("leading", "Cardiff"),
    }


def test_a_report_on_another_period_is_left_out():
    texts = {f"{n}.md": f"# Sales report Q{n} 2024\n\nRevenue was £{n} million." for n in (2, 3)}
    assert standings(debated(texts, "What was the revenue in Q3 2024?")[0]) == {"£3 million": "leading"}


def test_a_second_witness_counts_and_a_copy_does_not():
    texts = {"a.txt": kept_for(30), "b.txt": kept_for(90)}
    assert set(standings(debated({**texts, "copy.txt": kept_for(30)}, KEPT)[0]).values()) == {"disputed"}
    witness = kept_for(30, after="The tapes go to the fire safe each night.")
    assert standings(debated({**texts, "c.txt": witness}, KEPT)[0]) == {"30 days": "leading", "90 days": "disputed"}


def test_the_more_recent_document_leads_but_the_point_stays_disputed():
    texts = {"a.txt": kept_for(30, "Updated 3 May 2020."), "b.txt": kept_for(90, "Updated 9 June 2024.")}
    verdict, _ = debated(texts, KEPT)
    assert standings(verdict) == {"90 days": "leading", "30 days": "disputed"}
    assert verdict.answers[1].reason == "“90 days” comes from a more recent document."


@pytest.mark.encoders
def test_prose_a_table_and_code_can_all_take_part():
    texts = {
        "policy.txt": "An order is sent for review when it is more than 5% above the quote.",
        "limits.csv": "Setting,Value\nReview threshold,6%\nLate fee,2%\n",
        "check.py": "REVIEW_THRESHOLD = 0.08\nRETRIES = 3\n",
    }
    verdict, _ = debated(texts, "What is the review threshold?")
    assert sorted(answer.parties for answer in verdict.answers if answer.standing == "disputed") == [[0], [1], [2]]


@pytest.mark.encoders
def test_a_silent_agent_finds_support_once_it_knows_what_to_look_for():
    """Scores move by several points between processors, so the sentence is one that scores far from any threshold."""
    verdict, positions = debated(PROCEDURES, "What is the mileage rate?")
    notes = [position for position in positions if position.party == 2]
    assert [position.move for position in notes][:2] == ["silent", "supports"]
    assert notes[1].citations[0].quote == "The allowance for driving is 45p per mile."
    assert verdict.answers[0].parties == [1, 2]


@either_way
def test_a_long_document_is_searched_and_says_so(_):
    filler = "\n\n".join(f"Room {n} has a window and {n + 2} chairs around its table." for n in range(150))
    verdict, [position] = debated({"manual.txt": kept_for(30, filler, filler)}, KEPT)
    assert standings(verdict) == {"30 days": "leading"}
    assert "searched" in position.message


@pytest.mark.parametrize(
    ("statement", "replaces"),
    [
        ("This policy replaces the leave policy.", True),
        ("It supersedes old.md.", True),
        ("This policy replaces the parking policy.", False),
        ("The engineer replaces the leave policy binder each year.", False),
    ],
)
def test_a_document_replaces_only_what_it_names(statement, replaces):
    parties = parties_of({"new.md": f"# Time off\n\n{statement}", "old.md": "# Leave policy\n\nLeave is 20 days."})
    cards = cards_of(parties)
    assert bool(replacement(parties[0], cards[0], cards[1])) is replaces


def test_a_document_can_say_that_it_is_out_of_force():
    retired, current = parties_of({"a.txt": "This guide is superseded.", "b.txt": "Old keys are superseded yearly."})
    assert retirement(retired) and not retirement(current)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("within thirty days", "30 days", True),
        ("2.5%", "0.025", True),
        ("1914", "1 May 1914", True),
        ("the Finance Director", "Finance Director", True),
        ("10 days", "10 working days", False),
        ("Deputy Manager", "Manager", False),
        ("allowed", "not allowed", False),
        ("", "30 days", False),
    ],
)
def test_answers_are_compared_by_what_they_mean(one, other, same):
    assert same_answer(one, other) is same_answer(other, one) is same


@pytest.mark.parametrize(
    ("asked", "standing"), [("Is it 30 days or 60 days?", "withdrawn"), ("Anything else?", "disputed")]
)
def test_a_leaver_who_was_shown_both_answers_settles_the_dispute(asked, standing):
    said = "We keep them longer since the audit. Backups are kept for 60 days."
    parties = parties_of({"a.txt": kept_for(30), "b.txt": kept_for(60), "Interview": said})
    for source in parties[2].sources:
        source.origin, source.heading = "interview", asked
    *_, (_, last) = orchestrate(LocalPanel(parties, cards_of(parties)), Plan(parties, 0, [KEPT]))
    assert [answer.standing for answer in last.verdict.answers] == ["leading", standing]


def test_reports_answer_should_we_with_their_recommendations():
    report = "# Vans\n\nWe keep two vans.\n\n## Recommendation\n\n{}. Review it in a year."
    verdict, _ = debated(
        {"a.md": report.format("Lease both"), "b.md": report.format("Sell one")}, "Should we keep vans?"
    )
    assert {answer.text for answer in verdict.answers} == {"Lease both", "Sell one"}
