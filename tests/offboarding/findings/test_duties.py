import pytest

from core.readers import read
from offboarding.findings.across import compare_files
from offboarding.findings.audit import audit_file


def conflicts(one, other):
    audits = [audit_file(read(name, text.encode())) for name, text in (("a.txt", one), ("b.txt", other))]
    return [finding for finding in compare_files(audits).findings if finding.kind == "conflict"]


def test_one_duty_with_two_owners_is_asked_about():
    [finding] = conflicts("The fire alarm test is run by Ana Roy.", "Ben Ito does the fire alarm test on Mondays.")
    assert finding.question.endswith("Whose job is it: Ana Roy or Ben Ito?")
    assert finding.subject == "Ana Roy or Ben Ito, in a.txt"


def test_one_duty_with_two_dates_is_asked_about():
    [finding] = conflicts("The water safety return is due on 3 May.", "Our water safety return is due by 31 May.")
    assert finding.value == "3 May or 31 May"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The fire alarm test is run by Ana Roy.", "Ana does the fire alarm test."),
        ("The fire alarm test is run by the Site Manager.", "Ana Roy does the fire alarm test."),
        ("The Leeds fire alarm test is run by Ana Roy.", "The York fire alarm test is run by Ben Ito."),
        ("The fire alarm test was run by Ana Roy.", "Ben Ito does the fire alarm test."),
        ("The water safety return is due on 3 May 2026.", "The water safety return is due on 3 May 2027."),
    ],
)
def test_the_same_person_or_another_place_or_year_is_no_conflict(one, other):
    assert conflicts(one, other) == []


def test_a_conflict_is_named_by_its_figures_and_not_by_a_cut_sentence():
    [finding] = conflicts(
        "We took 1,840 out-of-hours calls last winter.", "It took 1,265 out-of-hours calls last winter."
    )
    assert finding.subject == "1,840 or 1,265, in a.txt"
