"""Checks that the finished example still works, on a site that was restored or migrated."""

import hashlib

from django.contrib.auth.models import User
from django.urls import reverse

from core.access import find_member
from core.documents.intake import document_add
from core.evidence import load
from core.jobs import drain
from core.models import Workspace
from core.quotes import is_quoted
from core.search.retrieval import search
from offboarding.package.revisions import revision_build
from tests.operations import tour
from tests.operations.story import MANAGER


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
    assert "behind the office door" in search(member, "spare key")[0].text
    assert {"package:page", "debate:page", "ask:conversation"} <= set(tour.pages(workspace.get_absolute_url()))

    document_add(member=member, path="later.txt", data=b"The proving cabinet is serviced by Quillon Engineering.")
    drain(strict=True)
    assert search(member, "Who services the proving cabinet?")[0].file == "later.txt"
    assert revision_build(member=member).number >= published.number
