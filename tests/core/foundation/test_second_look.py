"""Scans in a workspace, and uploads that come in pieces."""

from django.core.files.uploadedfile import SimpleUploadedFile

from core.documents.intake import document_add
from core.jobs import BULK, LIVE, drain, runner
from core.models import Job
from tests.fixtures import client_for
from tests.folders import media

SCAN = media.saved(media.page("The float is counted every Friday at noon.", "Shortfalls go to Priya."), "PNG")


def test_questions_do_not_wait_for_a_scan_which_is_then_cited_on_its_picture(cast):
    scan = document_add(member=cast.manager, path="float.png", data=SCAN)
    document_add(member=cast.manager, path="prices.py", data=b"def price(cost):\n    return cost * 1.175  # HACK\n")
    while row := runner.claim([LIVE, BULK], slow=False):
        runner.run(row, strict=True)

    assert cast.workspace.questions.exists()
    assert list(Job.objects.values_list("handler", flat=True)) == ["recognise-file"]

    drain(strict=True)
    passage = scan.passages.first()
    page = client_for(cast.successor).get(cast.url("viewer:passage", passage.pk)).text
    assert (passage.locator, "Friday" in passage.text) == ("picture, OCR", True)
    assert cast.url("viewer:page", scan.pk, 1) in page
    assert "<rect" in page


def test_an_upload_goes_on_from_what_arrived_whatever_is_sent_twice_or_too_soon(cast):
    data, client = b"The float is counted every Friday.", client_for(cast.leaver)

    def send(start, end):
        fields = {"path": "float.txt", "size": len(data), "offset": start, "modified": 7}
        return client.post(cast.url("documents:upload"), fields | {"file": SimpleUploadedFile("x", data[start:end])})

    assert [send(*piece).json() for piece in ((0, 10), (20, 30), (0, 20))] == [{"received": n} for n in (10, 10, 20)]
    assert send(20, 40).json()["path"] == "float.txt"
    drain(strict=True)
    assert cast.workspace.passages.get().text == data.decode()


def test_an_answer_too_long_to_take_is_told_the_limit(cast):
    body = "text=" + "a" * 3_000_000
    client = client_for(cast.leaver, htmx=True)

    response = client.post(cast.url("qa:raise"), body, content_type="application/x-www-form-urlencoded")

    assert (response.status_code, "MB" in response.text) == (413, True)
