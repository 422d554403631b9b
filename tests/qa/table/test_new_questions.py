from offboarding.job.models import Kind
from offboarding.transfer.models import Transfer
from qa.ledger.suggestions import suggestion_add, suggestion_suggest
from tests.fixtures import client_for
from tests.qa.table.steps import inbox

TOLD = ["Sam Whitlock asked “Who signs?”"]


def add(member, **options):
    card = suggestion_suggest(member=member, text="Who signs?", source="Ask", private=True, **options)
    for _ in range(2):
        suggestion_add(member=member, suggestion=card)


def hand_over(cast, owner):
    cast.workspace.memberships.filter(role="leaver").delete()
    duty = cast.workspace.handover.rows.create(kind=Kind.DUTY, title="Payroll", label="USER_SAID")
    Transfer.objects.create(row=duty, owner=owner.user)


def test_a_question_added_from_a_card_reaches_the_leaver_once(cast):
    add(cast.successor)
    assert (inbox(cast.leaver), inbox(cast.manager)) == (TOLD, [])


def test_so_does_one_typed_in_the_table(cast):
    client_for(cast.successor).post(cast.url("qa:raise"), {"text": "Who signs?"})
    assert inbox(cast.leaver) == TOLD


def test_once_the_leaver_has_gone_it_reaches_a_new_owner(cast):
    hand_over(cast, cast.reviewer)
    add(cast.successor)
    assert (inbox(cast.reviewer), inbox(cast.manager)) == (TOLD, [])


def test_it_reaches_the_manager_when_the_only_owner_is_the_asker(cast):
    hand_over(cast, cast.successor)
    add(cast.successor)
    assert (inbox(cast.manager), inbox(cast.successor)) == (TOLD, [])


def test_an_owner_who_may_not_see_it_is_passed_over(cast):
    hand_over(cast, cast.successor)
    add(cast.reviewer, team_only=True)
    assert (inbox(cast.manager), inbox(cast.successor)) == (["Ravi Nair asked “Who signs?”"], [])
