from datetime import timedelta

import pytest
from django.core import mail
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from core.errors import Problem
from core.jobs import drain
from core.models import Notification
from offboarding.handovers.models import Handover
from offboarding.job.details import detail_add
from offboarding.job.rows import row_add
from offboarding.transfer.models import Transfer
from offboarding.transfer.readiness import Readiness
from offboarding.transfer.services import remind, transfer_assign, transfer_tick
from tests.fixtures import client_for
from tests.offboarding.package.story import Story


@pytest.fixture
def duty(cast):
    row = row_add(member=cast.leaver, handover=cast.workspace.handover, kind="duty", title="Bank the walrus takings")
    detail_add(member=cast.leaver, row=row, field="schedule", text="Every Friday")
    return row


def obstacles(cast):
    return [label for label, _ in Readiness(cast.manager).obstacles]


def test_the_leaver_can_go_once_everything_has_steps_an_owner_and_a_tick(cast, duty):
    safe = row_add(member=cast.leaver, handover=duty.handover, kind="access", title="The safe")
    assert obstacles(cast) == ["Duties with no new owner", "Duties with no steps", "Access not yet moved"]
    detail_add(member=cast.leaver, row=duty, field="steps", text="Count it.")
    for row in (duty, safe):
        client_for(cast.manager).post(cast.url("transfer:assign", row.pk), {"owner": cast.reviewer.user.pk})
    assert obstacles(cast) == ["Duties not yet handed over", "Access not yet moved"]
    for row in (duty, safe):
        client_for(cast.reviewer).post(cast.url("transfer:tick", row.pk), {"done": "on"})
    assert obstacles(cast) == []
    assert '"badge good">Yes' in client_for(cast.manager).get(cast.url("handovers:overview")).text
    transfer_assign(member=cast.leaver, row=duty, owner=cast.successor.user, due=None)
    assert obstacles(cast) == ["Duties not yet handed over"]


def test_only_a_member_takes_over_and_only_they_or_an_editor_tick(cast, duty):
    with pytest.raises(Problem, match="Only a member"):
        transfer_assign(member=cast.manager, row=duty, owner=cast.outsider, due=None)
    with pytest.raises(Problem, match="new owner first"):
        transfer_tick(member=cast.manager, row=duty, is_done=True)
    transfer_assign(member=cast.manager, row=duty, owner=cast.reviewer.user, due=None)
    with pytest.raises(PermissionDenied):
        transfer_tick(member=cast.successor, row=duty, is_done=True)
    cast.workspace.memberships.filter(user=cast.reviewer.user).delete()
    assert "Duties with no new owner" in obstacles(cast)


def test_it_shows_what_falls_due_before_the_successor_starts(cast, duty):
    Handover.objects.update(successor_starts=duty.handover.last_day + timedelta(days=15))
    page = client_for(cast.manager).get(cast.url("handovers:overview")).text
    assert "Bank the walrus takings, 2 times from" in page


def test_a_successor_learns_no_title_before_it_is_published(cast, duty):
    transfer_assign(member=cast.manager, row=duty, owner=cast.successor.user, due=None)
    client = client_for(cast.successor)
    assert "asks you to take over a duty" in client.get("/inbox/").text
    assert not any("walrus" in client.get(url).text for url in ("/inbox/", cast.url("transfer:page")))
    story = Story(cast)
    story.rebuild()
    story.publish()
    assert "walrus" in client.get(cast.url("transfer:page")).text


def test_people_are_reminded_once_when_it_is_near_and_once_when_it_is_late(cast, duty, settings):
    def told(member):
        return [each.text.partition(":")[0] for each in member.user.notifications.filter(text__contains="still to")]

    today = timezone.localdate()
    transfer_assign(member=cast.manager, row=duty, owner=cast.reviewer.user, due=today + timedelta(days=3))
    remind()
    assert told(cast.reviewer) == []
    settings.MAIL_ENABLED = True
    for change in ({"due": today}, {}, {"due": today - timedelta(1), "reminded_on": today - timedelta(2)}, {}):
        Transfer.objects.update(**change)
        remind()
    assert sorted(told(cast.reviewer)) == sorted(told(cast.leaver)) == ["Due within two days", "Overdue"]
    assert told(cast.manager) == ["Overdue"]
    drain(strict=True)
    assert len(mail.outbox) == 5


def test_all_that_has_no_owner_goes_to_one_person_with_one_message(cast, duty):
    others = [
        row_add(member=cast.leaver, handover=duty.handover, kind="access", title=each) for each in ("Safe", "Van")
    ]
    transfer_assign(member=cast.manager, row=duty, owner=cast.reviewer.user, due=None)

    client_for(cast.manager).post(cast.url("transfer:assign-rest"), {"owner": cast.successor.user.pk})

    owners = [Transfer.objects.get(row=row).owner for row in (duty, *others)]
    assert owners == [cast.reviewer.user, cast.successor.user, cast.successor.user]
    assert Notification.objects.get(user=cast.successor.user).text.endswith("asks you to take over 2 things.")


def test_giving_one_draft_an_owner_leaves_the_others_on_the_list(cast):
    cast.add({"role.md": "# Responsibilities\n\n- Prepare the annual accounts\n- Maintain the membership list\n"})
    first, *others = Readiness(cast.manager).lines

    transfer_assign(member=cast.manager, row=first.card.row, owner=cast.reviewer.user, due=None)

    assert [line.title for line in Readiness(cast.manager).unowned] == [line.title for line in others] != []
