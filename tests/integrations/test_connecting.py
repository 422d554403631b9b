import re
from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from pydantic import BaseModel

from config.operations import doctor
from core.credentials.connection import connection_save, site_connection
from core.credentials.models import Consent, SavedConnection
from core.engines import job_threads
from core.errors import StartAgain
from core.jobs import drain
from core.llm import Cause, ModelError, Prompt, complete
from core.models import Workspace
from core.workspaces.services import workspace_create
from qa.ledger.answers import question_answer
from tests.browser.site import free_port
from tests.fixtures import client_for
from tests.integrations.calling import Program
from tests.offboarding.job.folder import FILES
from tests.scripted_model.calls import Failure
from tests.scripted_model.server import ScriptedModel
from tests.security.successor import kept, places_holding

KEY = "sk-typed-in-the-browser"


class Note(BaseModel):
    text: str


NOTE = Prompt(step="note", instructions="Write a note.", task="Write it.", reply=Note)


def recall_the_code(call):
    return {"code": "".join(re.findall(r"code is (\d+)", call.text))}


@pytest.fixture
def server(settings):
    """A model that the environment does not name."""
    settings.ENGINE_IS_FIXED = False
    with ScriptedModel() as scripted:
        scripted.on("check_context", recall_the_code)
        yield scripted
    assert scripted.faults == []


@pytest.fixture
def admin(cast):
    User.objects.filter(pk=cast.outsider.pk).update(is_superuser=True)
    return client_for(cast.outsider, htmx=True)


@pytest.fixture
def connect(admin, server):
    def post(engine="openai", **changes):
        typed = {"base_url": f"{server.url}/v1", "analysis_model": "own-model", "key": KEY}
        return admin.post(f"/model/?engine={engine}", typed | {"context_tokens": 32768, "concurrency": 5} | changes)

    return post


def answer_offer(cast, **answer):
    return client_for(cast.manager).post(cast.url("connecting:offer"), {"shown": site_connection().saved_as, **answer})


def fresh(cast):
    return Workspace.objects.get(pk=cast.workspace.pk)


@pytest.mark.parametrize("engine", ["anthropic", "openai"])
def test_a_tested_model_serves_new_workspaces_and_its_key_is_never_seen_again(cast, connect, server, engine):
    assert connect(engine)["HX-Redirect"] == "/model/"
    new = workspace_create(user=cast.manager.user, name="New", kind=Workspace.Kind.COLLECTION).workspace
    complete(new, NOTE)
    assert {(call.protocol, call.body["model"], call.key) for call in server.calls} == {(engine, "own-model", KEY)}
    assert (job_threads(), doctor.check_the_engine().level) == (5, doctor.OK)

    page = client_for(cast.outsider).get("/model/").text
    assert "own-model" in page
    assert places_holding(KEY, kept() | {"page": page, "repr": repr(site_connection())}) == []


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Failure.WRONG_KEY, "did not accept the API key"),
        (Failure.WRONG_MODEL, "does not know the model “other”"),
        (Failure.OVERLOADED, "overloaded"),
    ],
)
def test_a_model_that_fails_its_test_leaves_the_saved_one_in_place(connect, server, reply, words):
    connect()
    server.queue(reply)
    page = connect(analysis_model="other").text
    assert (words in page, "HANDOVER_" in page, KEY in page) == (True, False, False)
    assert site_connection().analysis_model == "own-model"


def test_bad_input_is_named_and_saves_nothing(connect, server):
    server.on("check_context", {"code": "lost"})
    for changes, words in [
        ({}, "may have cut it"),
        ({"base_url": f"http://127.0.0.1:{free_port()}/v1"}, "could not be reached"),
        ({"base_url": f"{server.url}/elsewhere"}, "No model service answers"),
        ({"base_url": server.url.replace("//", "//me:secret@")}, "no name, password"),
        ({"base_url": "127.0.0.1:11434"}, "Give an address"),
        ({"base_url": "http://127.0.0.1:port"}, "Give an address"),
        ({"key": "two\nlines"}, "A key has no spaces"),
        ({"context_tokens": 10}, "2048"),
        ({"engine": "anthropic", "key": ""}, "API key: Paste one in"),
    ]:
        assert words in connect(**changes).text, changes
    assert not SavedConnection.objects.exists()


def test_a_saved_key_and_consent_outlast_a_new_model_but_not_a_new_address(cast, connect, server):
    connect()
    answer_offer(cast, agrees="yes")
    connect(key="", analysis_model="larger")
    assert (server.calls[-1].key, fresh(cast).connection.analysis_model) == (KEY, "larger")

    shown = site_connection().saved_as
    with ScriptedModel() as other:
        other.on("check_context", recall_the_code)
        connect(key="", base_url=f"{other.url}/v1")
    assert {call.key for call in other.calls} == {"none"}
    assert "nothing was agreed" in answer_offer(cast, agrees="yes", shown=shown).text
    assert fresh(cast).engine == "local"


def test_an_earlier_handover_sends_nothing_until_its_manager_agrees_and_then_keeps_its_work(cast, connect, server):
    cast.add(FILES)
    question = cast.workspace.questions.kept().first()
    question_answer(member=cast.leaver, question=question, text="The bank asked for it in 2019.")
    row = cast.workspace.handover.rows.filter(kind="duty").first()
    (maya := client_for(cast.manager)).post(cast.url("job:change", row.pk), {"title": "Our own name for it"})
    connect()
    server.calls.clear()

    cast.add({"later.txt": "The minimum order is £45."})
    Program(cast.successor).post(f"handovers/{cast.workspace.pk}/ask", question="What is the minimum order?", wait=0)
    drain(strict=True)
    with pytest.raises(ModelError, match=Cause.HELD_LOCAL.value):
        complete(fresh(cast), NOTE)
    assert server.calls == []
    assert "None of them leaves it" in maya.get(cast.url("pipeline:files")).text

    answer_offer(cast, agrees="yes", again="on")
    drain(strict=True)
    assert (fresh(cast).analysis.engine, bool(server.calls_of("deep_dive"))) == ("openai", True)
    assert cast.workspace.questions.kept().get(pk=question.pk).answer == "The bank asked for it in 2019."
    assert "Our own name for it" in maya.get(cast.url("job:page")).text
    assert cast.workspace.audit_entries.filter(action="agreed to use", user=cast.manager.user).exists()


def test_only_managers_are_asked_and_one_who_declines_can_agree_later(cast, connect):
    def is_asked(who, route):
        return cast.url("connecting:offer") in client_for(who).get(cast.url(route), follow=True).text

    connect()
    assert (is_asked(cast.manager, "handovers:overview"), is_asked(cast.leaver, "handovers:overview")) == (True, False)
    answer_offer(cast, agrees="no")
    assert (fresh(cast).engine, is_asked(cast.manager, "handovers:overview")) == ("local", False)
    assert is_asked(cast.manager, "workspaces:settings")
    answer_offer(cast, agrees="yes")
    assert (fresh(cast).engine, is_asked(cast.manager, "workspaces:settings")) == ("openai", False)
    Workspace.objects.update(local_only=True)
    assert fresh(cast).engine == "local"


def test_a_job_that_loaded_the_workspace_earlier_sends_nothing_once_the_model_is_gone(cast, connect, admin, server):
    connect()
    answer_offer(cast, agrees="yes")
    in_a_job = fresh(cast)
    assert in_a_job.engine == "openai"
    admin.post("/model/disconnect/")
    with pytest.raises(StartAgain):
        complete(in_a_job, NOTE)
    assert (server.calls_of("note"), Consent.objects.count(), fresh(cast).engine) == ([], 0, "local")


def test_a_reply_that_was_paid_for_outlasts_a_new_key(cast, connect, server):
    connect()
    answer_offer(cast, agrees="yes")
    first = complete(fresh(cast), NOTE)
    connection_save(replace(site_connection(), key="rotated"))
    assert (complete(fresh(cast), NOTE), len(server.calls_of("note"))) == (first, 1)


def test_the_environment_wins_in_part_or_whole(cast, connect, server, settings):
    settings.GIVEN_FOR_MODELS = ["CONTEXT_TOKENS", "MODEL_API_KEY", "JOB_THREADS"]
    settings.CONTEXT_TOKENS, settings.MODEL_API_KEY = 4096, "from-the-environment"
    connect()
    answer_offer(cast, agrees="yes")
    assert (site_connection().context_tokens, job_threads()) == (4096, settings.JOB_THREADS)
    assert (server.calls[-1].key, SavedConnection.objects.get().encrypted_key) == ("from-the-environment", "")

    settings.ENGINE_IS_FIXED = True
    assert (site_connection().engine, fresh(cast).engine) == ("local", "local")
    assert "cannot be changed here" in connect().text


def test_a_key_that_can_no_longer_be_decrypted_is_asked_for_again(cast, connect, settings):
    connect("anthropic")
    settings.SECRET_KEY = "another secret"
    assert "Paste it in again" in client_for(cast.outsider).get("/model/").text
    assert "cannot be read" in doctor.check_the_engine().finding
