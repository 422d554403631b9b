import json
import os
import subprocess
import sys

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import etree

from core.documents.intake import document_add
from offboarding.analysis.picture import flow_picture
from qa.models import Status
from tests.fixtures import client_for
from tests.folders import FOLDERS, write_folder

LINEN = {"linen.py": "linen = beds * 1.15"}


def page(who, url):
    response = client_for(who).get(url)
    assert response.status_code == 200
    return response.content.decode()


def test_the_files_page_names_each_stage_with_real_counts(cast):
    cast.add({**LINEN, "towels.py": LINEN["linen.py"], "junk.pdf": b"%PDF-"})
    document_add(member=cast.manager, path="later.txt", data=b"Soon.")
    text = page(cast.manager, cast.url("pipeline:files"))
    stages = ("3 of 4 files", "Analysed", "A copy", "Could not be read", "Waiting", "Retry")
    assert [words for words in stages if words not in text] == []
    assert "Retry" not in page(cast.successor, cast.url("pipeline:files"))


def test_a_files_page_has_its_deep_dive_findings_and_questions(cast):
    [script] = cast.add(LINEN)
    text = page(cast.successor, cast.url("pipeline:file", script.pk))
    assert all(words in text for words in ("is a Python script", "1 finding", "Why that figure"))


def test_the_analysis_draws_missing_files_and_offers_to_debate_a_conflict(cast):
    cast.add(FOLDERS["lab"].files())
    text = page(cast.reviewer, cast.url("pipeline:analysis"))
    assert all(words in text for words in ("Missing: not handed over", "Debate this", "The job in outline"))
    assert "question=What+is+the+freezer+alarm+delay%3F&amp;document=" in text


def test_markup_in_a_name_stays_text_in_the_picture_and_pages(cast):
    [script] = cast.add({"<img src=x>.py": 'x = read("gone.xlsx") * 1.15  # TODO <img src=x>'})
    picture = etree.fromstring(flow_picture(cast.workspace, linked=False))
    assert "<img src=x>.py" in list(picture.itertext())
    for route, *ids in (["files"], ["analysis"], ["backlog"], ["file", script.pk]):
        assert "<img src=x>" not in page(cast.manager, cast.url(f"pipeline:{route}", *ids))


def test_a_manager_sees_why_and_overrules(cast):
    cast.add({**LINEN, "why.txt": "We order 15% more linen because some is always in the wash."})
    assert "why.txt (line 1) accounts for it" in page(cast.manager, cast.url("pipeline:backlog") + "?show=files")
    question = cast.workspace.questions.get()
    url = cast.url("pipeline:overrule", question.pk)
    assert client_for(cast.leaver).post(url, {"status": "OPEN"}).status_code == 403
    assert b"Choose to reopen" in client_for(cast.manager).post(url, {"status": "MERGED"}).content
    client_for(cast.manager).post(url, {"status": "OPEN"})
    question.refresh_from_db()
    assert (question.status, question.priority, question.answer) == (Status.OPEN, "P1", "")
    assert question.reason == "Reopened by Maya Okafor."


@pytest.mark.parametrize("route", ["analysis", "backlog"])
def test_the_analysis_is_for_the_team_and_has_an_empty_state(cast, route):
    url = cast.url(f"pipeline:{route}")
    assert "Nothing to analyse yet" in page(cast.leaver, url)
    assert client_for(cast.successor).get(url).status_code == 403
    assert client_for(cast.outsider).get(url).status_code == 404


@pytest.mark.parametrize("route", ["files", "analysis", "backlog"])
def test_queries_do_not_grow_with_the_files(cast, route):
    client, counts = client_for(cast.manager), []
    for folder in FOLDERS.values():
        cast.add(folder.files())
        with CaptureQueriesContext(connection) as queries:
            client.get(cast.url(f"pipeline:{route}"))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_scan_prints_only_json_and_goes_on_past_a_bad_file(tmp_path):
    folder = write_folder("payroll", tmp_path)
    (folder / "junk.pdf").write_bytes(b"%PDF-")
    environment = {**os.environ, "HANDOVER_ENCODERS": "off"}
    command = [sys.executable, "-m", "config.cli", "scan", folder, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=True)
    result = json.loads(done.stdout)
    assert "junk.pdf" in done.stderr
    assert {"conflict", "short_range", "secret"} <= {finding["kind"] for finding in result["findings"]}
    assert {"id", "text", "origin", "priority", "status", "answer", "evidence"} <= result["questions"][0].keys()
