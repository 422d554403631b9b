import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.debate.documents import NEW, OLD

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def handover(tmp_path):
    (tmp_path / "old.md").write_text(OLD)
    (tmp_path / "new.md").write_text(NEW)
    environment = {**os.environ, "HANDOVER_ENCODERS": "off", "PYTHONPATH": str(ROOT)}

    def run(line, *more):
        command = [sys.executable, "-m", "config.cli", *line.split(), *more]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return run


def test_it_prints_only_json_and_has_no_rounds_by_default(handover, tmp_path):
    line = "orchestrate-debate --answer-doc old.md --answer-doc new.md --output out.md --json --question"
    done = handover(line, "What is the mileage rate?")
    [result] = json.loads(done.stdout)
    assert [(answer["text"], answer["standing"]) for answer in result["answers"]] == [
        ("45p per mile", "leading"),
        ("40p per mile", "withdrawn"),
    ]
    citation = {"file": "new.md", "locator": "line 13", "quote": "The mileage rate is 45p per mile."}
    assert result["answers"][0]["citations"] == [citation]
    assert "Round 1" not in done.stderr and "45p per mile" in (tmp_path / "out.md").read_text()


def test_v3_draws_questions_from_a_document_that_also_answers_and_has_two_rounds(handover, tmp_path):
    handover("orchestrate_v3 --question-doc new.md --answer-doc old.md new.md --output out.md --transcript")
    text = (tmp_path / "out.md").read_text()
    assert "## 5. " in text and "### Round 2" in text and "Round 3" not in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--answer-doc gone.md --output out.md", "There is no file or folder at gone.md"),
        ("--answer-doc old.md --output old.md", "would be overwritten"),
        ("--answer-doc old.md --output nowhere/out.md", "cannot be written"),
    ],
)
def test_it_names_the_cause_of_a_failure(handover, arguments, cause):
    done = handover(f"orchestrate-debate --question Why? {arguments}")
    assert done.returncode == 1 and cause in done.stderr and "Traceback" not in done.stderr
