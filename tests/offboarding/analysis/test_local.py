import json
import re

import pytest

from core import evidence
from core.documents.intake import document_add, document_remove
from core.jobs import drain
from core.language.quotes import is_quoted
from core.models import Passage
from offboarding.analysis import jobs, per_file, results
from offboarding.analysis.jobs import catch_up_with_encoders
from offboarding.analysis.ledger import BacklogWriter
from offboarding.analysis.models import FileAnalysis
from offboarding.analysis.overrule import question_overrule
from offboarding.analysis.progress import is_analysing
from offboarding.interview.models import Turn
from qa.ledger.answers import question_answer
from qa.ledger.editing import question_ask
from qa.models import Status
from tests.folders import FOLDERS

LINEN = {"linen.py": "linen = beds * 1.15"}
WHY = {"why.txt": "We order 15% more linen because some is always in the wash."}


def questions(cast, **filters):
    return cast.workspace.questions.kept().filter(**filters).order_by("pk")


@pytest.mark.parametrize("_engine", ["words", pytest.param("meaning", marks=pytest.mark.encoders)])
@pytest.mark.parametrize("folder", FOLDERS.values(), ids=FOLDERS)
def test_the_open_questions_raise_a_folders_gaps_and_leave_its_decoys(cast, folder, _engine):
    cast.add(folder.files())
    asked = list(questions(cast, status=Status.OPEN))
    shown = [" ".join([q.text, *(item["quote"] for item in q.evidence[:3])]) for q in asked]
    missed = [gap["id"] for gap in folder.GAPS if not any(re.search(gap["match"][0], s, re.I) for s in shown)]
    taken = [d["id"] for d in folder.DECOYS if any(re.search(d["match"][0], q.text, re.I) for q in asked)]
    assert len(missed) <= (1 if _engine == "meaning" else 2), missed
    assert taken == []
    assert len({q.text for q in asked}) == len(asked) <= 15
    assert all(q.reason and q.subject.startswith("The ") for q in asked if q.source.endswith(("py", "txt", "docx")))


def test_every_statement_and_question_rests_on_real_quotes(cast):
    documents = cast.add(FOLDERS["lab"].files())
    reports = results.reports_of(cast.workspace)
    statements = [
        *results.narrative_of(cast.workspace).statements(),
        *(s for r in reports for s in r.report.statements()),
    ]
    cited = [
        *(e for s in statements for e in s.evidence),
        *(e for q in questions(cast) for e in evidence.load(q.evidence)),
    ]
    assert all(is_quoted(item.quote, Passage.objects.get(pk=item.passage).text) for item in cited)
    assert all(s.evidence for s in statements if s.label == "FILE_SAYS")
    assert all(each.report.purpose and each.engine == "local" for each in reports)
    assert [d.deep_dives.count() for d in documents] == [3 if d.kind == "workbook" else 2 for d in documents]


def test_questions_have_the_ids_of_their_origin(cast):
    [script] = cast.add({"a.py": 'x = read("gone.xlsx") * 1.15'})
    assert questions(cast, origin="PER_FILE").get().key == f"{script.pk}-q1"
    assert re.fullmatch("global-[0-9a-f]{8}", questions(cast, origin="GLOBAL").get().key)


def test_a_pass_asks_no_more_than_its_share(cast, settings):
    settings.MAX_QUESTIONS_PER_FILE = 2
    [script] = cast.add({"a.py": "\n".join(f"cost_{n} = base * 1.{n}1" for n in range(9))})
    assert [len(dive.drafts) for dive in script.deep_dives.all()] == [2, 2]
    assert script.findings.count() == 9


def test_the_cap_spreads_over_kinds_and_spares_what_a_person_asked(cast, settings):
    settings.MAX_OPEN_QUESTIONS = 3
    own = question_ask(member=cast.manager, text="Who waters the plants?")
    cast.add(
        {
            "a.py": "\n".join(f"cost_{n} = base * 1.{n}1" for n in range(3)),
            "b.md": "Only Noor knows how to reset the till.",
        }
    )
    still_open = questions(cast, status=Status.OPEN)
    assert own in still_open
    assert sorted(q.source for q in still_open.exclude(pk=own.pk)) == ["a.py", "a.py", "b.md"]
    assert questions(cast, status=Status.DEPRIORITIZED).get().reason


def test_one_value_in_two_files_is_one_question_with_both_as_evidence(cast):
    cast.add({**LINEN, "order.sql": "select beds * 1.15 from rooms"})
    survivor = questions(cast, status=Status.MERGED).get().merged_into
    assert survivor.status == Status.OPEN
    assert {item["file"] for item in survivor.evidence} == {"linen.py", "order.sql"}


def test_a_later_file_answers_a_question_and_its_removal_reopens_it(cast):
    cast.add(LINEN)
    [why] = cast.add(WHY)
    answered = questions(cast).get()
    assert (answered.status, answered.answer) == (Status.ANSWERED_BY_FILES, WHY["why.txt"])
    assert not results.reports_of(cast.workspace)[0].report.unexplained
    document_remove(member=cast.manager, document=why)
    drain(strict=True)
    assert list(questions(cast).values_list("pk", "status", "answer")) == [(answered.pk, Status.OPEN, "")]


def test_a_new_version_keeps_the_questions_that_still_stand(cast):
    cast.add({"a.py": "linen = beds * 1.15\nsoap = beds * 2.35"})
    linen = questions(cast, value="1.15").get()
    [second] = cast.add({"a.py": "import os\n\nlinen = beds * 1.15"})
    kept = questions(cast).get()
    assert (kept.pk, kept.key, kept.evidence[0]["locator"]) == (linen.pk, linen.key, "line 3")
    assert list(kept.documents.all()) == [second]
    cast.add({"a.py": "soap = beds * 2.35"})
    assert questions(cast).get().value == "2.35"
    assert cast.workspace.questions.count() == 2


def test_analysing_again_changes_nothing(cast):
    cast.add(FOLDERS["payroll"].files())
    before = list(questions(cast).values())
    jobs.analysis_restart(cast.workspace)
    assert is_analysing(cast.workspace)
    drain(strict=True)
    assert list(questions(cast).values()) == before
    assert not is_analysing(cast.workspace)


@pytest.mark.parametrize("touch", ["overrule", "answer", "delete", "ask"])
def test_analysing_again_leaves_alone_what_a_person_has_touched(cast, touch):
    cast.add(LINEN)
    question = questions(cast).get()
    if touch == "overrule":
        question_overrule(member=cast.manager, question=question, priority="P2")
    elif touch == "answer":
        question_answer(member=cast.leaver, question=question, text="Guests steal towels.")
    elif touch == "delete":
        questions(cast).update(deleted_at=question.created_at)
    else:
        Turn.objects.create(handover=cast.workspace.handover, question=question, number=1)
    before = list(cast.workspace.questions.values())
    cast.add(WHY)
    assert list(cast.workspace.questions.values()) == before


def test_a_superseded_file_raises_no_questions(cast):
    cast.add({"linen v1.py": "linen = beds * 1.15", "linen v2.py": "linen = beds * 1.25"})
    assert [question.value for question in questions(cast)] == ["1.25"]


def test_a_file_that_fails_stops_no_other_and_can_be_retried(cast, monkeypatch):
    audit_file = per_file.audit_file
    monkeypatch.setattr(per_file, "audit_file", lambda r: 1 / 0 if r.name == "bad.py" else audit_file(r))
    for path, data in {"bad.py": b"soap = beds * 2.35", "junk.pdf": b"%PDF-", "ok.py": b"x = y * 1.15"}.items():
        document_add(member=cast.manager, path=path, data=data)
    drain()
    assert FileAnalysis.objects.get(stage="failed").document.path == "bad.py"
    assert questions(cast).count() == 1
    assert not is_analysing(cast.workspace)
    monkeypatch.undo()
    jobs.analysis_retry(cast.workspace)
    drain(strict=True)
    assert questions(cast).count() == 2


@pytest.mark.encoders
def test_word_matching_is_redone_when_the_encoders_arrive(cast, settings):
    settings.ENCODERS = False
    cast.add(LINEN)
    assert results.analysis_of(cast.workspace).words_only
    settings.ENCODERS = True
    catch_up_with_encoders()
    drain(strict=True)
    assert not results.analysis_of(cast.workspace).words_only
    assert not FileAnalysis.objects.get().words_only


def test_questions_beyond_the_cap_are_stored_outside_the_backlogs_transaction(cast, settings, monkeypatch):
    settings.MAX_OPEN_QUESTIONS = 2
    finish, left = BacklogWriter.write_the_open, []
    monkeypatch.setattr(
        BacklogWriter, "write_the_open", lambda writer: left.append(len(writer.wanted)) or finish(writer)
    )
    cast.add(
        {f"{name}.py": f"{name} = beds * 1.{n}37" for n, name in enumerate(["soap", "tea", "linen", "milk", "jam"])}
    )
    set_aside = questions(cast, status=Status.DEPRIORITIZED)
    assert (left[-1], set_aside.count()) == (2, 3)
    assert all(q.documents.count() == 1 and q.history.get().reason == q.reason != "" for q in set_aside)
    jobs.analysis_restart(cast.workspace)
    drain(strict=True)
    assert left[-1] == 0


def test_a_long_export_says_that_it_was_not_audited(cast):
    [document] = cast.add({"dump.json": json.dumps([{"row": n, "rate": n / 7} for n in range(900)], indent=1)})
    assert "not audited" in document.deep_dives.last().note
