import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.readers.types import Code, Reading
from offboarding.findings.audit import audit_file
from tests.offboarding.findings.auditing import audited, findings_in


@pytest.mark.parametrize(
    ("name", "source", "kind", "value"),
    [
        ("a.py", "price = cost * 1.13", "code_constant", "1.13"),
        ("a.py", "LATE_FEE = 37.5  # late fee", "code_constant", "37.5"),
        ("a.py", "RATE = 0.7  # from the old model, no idea why", "code_constant", "0.7"),
        ("a.sql", "select * from loans where balance > 7400", "code_constant", "7400"),
        ("a.R", "cutoff <- 62", "code_constant", "62"),
        ("a.js", "const bonus = 0.35;", "code_constant", "0.35"),
        ("a.yaml", "reorder_level: 45\n", "code_constant", "45"),
        ("a.py", 'q = """\nselect id from pupils\nwhere roll <> 5521\n"""', "special_case", "5521"),
        ("a.py", 'SKIP = [\n    "Harbour Inn",\n    "Mill House",\n]', "special_case", "Harbour Inn, Mill House"),
        ("a.py", 'if row["member"] == "M-204":\n    fee = 0', "special_case", "M-204"),
        ("a.py", 'FILE = "/home/ines/work/data"', "personal_path", "/home/ines/work/data"),
        ("a.R", 'out <- "C:/Users/ines/Team Files/Out"', "personal_path", "C:/Users/ines/Team Files/Out"),
        ("a.py", 'start = "2031-04-01"\nend = "2032-03-31"', "fixed_date", "2031-04-01"),
        ("a.py", 'HOST = "10.4.0.17"', "private_host", "10.4.0.17"),
        ("a.sh", "# 15 6 * * 1\necho done", "schedule", "15 6 * * 1"),
        ("a.py", "try:\n    send()\nexcept Exception:\n    pass", "swallowed_error", ""),
        ("a.bas", "Sub Go()\nOn Error Resume Next\nEnd Sub", "swallowed_error", ""),
        ("a.sql", "-- temporary: leaves the annexe out\nselect 1", "workaround", "temporary: leaves the annexe out"),
        ("a.py", "# TODO handle refunds\nrun()", "unfinished_work", "TODO handle refunds"),
    ],
)
def test_finds_what_only_the_author_can_explain(name, source, kind, value):
    [finding] = findings_in(name, source, kind)
    assert finding.value == value
    assert all(name in wording for wording in (finding.summary, finding.question, *finding.other_wordings))


@pytest.mark.parametrize(
    "source",
    [
        "hours = minutes / 60",
        "GRAMS_PER_KG = 1000",
        "total = round(rows[3], 4)",
        "TIMEOUT = 45",
        "LEVY = 0.175  # set by the council's 2024 order",
        "# Fees from the signed contract\nDAY_FEE = 85\nNIGHT_FEE = 115",
        'print("multiply by 1.13")  # not * 1.14',
        'if row["status"] != "Cancelled":\n    keep(row)',
        "if reply.status_code != 200:\n    stop()",
        'if __name__ == "__main__":\n    main()',
        'if account == "T-900":  # skipped because it is the test account\n    stop()',
        "try:\n    send()\nexcept OSError as error:\n    log(error)\n    raise",
    ],
)
def test_leaves_alone_what_needs_no_asking(source):
    assert findings_in("a.py", source) == []


def test_a_comment_about_one_setting_does_not_excuse_the_next():
    source = "# The levy is set by the council\nLEVY = 0.175\nSHRINKAGE = 0.031"
    assert [finding.value for finding in findings_in("a.py", source)] == ["0.031"]


def test_a_repeated_constant_is_one_finding_that_survives_moving():
    [finding] = findings_in("a.py", "north = a * 1.13\nsouth = b * 1.13")
    [moved] = findings_in("a.py", "import os\n\nsouth = b * 1.13")
    assert [quote.locator for quote in finding.evidence] == ["line 1", "line 2"]
    assert finding.fingerprint == moved.fingerprint


def test_says_what_a_script_reads_and_writes():
    source = """
        OUT = "Weekly summary.xlsx"
        frame = pd.read_csv("in/visits.csv")
        rows = db.execute("select * from clinic.rooms join clinic.staff on 1")
        frame.to_excel(OUT)
        body = reply.json()
    """
    assert {(mention.role, mention.name) for mention in audited("a.py", source).mentions} == {
        ("reads", "visits.csv"),
        ("reads", "clinic.rooms"),
        ("reads", "clinic.staff"),
        ("writes", "Weekly summary.xlsx"),
    }


def test_a_secret_becomes_a_question_about_access_that_does_not_repeat_it():
    [finding] = findings_in("a.py", 'DB_PASSWORD = "gl4cier-Otter-19"')
    assert (finding.kind, finding.need) == ("secret", "access")
    assert "Otter" not in finding.model_dump_json()


PIECES = [
    '"',
    "'",
    '"""',
    "#",
    "--",
    "/*",
    "*/",
    "\n",
    " ",
    "x",
    " = ",
    " * ",
    "1.5",
    "07",
    "1_",
    " in (",
    "\\",
    "a.csv",
]


@given(st.sampled_from(["python", "sql", "vba", "c", "yaml"]), st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_source_can_be_audited_and_is_quoted_exactly(language, source):
    audit = audit_file(Reading(name="a", kind="code", code=[Code(language=language, text=source)]))
    assert all(quote.quote in source for finding in audit.findings for quote in finding.evidence)


def test_the_one_setting_that_differs_and_a_fixed_date_are_asked_about():
    methods = "".join(f"  {name}: average\n" for name in ("north", "south", "east", "west"))
    found = findings_in("plan.yml", f"cut_off: 2021-03-31\nmethods:\n{methods}  coast: trend\n")
    assert {each.kind: each.value for each in found} == {"fixed_date": "2021-03-31", "odd_setting": "trend"}


@pytest.mark.parametrize(
    "source",
    [
        "change_pc <- 100 * (now - before) / before",
        'if (format(day, "%d %B") %in% c("31 March", "30 June")) close_quarter()',
        "ggplot(sales) +\n  geom_text(\n    hjust = 0.35,\n    label = total\n  )",
    ],
)
def test_a_variable_a_format_and_the_look_of_a_chart_are_not_asked_about(source):
    assert audited("a.R", source).findings == []


@pytest.mark.parametrize(
    ("name", "source", "is_run"),
    [
        ("report.R", 'sales <- read_csv("sales.csv")', True),
        ("dates.R", "#' @title Due dates\ndue <- function(day) {\n  next_friday(day)\n}", False),
        ("tests/check-dates.R", "check(due(today))", False),
    ],
)
def test_a_library_or_a_test_is_not_a_script_that_somebody_runs(name, source, is_run):
    assert audited(name, source).is_run == is_run


def test_the_prose_of_r_markdown_is_not_code():
    source = (
        "---\ntitle: Fees\n---\nWe select rows from the ledger.\n\n```{r}\nfee <- cost * 1.13\n```\nUp from 4 * 1.7."
    )

    audit = audited("fees.Rmd", source)

    assert ([finding.value for finding in audit.findings], audit.mentions) == (["1.13"], [])


def test_a_drive_with_two_slashes_is_no_web_address():
    audit = audited("bands.R", 'write.csv(bands, "C://Data/bands.csv")\nread.csv("https://example.com/rates.csv")\n')

    assert [(mention.name, mention.role) for mention in audit.mentions] == [("bands.csv", "writes")]
