import pytest

from core.access import visible_passages
from core.documents.intake import document_remove
from core.jobs import drain
from offboarding.analysis.jobs import analysis_restart
from offboarding.interview import revisions
from qa.ledger.answers import question_answer
from tests.fixtures import client_for
from tests.offboarding.job.folder import FILES


@pytest.fixture
def send(cast):
    return lambda route, *ids, **data: client_for(cast.manager, htmx=True).post(cast.url(route, *ids), data)


def card_of(talk, title):
    return next(card for card in talk.job.cards.values() if card.row.title == title)


def test_a_map_can_be_made_with_no_files(talk, cast, send):
    send("job:review", "duty", new="Pay the growers")
    row = card_of(talk, "Pay the growers").row
    send("job:change", row.pk, field="steps", text="Total the <b>slips</b>\nSend the bank file")
    send("job:change", row.pk, cadence="quarterly", months=[2], by="days", days="7")
    card = card_of(talk, "Pay the growers")
    assert [(each.text, each.label) for each in card.details["steps"]] == [
        ("Total the <b>slips</b>", "USER_SAID"),
        ("Send the bank file", "USER_SAID"),
    ]
    page = client_for(cast.reviewer).get(cast.url("job:page")).text
    assert "The 7th of February, May, August and November" in page
    assert "&lt;b&gt;slips" in page and "Rename" not in page
    assert not visible_passages(cast.successor).exists()


def test_a_bad_schedule_is_refused_with_its_cause(talk, send):
    send("job:review", "duty", new="Pay the growers")
    refused = send("job:change", talk.job.duties[0].row.pk, cadence="monthly", by="days", days="32")
    assert (refused.status_code, "from 1 to 31" in refused.text) == (422, True)


def test_analysing_again_keeps_what_people_did(talk, cast, send):
    cast.add(FILES)
    payroll, backup = card_of(talk, "Running the payroll"), card_of(talk, "Back up the order book")
    first, second, _ = payroll.details["steps"]
    send("job:change", payroll.row.pk, title="Payroll")
    send("job:change", payroll.row.pk, detail=first.pk, text="Export the timesheets from Sage.")
    send("job:change", payroll.row.pk, detail=second.pk, remove="yes")
    send("job:change", backup.row.pk, drop="yes")
    analysis_restart(cast.workspace)
    drain(strict=True)
    assert [each.text for each in card_of(talk, "Payroll").details["steps"]] == [
        "Export the timesheets from Sage.",
        "Then make the bank file:",
    ]
    assert not {"Running the payroll", "Back up the order book"} & {card.row.title for card in talk.job.duties}


def test_a_hole_that_is_filled_elsewhere_is_not_asked(talk, cast, send):
    turn = talk.with_duties("Pay the growers")
    send("job:change", turn.row_id, field="schedule", text="by WD5")
    assert "went wrong" in talk.prompt.text
    question_answer(member=cast.reviewer, question=talk.prompt.question, text="The bank file bounced.")
    assert "How do you do" in talk.prompt.text
    assert talk.job.duties[0].details["story"][0].text == "The bank file bounced."


def test_changing_an_answer_on_the_map_changes_its_item(talk, send):
    talk.with_duties("Pay the growers")
    talk.skip()
    talk.say("The bank file bounced in March because a name had an ampersand.")
    [detail] = talk.job.duties[0].details["story"]
    send("job:change", detail.row_id, detail=detail.pk, text="The bank file bounced in April.")
    assert talk.items[-1].value == talk.job.duties[0].details["story"][0].text == "The bank file bounced in April."


def test_a_removed_file_leaves_the_map_but_for_what_people_said(talk, cast, send):
    manual, *_ = cast.add(FILES)
    send("job:change", card_of(talk, "Running the payroll").row.pk, field="traps", text="Leavers are paid twice.")
    document_remove(member=cast.manager, document=manual)
    drain(strict=True)
    pages = " ".join(client_for(cast.manager).get(cast.url(route)).text for route in ("job:page", "qa:table"))
    assert "Leavers are paid twice." in pages
    assert not any(words in pages for words in ("payroll", "timesheets", "landlord"))


def test_a_withdrawn_answer_takes_its_rows_and_their_questions(talk, cast):
    turn = talk.start()
    talk.say("Every Monday I count the raffle money.")
    assert "raffle" in talk.prompt.text
    revisions.answer_withdraw(member=talk.member, turn=turn)
    assert talk.job.cards == {}
    routes = ("job:page", "qa:table", "interview:page")
    assert not any("raffle" in client_for(cast.manager).get(cast.url(route)).text for route in routes)
