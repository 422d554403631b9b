import json
import os
import subprocess
import sys


def handover(*arguments):
    command = [sys.executable, "-m", "config.cli", "ask", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"HANDOVER_ENCODERS": "off"})


def test_each_line_gets_an_outcome_and_citations(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("The hall deposit is £200.")
    (questions := tmp_path / "questions").write_text("How much is the hall deposit?\n\nWho feeds the cat?\n")
    known, unknown = json.loads(handover(notes, "--questions", questions, "--json").stdout)
    assert known["citations"] == [{"file": "notes.txt", "locator": "line 1", "quote": "The hall deposit is £200."}]
    assert (known["outcome"], unknown["outcome"]) == ("answered", "not_recorded")


def test_a_missing_list_of_questions_is_named(tmp_path):
    done = handover(tmp_path, "--questions", tmp_path / "absent.txt")
    assert done.returncode and "absent.txt" in done.stderr and "Traceback" not in done.stderr
