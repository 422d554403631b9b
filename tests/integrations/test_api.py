import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client

from core.documents.intake import document_remove
from core.jobs import drain
from core.models import Workspace
from tests.fixtures import client_for
from tests.integrations.calling import Program, refused

NEW = {"leaver_name": "Ines Roca", "role_title": "Buyer", "last_day": "2031-05-30"}
TERMS = "The minimum order for delivery is £45."


@pytest.fixture
def at(cast):
    return f"handovers/{cast.workspace.pk}"


def test_an_hr_system_starts_a_handover_fills_it_and_reads_where_it_stands(cast):
    hr = Program(cast.outsider)
    started = hr.post("handovers", **NEW, local_only=True)
    assert (started.status_code, started.json()["your_roles"]) == (201, ["manager"])
    assert hr.get("handovers").json() == {"count": 1, "items": [started.json()]}
    assert hr.get("handovers", offset=1).json() == {"count": 1, "items": []}
    workspace, at = Workspace.objects.get(pk=started.json()["id"], local_only=True), f"handovers/{started.json()['id']}"
    assert hr.get(f"{at}/readiness").json()["next_step"] == "Add the files"

    guide = SimpleUploadedFile("g.md", b"# Orders\n\nEvery Monday, send the order report to Finance.")
    assert hr.post(f"{at}/files", file=guide, path="../desk/guide.md").json()["path"] == "desk/guide.md"
    drain(strict=True)
    assert [each["stage"] for each in hr.get(f"{at}/files").json()["items"]] == ["read"]

    client_for(cast.leaver).post(hr.post(f"{at}/invitations", role="leaver").json()["url"])
    standing = hr.get(f"{at}/readiness").json()
    assert (standing["ready"], standing["stage"], standing["waiting_for"]) == (False, "Interview", "Ines Roca")
    assert {"created", "uploaded", "joined as"} <= set(workspace.audit_entries.values_list("action", flat=True))


def test_a_search_gives_citations_whose_links_open(cast, at):
    cast.add({"terms.txt": TERMS})
    [hit] = Program(cast.successor).get(f"{at}/search", q="minimum order\0").json()["items"]
    assert (hit["file"], hit["locator"], hit["quote"], hit["label"]) == ("terms.txt", "line 1", TERMS, "FILE_SAYS")
    assert "£45" in client_for(cast.successor).get(hit["url"], follow=True).text


def test_an_answer_comes_from_a_worker_to_its_asker_alone_and_goes_with_its_source(cast, at):
    [terms], sam = cast.add({"terms.txt": TERMS}), Program(cast.successor, read_only=True)
    asked = sam.post(f"{at}/ask", question="What is the minimum order for delivery?", wait=0)
    assert (asked.status_code, asked.json()["state"]) == (202, "waiting")
    drain(strict=True)

    answer = sam.get(address := f"{at}/answers/{asked.json()['id']}").json()
    assert ("£45" in answer["answer"], answer["citations"][0]["file"]) == (True, "terms.txt")
    assert Program(cast.manager).get(address).status_code == 404
    assert sam.post(f"{at}/ask", question="Why?", follows=answer["id"], wait=0).json()["url"] == answer["url"]
    document_remove(member=cast.manager, document=terms)
    assert "£45" not in str(sam.get(address).json())


def test_a_question_is_added_once_unless_the_asker_insists(cast, at):
    sam, text = Program(cast.successor), "Who services the boiler?"
    first, second = sam.post(f"{at}/questions", text=text, context="It leaks."), sam.post(f"{at}/questions", text=text)
    assert (first.status_code, second.status_code, second.json()["id"]) == (201, 200, first.json()["id"])
    assert cast.workspace.questions.values_list("asked_by", "context").get() == (cast.successor.user.pk, "It leaks.")
    assert cast.workspace.notifications.filter(text__contains="boiler").exists()
    assert sam.post(f"{at}/questions", text=text, anyway=True).json()["added"]


def test_costly_requests_share_the_pages_limit(cast, at, settings):
    settings.MAX_COSTLY_PER_MINUTE, sam = 0, Program(cast.successor)
    tries = [
        sam.get(f"{at}/search", q="x"),
        sam.post(f"{at}/ask", question="Why?"),
        sam.post(f"{at}/questions", text="Y"),
    ]
    assert all("requests in a minute" in refused(each)[1] for each in tries)


def test_bad_input_gets_json_that_names_the_cause(cast, at, settings):
    settings.MAX_FILE_MB, maya = 0, Program(cast.manager)

    def raw(body):
        return maya.client.post("/api/v1/handovers", body, content_type="application/json")

    for response, status, words in [
        (maya.post("handovers", **NEW | {"last_day": "soon"}), 422, "last_day: "),
        (maya.post("handovers", **NEW | {"leaver_name": " "}), 422, "leaver_name: This field is required"),
        (maya.post("handovers", **NEW | {"role_title": "x" * 141}), 422, "role_title: "),
        (maya.post("handovers", **NEW | {"role_title": "a\0"}), 422, "Null characters"),
        (maya.post("handovers", **NEW, lastday=1), 422, "lastday: "),
        (raw("{"), 400, "Cannot parse"),
        (raw('{"leaver_name": "\\ud800"}'), 400, "Cannot parse"),
        (raw("[]"), 422, "dictionary"),
        (raw(" " * 3_000_000), 413, "too large"),
        (maya.post(f"{at}/invitations", role="boss"), 422, "'successor'"),
        (maya.post(f"{at}/files", path="a.txt"), 422, "file: Field required"),
        (maya.post(f"{at}/files", file=SimpleUploadedFile("big.txt", b"x")), 422, "The limit is 0 MB"),
        (maya.post(f"{at}/files", file=SimpleUploadedFile(".DS_Store", b"")), 422, "was not added"),
        (maya.client.post(f"/api/v1/{at}/files", "x", content_type="multipart/form-data"), 400, "boundary"),
        (maya.post(f"{at}/ask", question="?"), 422, "Type a question"),
        (maya.get(f"{at}/search"), 422, "q: Field required"),
        (maya.get(f"{at}/answers/{10**30}"), 404, "no answer"),
        (maya.get(f"{at}/package"), 404, "No package has been published"),
        (maya.get("handovers/7"), 404, "openapi.json"),
        (maya.client.delete(f"/api/v1/{at}"), 405, "takes GET"),
    ]:
        assert (response.status_code, words in response.json()["error"]) == (status, True), response.json()


def test_a_fault_on_the_server_is_json_too_and_quotes_nothing(cast, at, monkeypatch):
    maya, errors = Program(cast.manager), [KeyError("private"), OperationalError("database is locked")]

    def fail(*_):
        raise errors.pop()

    monkeypatch.setattr("config.api.handovers.visible_documents", fail)
    assert refused(maya.get(f"{at}/files"))[1].startswith("The database is too busy")
    assert refused(maya.get(f"{at}/files")) == (500, "Something went wrong on the server. Its log says where.")


def test_the_description_needs_no_token_and_covers_errors_and_uploads():
    paths = Client().get("/api/v1/openapi.json").json()["paths"]
    operations = [each for path in paths.values() for each in path.values()]
    assert all(each["security"] and "default" in each["responses"] for each in operations)
    upload = paths["/api/v1/handovers/{handover_id}/files"]["post"]["requestBody"]["content"]["multipart/form-data"]
    assert set(upload["schema"]["properties"]) == {"file", "path"}
