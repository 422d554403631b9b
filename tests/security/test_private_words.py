"""What the leaver says reaches successors only once it is published, and nobody once it is withdrawn."""

import io
import zipfile

from core.jobs import drain
from debate.services import SetUp, debate_set_up, debate_start
from offboarding.interview.revisions import answer_withdraw
from offboarding.package.revisions import revision_build
from qa.ask.services import turn_ask
from qa.ledger.transitions import question_add
from qa.models import Origin
from tests.offboarding.interview.talk import Talk
from tests.security.visiting import admin_pages, attempt, crawl, make_staff

QUESTION = "Why is the ferry booked early?"


def holds_the_word(data):
    if not data.startswith(b"PK"):
        return b"walrus" in data.lower()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return any(holds_the_word(archive.read(name)) for name in archive.namelist())


def places(world, role):
    """The newest questions and conversations are visited first, as the crawl takes only a few pages of each kind."""
    workspace = world.cast.workspace
    newest = [*workspace.questions.order_by("-pk")[:3], *workspace.debates.order_by("-pk")[:1]]
    newest += workspace.conversations.order_by("-pk")[:2]
    starts = [f"{world.cast.url('qa:table')}?q=ferry", *(row.get_absolute_url() for row in newest)]
    found = [url for url, response in crawl(world, role, *starts) if holds_the_word(response.body)]
    return sorted(url.replace(f"/w/{world.cast.workspace.pk}", "") for url in found)


def test_unpublished_and_withdrawn_words_are_on_no_page_and_in_no_export(world):
    cast, talk = world.cast, Talk(world.cast).past_discovery()
    cast.workspace.questions.filter(status="OPEN").update(status="DEPRIORITIZED", edited=True)
    question = question_add(member=cast.successor, text=QUESTION, origin=Origin.PERSON, priority="P0")
    prompt = talk.start()
    while prompt.question != question:
        prompt = talk.skip()
    talk.say("The ferry is booked early because the walrus season fills it. I think the walrus tour is usually full.")
    talk.end()
    revision_build(member=cast.manager)
    for member in (cast.manager, cast.successor):
        turn_ask(member=member, question=QUESTION)
    setup = SetUp(documents=[], interview=True, questions=[QUESTION])
    debate_start(member=cast.manager, debate=debate_set_up(member=cast.manager, setup=setup))
    drain(strict=True)

    assert len(places(world, "manager")) > 5
    assert places(world, "successor") == []

    prompt.refresh_from_db()
    answer_withdraw(member=cast.leaver, turn=prompt)
    drain(strict=True)

    staff = make_staff(cast.manager.user)
    in_admin = [url for url in admin_pages(each=4) if holds_the_word(attempt(staff, "get", url).body)]
    assert places(world, "manager") + in_admin == []
