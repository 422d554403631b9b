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
    statements = [s for each in results.reports_of(cast.workspace) for s in each.report.statements()]
    assert statements
    assert all(s.label == "ASSUMED" and not s.evidence for s in statements)
    assert 12 <= cast.workspace.questions.filter(status=Status.OPEN).count() <= 15
    assert results.analysis_of(cast.workspace).engine == "anthropic"
    assert not any("Lantern" in call.text for call in model.calls)


def test_each_pass_builds_on_the_last_and_labels_follow_the_quotes(cast, quiet):
    def first(call):
        real = call.cite("beds * 1.15")
        made_up = {**real, "quote": "beds * 9"}
        workings = [said("Wrong.", real), said("Guess.", real, inferred=True), said("Half true.", real, made_up)]
        return {**EMPTY_PASS, "purpose": [said("It orders linen.", real)], "workings": workings}

    def second(call):
        return {**EMPTY_PASS, "withdrawn": [name for name, text in call.items.items() if text == "Wrong."] + ["s99"]}

    quiet.on("deep_dive", first, second)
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
    assert "every distinct formula" in book.deep_dives.last().note


def test_a_failing_call_shows_its_cause_and_a_retry_pays_only_for_what_is_left(cast, quiet):
    quiet.on("deep_dive", EMPTY_PASS, Failure.WRONG_KEY, EMPTY_PASS)
    quiet.on("reconcile", Failure.REFUSED, {"decisions": []})
    cast.add({"b.txt": FILES["b.txt"], "a.py": FILES["a.py"]})
    assert "key" in FileAnalysis.objects.get(stage="failed").error
    assert results.analysis_of(cast.workspace).stage == "failed"
    assert not cast.workspace.questions.exists()
    jobs.analysis_retry(cast.workspace)
    drain(strict=True)
    assert results.analysis_of(cast.workspace).stage == "done"
    assert len(quiet.calls_of("deep_dive")) == 5


def test_a_handover_held_to_local_calls_no_model(cast, model):
    cast.workspace.local_only = True
    cast.workspace.save()
    cast.add(FILES)
    assert cast.workspace.questions.exists()
    assert model.calls == []
