import csv
import io
import zipfile

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from core.evidence.sight import Sight
from core.readers import read
from qa.ledger.editing import question_ask, question_delete, question_edit, question_merge_by_hand
from qa.models import Question, Status
from qa.sheets.columns import guard, unguard
from qa.sheets.planning import plan
from qa.sheets.reading import sheet_rows
from qa.sheets.writing import questions_export
from qa.table.listing import Row
from tests.fixtures import client_for
from tests.qa.table.steps import found, fresh, inbox

TRICKY = st.lists(st.sampled_from([*"=+-@';,\"\n\t \\é0", "SUM(A1)", "word", "1.50", "_x000D_", "\x07"])).map("".join)


def exported(cast, extension="csv"):
    return client_for(cast.manager).get(cast.url("qa:export", extension)).getvalue()


def exported_rows(cast):
    return list(csv.DictReader(io.StringIO(exported(cast).decode("utf-8-sig"))))


def as_csv(rows, *, columns=None, delimiter=",", above="", encoding="utf-8"):
    text = io.StringIO()
    writer = csv.DictWriter(text, columns or list(rows[0]), delimiter=delimiter, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return (above + text.getvalue()).encode(encoding)


def preview(cast, data, name="answers.csv"):
    upload = {"file": SimpleUploadedFile(name, data)}
    return client_for(cast.manager).post(cast.url("qa:import"), upload, follow=True)


def confirm(cast, shown, **form):
    url = cast.url("qa:import-apply", shown.context["sheet"].pk)
    return client_for(cast.manager).post(url, form, follow=True)


def test_a_workbook_filled_in_by_an_outsider_is_previewed_and_then_applied(cast):
    asked = question_ask(member=cast.successor, text="Who signs?")
    found(cast, "Why late?")
    book = openpyxl.load_workbook(io.BytesIO(exported(cast, "xlsx")))
    book.active["B2"], book.active["C2"] = "Priya does.", "Pat Jones"
    book.active.append(["What about the audit?", None, None, None, None, "p0", "lee@example.com"])
    book.save(data := io.BytesIO())

    shown = preview(cast, data.getvalue(), "back.xlsx")
    assert (len(shown.context["changes"]), len(shown.context["additions"]), shown.context["unchanged"]) == (1, 1, 1)
    assert (fresh(asked).answer, Question.objects.count()) == ("", 2)

    assert "1 question changed, and 1 added." in confirm(cast, shown).text
    passage, added = fresh(asked).answer_passage, Question.objects.latest("pk")
    assert (passage.text, passage.author) == ("Priya does.", "Pat Jones")
    assert passage.locator.endswith("passed on by Maya Okafor")
    assert (added.priority, added.assignee) == ("P0", cast.leaver.user)
    assert inbox(cast.successor) == ["Pat Jones answered “Who signs?”"]
    assert "Nothing would change" in preview(cast, data.getvalue(), "back.xlsx").text


@pytest.mark.parametrize(
    "saved_as",
    [
        {"delimiter": ";", "encoding": "cp1252"},
        {"delimiter": "\t", "encoding": "utf-16"},
        {"above": "Questions for Pat, please answer by Friday\r\n\r\n"},
        {"columns": ["Reference (do not change)", "Status", "My notes", "Answer", "Question"]},
        {"columns": ["Answer", "Reference (do not change)"]},
        {"columns": ["Question", "Answer"]},
        {"columns": ["Question", "Answer"], "delimiter": ";", "above": "For Pat\r\n"},
    ],
)
def test_other_layouts_give_the_same_answer(cast, saved_as):
    question = found(cast, "Who signs, and when?")
    [row] = exported_rows(cast)
    answer = 'Zoë; she says "never late",\nmostly.'

    confirm(cast, preview(cast, as_csv([row | {"Answer": answer}], **saved_as)), author="Pat Jones")

    assert (fresh(question).answer, fresh(question).answer_passage.author) == (answer, "Pat Jones")
    assert Question.objects.count() == 1


def test_what_autocorrect_does_to_a_row_is_not_taken_for_a_change(cast):
    found(cast, 'Who signs the "final" copy - and when?')
    retyped = {"Question": "Who signs the “final” copy – and when?", "Status": "open.", "Priority": "Ｐ１"}

    assert preview(cast, as_csv([exported_rows(cast)[0] | retyped])).context["unchanged"] == 1


@pytest.mark.parametrize("overrule", [False, True])
def test_a_conflict_keeps_the_tables_version_unless_it_is_ticked(cast, overrule):
    question = found(cast, "Who signs?")
    [row] = exported_rows(cast)
    question_edit(member=cast.reviewer, question=question, changes={"answer": "Tom.", "text": "Who signs it?"})

    shown = preview(cast, as_csv([row | {"Answer": "Priya.", "Priority": "P0"}]))
    [step] = shown.context["conflicts"]
    confirm(cast, shown, overrule=[f"{step.number}:{step.row.stamp}"] * overrule)

    question = fresh(question)
    assert (question.answer, question.text, question.priority) == (
        "Priya." if overrule else "Tom.",
        "Who signs it?",
        "P0",
    )


def test_an_answer_given_after_the_preview_is_not_overwritten(cast):
    question = found(cast, "Who signs?")
    shown = preview(cast, as_csv([exported_rows(cast)[0] | {"Answer": "Priya."}]))
    question_edit(member=cast.reviewer, question=question, changes={"answer": "Tom."})

    assert "version was kept" in confirm(cast, shown).text
    assert fresh(question).answer == "Tom."


def test_a_blank_erases_nothing_and_a_rewritten_answer_is_not_put_in_the_old_authors_mouth(cast):
    kept, rewritten = found(cast, "One?"), found(cast, "Two?")
    for question in (kept, rewritten):
        question_edit(member=cast.reviewer, question=question, changes={"answer": "Tom."})
    rows = exported_rows(cast)

    confirm(cast, preview(cast, as_csv([rows[0] | {"Answer": ""}, rows[1] | {"Answer": "Priya."}])), author="Pat")

    assert (fresh(kept).answer, fresh(rewritten).answer_passage.author) == ("Tom.", "Pat")


def test_rows_that_cannot_be_used_say_why_and_an_answer_follows_a_merge(cast):
    deleted, merged, survivor, odd = (found(cast, f"{name}?") for name in ("Deleted", "Merged", "Survivor", "Odd"))
    rows = exported_rows(cast)
    question_delete(member=cast.manager, question=deleted)
    question_merge_by_hand(member=cast.manager, question=merged, into=survivor)
    foreign = rows[2] | {"Reference (do not change)": "other" + rows[2]["Reference (do not change)"]}
    rows = [row | {"Answer": "Yes."} for row in (rows[0], rows[1], foreign, rows[3] | {"Priority": "high"})]

    shown = preview(cast, as_csv([*rows, rows[3] | {"Answer": "No."}]))
    confirm(cast, shown)

    assert all(why in shown.text for why in ("since been deleted", "another workspace", "“high”", "Row 5 already"))
    assert (fresh(survivor).answer, fresh(odd).answer, fresh(merged).status) == ("Yes.", "Yes.", Status.MERGED)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"", "The file is empty."),
        ("a.csv", b"Name,Total\nTom,3\n", "no row of headings"),
        ("a.csv", b"Question,Answer,Answer\nWhy?,So,Thus\n", "two columns headed"),
        ("a.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("a.md", b"# Notes\n\nPriya signs.", "not a spreadsheet"),
    ],
)
def test_a_file_that_is_not_the_table_is_refused_with_the_cause(cast, name, data, cause):
    response = preview(cast, data, name)
    assert (response.status_code, cause in response.text) == (422, True)


def test_text_that_looks_like_a_workbooks_own_escape_is_escaped(cast):
    found(cast, "What is _x000D_ for?")
    with zipfile.ZipFile(io.BytesIO(exported(cast, "xlsx"))) as parts:
        assert any(b"What is _x005F_x000D_ for?" in parts.read(name) for name in parts.namelist())


@given(TRICKY)
def test_the_guard_comes_off_exactly_and_no_delimiter_uncovers_a_formula(text):
    assert unguard(guard(text)) == text
    pieces = guard(text).replace("\t", ";").replace("\n", ";").split(";")
    assert not any(piece.lstrip(' "').startswith(tuple("=+-@")) for piece in pieces)


@given(TRICKY, TRICKY, st.sampled_from(["csv", "xlsx"]))
def test_an_untouched_export_holds_no_formula_and_changes_nothing(cast, text, answer, extension):
    with transaction.atomic():
        question = question_ask(member=cast.manager, text=f"{text}why?", context=answer)
        question_edit(member=cast.manager, question=question, changes={"answer": answer})
        data = questions_export([Row(question, Sight(cast.manager))], extension).getvalue()

        reading = read(f"questions.{extension}", data)
        [step] = plan(cast.manager, sheet_rows(reading))

        assert not any(cell.formula for cell in reading.sheets[0].cells.values())
        assert (step.row.question, step.differences, step.notes) == (question, [], [])
        transaction.set_rollback(True)
