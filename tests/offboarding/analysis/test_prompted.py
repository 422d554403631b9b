import pytest

from core.jobs import drain
from offboarding.analysis import jobs, results
from offboarding.analysis.models import FileAnalysis
from qa.models import Status
from tests.folders import FOLDERS
from tests.folders.makers import workbook
from tests.scripted_model import Failure

FILES = {"a.py": "linen = beds * 1.15\nsoap = beds * 2.35", "b.txt": "Soap is bought by the crate of 47."}
EMPTY_PASS = {name: [] for name in ("purpose", "workings", "fragile", "unexplained", "withdrawn", "questions")}
EMPTY_OVERVIEW = {name: [] for name in ("outline", "flow", "rhythm", "dependencies", "risks", "questions")}


@pytest.fixture
def quiet(model):
    """A model that says nothing until a test gives it something to say."""
    model.on("deep_dive", EMPTY_PASS)
    model.on("cross_file", EMPTY_OVERVIEW)
    model.on("reconcile", {"decisions": []})
    model.on("survey", {"differences": []})
    model.on("job_map", {"rows": []})
    return model


def said(text, *evidence, inferred=False):
    return {"text": text, "inferred": inferred, "evidence": list(evidence)}


def asked(question, *evidence, finding=""):
    about = {"subject": "The crate", "value": "", "need": "reason", "loss": 4}
    return {"question": question, "finding": finding, "evidence": list(evidence), **about}


def decision(call, value, action, **fields):
    blank = {"priority": "P1", "loss": 3, "reason": "Because.", "into": "", "answer": "", "evidence": []}
    return {"question": id_of(call, value), "action": action, **blank, **fields}


def id_of(call, value):
    return next(name for name, text in call.items.items() if name[0] == "q" and value in text.partition("\n")[0])


def statuses(cast):
    return dict(cast.workspace.questions.values_list("value", "status"))


def test_nonsense_of_the_right_shape_invents_no_citation(cast, model):
    cast.add(FOLDERS["lab"].files())
    statements = [
        s for each in results.reports_of(cast.workspace) if each.engine != "local" for s in each.report.statements()
    ]
    assert statements
    assert all(s.label == "ASSUMED" and not s.evidence for s in statements)
    assert not cast.workspace.handover.rows.exists()
    assert 1 <= cast.workspace.questions.filter(status=Status.OPEN).count() <= 15
    assert results.analysis_of(cast.workspace).engine == "anthropic"
    assert not any("Lantern" in call.text for call in model.calls)


def test_each_pass_builds_on_the_last_and_labels_follow_the_quotes(cast, quiet, monkeypatch):
    monkeypatch.setattr("offboarding.analysis.deep_dive.prompted.SMALL_FILE", 1)

    def first(call):
        real = call.cite("beds * 1.15")
        made_up = {**real, "quote": "beds * 9"}
        workings = [said("Wrong.", real), said("Guess.", real, inferred=True), said("Half true.", real, made_up)]
        return {**EMPTY_PASS, "purpose": [said("It orders linen.", real)], "workings": workings}

    def second(call):
        return {**EMPTY_PASS, "withdrawn": [name for name, text in call.items.items() if text == "Wrong."] + ["s99"]}

    quiet.on("deep_dive", first, first, second)  # Its made-up quote is sent back, and it makes it up again.
    cast.add({"a.py": FILES["a.py"]})
    [(_, report, _)] = results.reports_of(cast.workspace)
    assert [(s.text, s.label, s.unsupported) for s in report.statements()] == [
        ("It orders linen.", "FILE_SAYS", False),
        ("Guess.", "ASSUMED", False),
        ("Half true.", "ASSUMED", True),
    ]


def test_a_model_rewords_findings_and_adds_its_own_but_cannot_lose_one(cast, quiet):
    def dive(call):
        if "crate" in call.text:
            return {
                **EMPTY_PASS,
                "questions": [asked("Why 47?", call.cite("crate of 47")), asked("Why?", finding="f9")],
            }
        linen = next(name for name, text in call.items.items() if name[0] == "f" and "1.15" in text)
        return {**EMPTY_PASS, "questions": [asked("What is the 1.15 for?", finding=linen)]}

    quiet.on("deep_dive", dive)
    cast.add(FILES)
    rows = {question.text: question for question in cast.workspace.questions.all()}
    assert len(rows) == 4
    assert rows["What is the 1.15 for?"].evidence[0]["locator"] == "line 1"
    assert rows["Why 47?"].evidence[0]["quote"] == "crate of 47"
    assert (rows["Why?"].priority, rows["Why?"].context[:11]) == ("P2", "Unsupported")


def test_the_narrative_and_cross_file_questions_cite_what_the_reports_quoted(cast, quiet):
    def dive(call):
        return {**EMPTY_PASS, "purpose": [said("Stores.", call.cite("Soap" if "crate" in call.text else "soap"))]}

    def overview(call):
        both = [call.cite("soap"), call.cite("Soap")]
        return {**EMPTY_OVERVIEW, "outline": [said("Soap is ordered.", *both)], "questions": [asked("Crates?", *both)]}

    quiet.on("deep_dive", dive)
    quiet.on("cross_file", overview)
    documents = cast.add(FILES)
    question = cast.workspace.questions.get(origin="GLOBAL")
    assert set(question.documents.all()) == set(documents)
    assert results.analysis_of(cast.workspace).sources == sorted(item["passage"] for item in question.evidence)


def test_a_circle_of_merges_keeps_one_question(cast, quiet):
    def circle(call):
        pairs = (("1.15", "2.35"), ("2.35", "1.15"))
        return {"decisions": [decision(call, a, "merge", into=id_of(call, b)) for a, b in pairs]}

    quiet.on("reconcile", circle)
    cast.add(FILES)
    assert sorted(statuses(cast).values()) == [Status.MERGED, Status.OPEN]


def test_invented_ids_and_quotes_leave_questions_open(cast, quiet):
    def invent(call):
        false = [{"passage": "p1", "quote": "It is for the wash."}]
        decisions = [decision(call, "1.15", "merge", into="q99"), decision(call, "2.35", "answered", evidence=false)]
        return {"decisions": [*decisions, {**decisions[0], "question": "q77"}]}

    quiet.on("reconcile", invent)
    cast.add(FILES)
    assert statuses(cast) == {"1.15": Status.OPEN, "2.35": Status.OPEN}


def test_a_real_quote_answers_a_question(cast, quiet):
    def answer(call):
        return {
            "decisions": [decision(call, "2.35", "answered", answer="Theft.", evidence=[call.cite("guests pocket")])]
        }

    quiet.on("reconcile", answer)
    cast.add({**FILES, "c.txt": "Beds get 2.35 bars of soap, as guests pocket them."})
    assert statuses(cast) == {"1.15": Status.OPEN, "2.35": Status.ANSWERED_BY_FILES}
    assert cast.workspace.findings.exclude(explained_by=[]).get().explained_by[0]["file"] == "c.txt"


def test_a_long_document_goes_in_parts_with_nothing_cut(cast, quiet, settings):
    settings.CONTEXT_TOKENS = 6000
    paragraphs = [f"Shelf {n} holds the pressed specimens from survey {n}, in date order." for n in range(300)]
    cast.add({"long.txt": "\n\n".join(paragraphs)})
    calls = quiet.calls_of("deep_dive")
    assert len(calls) > 2
    assert all(any(paragraph in call.text for call in calls) for paragraph in paragraphs)


def test_a_large_workbook_goes_as_its_structure_formulas_and_findings_and_says_so(cast, quiet):
    rows = [[f"R{n}", n, 777 if n == 250 else (f"=B{n}*1.15", n * 1.15)] for n in range(2, 500)]
    [book] = cast.add({"big.xlsx": workbook({"Rooms": [["Room", "Beds", "Linen"], *rows]})})
    text = quiet.calls_of("deep_dive")[0].text
    assert all(words in text for words in ("Rooms!A1:C499", "=B2*1.15", "Linen: 777"))
    assert "R120" not in text
    assert "each distinct formula" in book.deep_dives.last().note


def test_a_failing_call_shows_its_cause_and_a_retry_pays_only_for_what_is_left(cast, quiet):
    quiet.on("deep_dive", EMPTY_PASS, Failure.WRONG_KEY, EMPTY_PASS)
    quiet.on("reconcile", Failure.REFUSED, {"decisions": []})
    cast.add(FILES)
    assert "key" in FileAnalysis.objects.get(stage="failed").error
    assert results.analysis_of(cast.workspace).stage == "failed"
    assert not cast.workspace.questions.exists()
    jobs.analysis_retry(cast.workspace)
    drain(strict=True)
    assert results.analysis_of(cast.workspace).stage == "done"
    assert len(quiet.calls_of("deep_dive")) == 3


def test_a_handover_held_to_local_calls_no_model(cast, model):
    cast.workspace.local_only = True
    cast.workspace.save()
    cast.add(FILES)
    assert cast.workspace.questions.exists()
    assert model.calls == []


def test_every_prompt_knows_the_date_and_the_leaver_and_a_small_file_takes_one_pass(cast, quiet):
    cast.add(FILES)
    assert len(quiet.calls_of("deep_dive")) == 2
    assert {call.step for call in quiet.calls} == {"deep_dive", "survey", "cross_file", "job_map", "reconcile"}
    assert all("Today is" in call.text and cast.workspace.handover.leaver_name in call.text for call in quiet.calls)


def test_a_lone_note_in_a_long_sheet_reaches_the_model_and_can_be_cited(cast, quiet):
    rows = [[f"R{n}", n, "Ring Ivo first" if n == 700 else None] for n in range(2, 1500)]
    quiet.on("deep_dive", lambda call: {**EMPTY_PASS, "fragile": [said("Ivo.", call.cite("Ring Ivo first"))]})
    cast.add({"big.xlsx": workbook({"Rooms": [["Room", "Beds", "Note"], *rows]})})
    assert "Beds: 1498 from 2 to 1499" in quiet.calls_of("deep_dive")[0].text
    assert results.reports_of(cast.workspace)[0].report.fragile[0].label == "FILE_SAYS"


def test_what_is_not_current_work_is_not_sent_until_the_model_says_that_it_is(cast, quiet):
    files = {**FILES, "archive/old/linen OLD do not use.txt": "Sheets are starched.", "Personal/my CV.txt": "I juggle."}
    cast.add(files)
    assert not any("starched" in call.text for call in quiet.calls_of("deep_dive"))

    in_use = {"role": "current", "reason": "It is in use."}
    quiet.on("survey", lambda call: {"differences": [{"file": name, **in_use} for name in call.items]})
    cast.add({"c.txt": "Towels are folded in three."})
    assert cast.workspace.documents.get(path__contains="OLD").role == "current"
    assert any("starched" in call.text for call in quiet.calls_of("deep_dive"))
    assert not any("juggle" in call.text for call in quiet.calls)


def test_the_model_sets_aside_a_finding_that_is_not_worth_asking(cast, quiet):
    quiet.on("reconcile", lambda call: {"decisions": [decision(call, "2.35", "set_aside", reason="It is a unit.")]})
    cast.add(FILES)
    assert statuses(cast) == {"1.15": Status.OPEN, "2.35": Status.DEPRIORITIZED}


def test_the_model_drafts_the_map_and_a_command_stays_as_it_was_typed(cast, quiet):
    def draft(call):
        def detail(field, text, quote, **more):
            return {
                "field": field,
                "text": text,
                "command": [],
                "inferred": False,
                "evidence": [call.cite(quote)],
            } | more

        command = call.cite("./count") | {"quote": "./count --all ./post http://linen.test/a"}
        details = [
            detail("schedule", "every Friday", "On Fridays"),
            detail("steps", "Count and post.", "On Fridays", command=[command]),
            detail("traps", "The count may be stale.", "On Fridays", inferred=True),
        ]
        row = {"kind": "duty", "title": "Count the linen", "evidence": [call.cite("On Fridays")], "details": details}
        return {"rows": [row, row | {"title": "Fly", "evidence": [], "details": []}]}

    quiet.on("job_map", draft)
    cast.add({"linen.md": "# Notes\n\nOn Fridays, count.\n\n```\n./count --all\n./post http://linen.test/a\n```\n"})
    [row] = cast.workspace.handover.rows.all()
    when, step, trap = row.details.all()
    assert (row.title, when.recurs.words, trap.label) == ("Count the linen", "Every Friday", "ASSUMED")
    assert (step.command, step.label) == ("./count --all\n./post http://linen.test/a", "FILE_SAYS")
