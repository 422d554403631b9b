"""Checks that a site still works after it was restored or migrated."""

import hashlib

from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse

from core.access import find_member
from core.credentials.tokens import token_presented
from core.documents.intake import document_add
from core.evidence import load
from core.jobs import drain, retry
from core.language.quotes import is_quoted
from core.models import Role, Workspace
from core.search.retrieval import search
from offboarding.exports import export
from offboarding.job.cards import Card, JobMap
from offboarding.job.models import Row
from offboarding.package.layout import Layout
from offboarding.package.revisions import revision_build, visible_revisions
from offboarding.review.verdicts import obstacles_to
from offboarding.showing.models import Showing
from qa.ask.answering import answer_question
from qa.ask.models import Turn
from tests.fixtures import Cast
from tests.operations import tour
from tests.operations.story import MANAGER
from tests.security.successor import kept, places_holding, reach


def of_first_releases_example():
    """Its duties and contacts were stored before there was a job map."""
    cards = {row.title: Card(row) for row in Row.objects.all()}
    assert cards["Send the waste figures to Priya Raman"].schedule.text == "every Monday"
    assert [each.text for each in cards["Priya Raman"].details["purpose"]] == ["Systems and access"]
    assert "Priya Raman" in tour.manager().get("/admin/offboarding/contact/1/change/", follow=True).text
    of_restored_example()


def of_restored_example():
    workspace = Workspace.objects.get(is_example=True)
    member, client = find_member(User.objects.get(username=MANAGER), workspace.pk), tour.manager()
    handover = workspace.handover
    published = handover.revisions.get(state="published")
    assert handover.turns.count() > 5
    assert published.verdicts.exists()
    assert handover.threads.exists()
    assert workspace.debates.get().status == "finished"

    cited = [found for entry in published.content.entries for found in entry.evidence]
    cited += [found for question in workspace.questions.all() for found in load(question.evidence)]
    assert len(cited) > 20
    for found in cited:
        assert is_quoted(found.quote, workspace.passages.get(pk=found.passage).text)
    for passage_id in {found.passage for found in cited}:
        assert client.get(reverse("viewer:passage", args=[workspace.pk, passage_id])).status_code == 200
    for document in workspace.documents.all():
        download = client.get(reverse("viewer:download", args=[workspace.pk, document.pk]))
        assert hashlib.sha256(download.getvalue()).hexdigest() == document.sha256
    read = Layout(member.as_successor, published)
    assert len(read.statements) == len(published.content.entries)
    assert all(each.citations for each in read.statements.values() if each.entry.is_statement and each.entry.evidence)
    assert "behind the office door" in search(member, "spare key")[0].text
    assert JobMap(handover).duties
    assert {"package:page", "debate:page", "ask:conversation"} <= set(tour.pages(workspace.get_absolute_url()))

    document_add(member=member, path="later.txt", data=b"The proving cabinet is serviced by Quillon Engineering.")
    drain(strict=True)
    assert search(member, "Who services the proving cabinet?")[0].file == "later.txt"
    assert revision_build(member=member).number >= published.number


def _only_cast():
    settings.ALLOWED_HOSTS.append("testserver")
    workspace = Workspace.objects.get()
    members = (find_member(workspace.memberships.get(role=role).user, workspace.pk) for role in Role.values)
    return Cast(workspace, *members, outsider=None)


def of_mapped_site():
    cast = _only_cast()
    drain(strict=True)
    duty = Card(Row.objects.get(title="Export the orders"))
    assert (duty.recurs.weekdays, duty.row.transfer.owner) == ((0, 3), cast.successor.user)
    published = export(cast.successor, visible_revisions(cast.successor).first(), "md").decode()
    assert "Finally press Export and wait." in published and published.count("data:image/jpeg") == 3
    assert Showing.objects.get(state="draft").steps.first().screenshot_path.exists()
    assert places_holding("ocelot", reach(cast)) == []
    found = [search(cast.successor, words)[0].file for words in ("boiler serviced", "carrier collects", "potting shed")]
    assert found == ["notice.png", "call.vtt", "later.txt"]
    assert token_presented("Bearer handover_stored").user == cast.successor.user
    assert cast.reviewer.user.identity.subject == "ravi-1"


def of_restored_busy_site():
    cast = _only_cast()
    workspace = cast.workspace
    reached = reach(cast)
    assert [word for word in ("walrus", "narwhal", "ibex", "sixth of every") if places_holding(word, reached)] == []
    assert cast.url("qa:table") in places_holding("lost to mice", reached)
    assert places_holding("narwhal", kept()) == []
    assert answer_question(cast.successor, "Who is paying off court fines?").outcome == "not_recorded"
    assert "Changes have been requested." in obstacles_to(workspace.handover.revisions.first())

    waiting = workspace.jobs.get(handler="answer-question")
    retry(waiting)
    assert workspace.jobs.filter(handler="answer-question").count() == 1
    drain(strict=True)
    assert not workspace.jobs.exists()
    assert "£1.50" in Turn.objects.last().answer
    assert search(cast.successor, "potting shed")[0].file == "later.txt"
    assert workspace.debates.get().status == "finished"
    assert workspace.handover.dry_runs.get().finished_at
    assert "The gate is oiled in spring." in [
        entry.text for entry in workspace.handover.revisions.first().content.entries
    ]
