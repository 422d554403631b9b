import json
import os
import subprocess
import sys

from tests.browser.site import ROOT
from tests.scripted_model import Failure, ScriptedModel


def interview(*arguments, lines=""):
    command = [sys.executable, "-m", "config.cli", "interview", *map(str, arguments), "--json"]
    environment = {**os.environ, "HANDOVER_ENCODERS": "off"}
    return subprocess.run(command, input=lines, capture_output=True, text=True, cwd=ROOT, env=environment)


def test_a_whole_handover_runs_in_the_terminal(tmp_path):
    (tmp_path / "prices.py").write_text("def price(cost):\n    return cost * 1.0725\n")
    lines = "/skip\nIt is for breakage in the kiln or for postage, maybe.\n/skip\n/end\n"
    done = interview(tmp_path / "prices.py", "--output", tmp_path / "out.md", lines=lines)
    *prompts, last = map(json.loads, done.stdout.splitlines())
    assert [prompt["mode"] for prompt in prompts[:3]] == ["discovery", "clarification", "choice"]
    assert prompts[1]["evidence"][0]["locator"] == "line 2"
    assert not [entry for entry in last["entries"] if entry["label"] == "USER_SAID"]
    assert "breakage" in (tmp_path / "out.md").read_text()
    assert "breakage" in (tmp_path / "out.transcript.md").read_text()


def test_a_bad_output_is_refused_before_any_question(tmp_path):
    done = interview("--output", tmp_path / "out.exe")
    assert (done.returncode, done.stdout) == (1, "")
    assert "must end in one of" in done.stderr
    assert "Traceback" not in done.stderr


def test_failed_analysis_offers_retry_and_stopping_names_the_cause(tmp_path, monkeypatch):
    (tmp_path / "notes.txt").write_text("Only Sam knows how to open the safe.")
    with ScriptedModel() as model:
        for name, value in model.environment().items():
            monkeypatch.setenv(name, str(value))
        model.queue(Failure.TRUNCATED)
        done = interview(tmp_path / "notes.txt", "--output", tmp_path / "out.md", lines="\n/end\n")
        model.queue(Failure.WRONG_KEY)
        stopped = interview(tmp_path / "notes.txt", "--output", tmp_path / "out.md", lines="2\n")
    offer, question, _ = map(json.loads, done.stdout.splitlines())
    assert "cut off" in offer["question_text"] and offer["options"][0] == "Retry"
    assert (question["mode"], done.returncode) == ("discovery", 0)
    assert stopped.returncode == 1 and "did not accept the API key" in stopped.stderr
