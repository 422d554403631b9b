"""A site with something of everything in it, and ways to make it large."""

from copy import copy
from datetime import timedelta
from itertools import cycle, islice
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from core.access import find_member
from core.audit import audit
from core.documents.intake import document_add
from core.jobs import drain
from core.models import Notification, Role
from core.workspaces.services import member_add
from debate.services import SetUp, debate_set_up, debate_start
from offboarding.example.services import example_create, example_step
from offboarding.handovers.access import handover_of
from offboarding.handovers.services import handover_create
from offboarding.interview.contradictions import contradictions_of
from offboarding.review.threads import thread_start
from offboarding.review.verdicts import review_request, revision_publish, verdict_give
from qa.ask.services import turn_ask
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_ask
from qa.models import Question
from tests.browser.site import PASSWORD

MANAGER = "maya@example.com"
ASKED = "Who can get a van out when a delivery is short?"


def finished_example():
    """The example with its interview, a published package, a review, a debate and Q&A. Returns its address."""
    user = User.objects.create_superuser(MANAGER, MANAGER, PASSWORD, first_name="Maya", last_name="Okafor")
    member = example_create(user=user)
    drain(strict=True)
    while example_step(member=member, handover=handover_of(member)):
        drain(strict=True)

    question = question_ask(member=member, text="Where is the spare key to the dry store?")
    question_answer(member=member, question=question, text="The spare key hangs behind the office door.")
    turn_ask(member=member, question=ASKED)
    setup = SetUp(documents=list(member.workspace.documents.all()), interview=True, questions=["What is the overbake?"])
    debate_start(member=member, debate=debate_set_up(member=member, setup=setup))
    drain(strict=True)

    revision = handover_of(member).revisions.first()
    review_request(member=member, number=revision.number)
    thread_start(member=member, key=revision.content.entries[0].key, text="This matches what I remember.")
    verdict_give(member=member, number=revision.number, approves=True)
    revision_publish(member=member, number=revision.number)
    drain(strict=True)
    return member.workspace.get_absolute_url()


def grow(workspace, handovers, questions, files):
    """Add this many handovers to the site, and this many questions and files to one of them."""
    member = find_member(User.objects.get(username=MANAGER), workspace.split("/")[2])
    first = member.workspace.documents.count()
    for number in range(first, first + files):
        # Each has its own factor. Their questions would otherwise be merged, which changes what their pages show.
        script = f"def price_{number}(x):\n    return x * 1.{number}37"
        document_add(member=member, path=f"notes/price_{number}.py", data=script.encode())
    drain(strict=True)
    patterns = list(member.workspace.questions.prefetch_related("documents")[:40])
    with transaction.atomic():
        _copy_questions(patterns, member.workspace, questions)
        for number in range(handovers):
            _add_handover(member, number, patterns)
    contradictions_of(handover_of(member))  # Each new conflict is taken in once, by whoever looks first.


def _add_handover(manager, number, patterns):
    last_day = timezone.localdate() + timedelta(days=number)
    member = handover_create(user=manager.user, leaver_name=f"Leaver {number}", role_title="Clerk", last_day=last_day)
    colleague = User.objects.create(username=f"{uuid4().hex}@example.com", first_name=f"Colleague {number}")
    member_add(member=member, user=colleague, role=Role.LEAVER)
    _copy_questions(patterns, member.workspace, 15)
    revision = copy(handover_of(manager).revisions.first())
    revision.pk, revision.handover_id, revision._state.adding = None, member.workspace.pk, True
    revision.save()
    if number % 10 == 0:
        member_add(member=manager, user=colleague, role=Role.REVIEWER)
    audit(manager, "looked in on", member.workspace.name)
    Notification.objects.create(workspace=member.workspace, user=manager.user, text="The files are ready.", url="/")


def _copy_questions(patterns, workspace, count):
    originals = list(islice(cycle(patterns), count))
    copies = [copy(original) for original in originals]
    for number, question in enumerate(copies):
        question.pk, question.workspace, question.key, question.fingerprint = None, workspace, uuid4().hex, ""
        question.text = f"{question.text} ({number})"
    link = Question.documents.through
    link.objects.bulk_create(
        link(question=question, document=document)
        for original, question in zip(originals, Question.objects.bulk_create(copies), strict=True)
        for document in original.documents.all()
        if document.workspace_id == workspace.pk
    )
