import pytest

from offboarding.findings.across import compare_files
from tests.folders.makers import word, workbook
from tests.offboarding.findings.auditing import audited, compared

DEPOSIT = "The booking deposit is 2.5% of the price."


def found(kind, files):
    return [finding for finding in compared(files).findings if finding.kind == kind]


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("b.txt", "Remember that we take a booking deposit of 4%."),
        ("b.py", "DEPOSIT_RATE = 0.04"),
        ("b.py", "SHARE = 0.04\nbooking_deposit = price * SHARE"),
        ("b.xlsx", workbook({"Inputs": [["Input", "Value"], ["Booking deposit", 0.04], ["Rooms", 9]]})),
    ],
    ids=["prose", "variable", "use", "cell"],
)
def test_one_quantity_with_two_values_is_a_conflict_with_a_side_in_each_file(name, other):
    [conflict] = found("conflict", {"a.txt": DEPOSIT, name: other})
    assert [quote.file for quote in conflict.evidence[:2]] == ["a.txt", name]
    assert "2.5%" in conflict.question
    assert "4%" in conflict.question


@pytest.mark.parametrize(
    "files",
    [
        {"a.txt": DEPOSIT, "b.py": "DEPOSIT_RATE = 0.025"},
        {"a.txt": DEPOSIT, "b.py": "BOOKING_DEPOSIT_FACTOR = 1.025"},
        {"a.txt": DEPOSIT, "b.txt": "The cleaning fee is 4% of the price."},
        {"a.txt": DEPOSIT, "b.txt": "The booking deposit rises from 2.5% to 4%."},
        {"terms 2024.txt": DEPOSIT, "terms 2025.txt": DEPOSIT.replace("2.5", "4")},
        {"terms v1.txt": DEPOSIT, "terms v2.txt": DEPOSIT.replace("2.5", "4")},
        {"old/terms.txt": DEPOSIT, "terms.txt": DEPOSIT.replace("2.5", "4")},
        {"a.txt": "The room rate in Leeds is £80.", "b.txt": "The room rate in Bath is £95."},
        {"a.txt": "An adult day ticket costs £12.", "b.txt": "A child day ticket costs £7."},
        {"a.txt": "The booking fee is 9% of the price, plus tax.", "b.py": "TAX = 0.2"},
        {"a.txt": "The minimum group size is 8.", "b.txt": "The maximum group size is 20."},
        {"a.txt": "The notice period is two weeks.", "b.txt": "The notice period is 14 days."},
    ],
)
def test_other_spellings_subjects_years_places_and_versions_are_no_conflict(files):
    assert found("conflict", files) == []


def test_an_absent_file_is_one_finding_however_many_name_it():
    files = {
        "a.py": 'pd.read_excel("tiers_2026.xlsx")',
        "b.txt": "Check tiers_2026.xlsx and see the Escalation Matrix.",
    }
    absent = {finding.value: len(finding.evidence) for finding in found("absent_file", files)}
    assert absent == {"tiers_2026.xlsx": 2, "Escalation Matrix": 1}


def test_files_that_are_present_under_a_like_name_or_made_by_a_script_are_not_absent():
    files = {
        "a.py": 'pd.read_csv(f"visits_{month}.csv").to_csv("totals.csv")',
        "notes.txt": "Open totals.csv and Room list.txt, and see the Room Checklist.",
        "visits_2026-03.csv": "room,visits\nA,1\n",
        "Room list.txt": "Blue room",
    }
    assert found("absent_file", files) == []


def test_an_absent_file_is_explained_where_another_says_how_to_get_it():
    comparison = compared(
        {"a.py": 'open("visits.csv")', "b.txt": "Export the day's visits from the diary as visits.csv."}
    )
    [absent] = comparison.findings
    assert comparison.explained[absent.fingerprint].file == "b.txt"


def test_flows_come_from_paths_from_prose_and_from_shared_columns():
    files = {
        "pull.sql": "select room, guest, nights from stays",
        "bill.py": 'x = row["room"], row["guest"], row["nights"]\nsave("bills.csv")',
        "how.txt": "Paste bills.csv into ledger.xlsx.",
    }
    assert {(flow.source, flow.target, flow.inferred, *flow.missing) for flow in compared(files).flows} == {
        ("stays", "pull.sql", False),
        ("pull.sql", "bill.py", True),
        ("bill.py", "bills.csv", False),
        ("bills.csv", "ledger.xlsx", False, "ledger.xlsx"),
    }


@pytest.mark.parametrize(
    ("source", "words", "is_explained"),
    [
        ("linen = beds * 1.15", "We order 15% more linen because some is always in the wash.", True),
        ("linen = beds * 1.15", "Linen is ordered at 1.15 sets a bed.", True),
        ("linen = beds * 1.15", "Multiply the linen by 1.15.", False),
        ("linen = beds * 1.15", "Linen gets 1.15 because of something, I forget what.", False),
        ("MAX_GUESTS = 30", "Invoices fall due in 30 days because the bank is slow.", False),
        ('if room != "R-13":\n    bill()', "R-13 is the caretaker's flat.", True),
        ('if room != "R-13":\n    bill()', "Repaint R-13 and the stairs.", False),
    ],
)
def test_a_finding_is_explained_only_by_words_that_account_for_it(source, words, is_explained):
    script = audited("a.py", source)
    explained = compare_files([script, audited("b.docx", word(words))]).explained
    assert (script.findings[0].fingerprint in explained) == is_explained


def test_a_step_is_explained_by_a_section_that_describes_it():
    notes = audited("a.txt", "Then do the usual till reset.")
    guide = audited("b.docx", word("# Till reset", "Turn the key fully. Press total twice."))
    assert compare_files([notes, guide]).explained[notes.findings[0].fingerprint].quote == "Turn the key fully."


@pytest.mark.parametrize(("source", "is_explained"), [("the diary: Visits > Download", True), ("Noor", False)])
def test_a_menu_path_says_how_to_get_a_file_and_a_name_does_not(source, is_explained):
    comparison = compared({"a.py": 'open("visits.csv")', "b.txt": f"Get visits.csv from {source}."})
    assert bool(comparison.explained) == is_explained


def test_a_bucket_is_asked_about_once_however_many_scripts_use_it():
    scripts = {f"{name}.py": f'save("s3://town-rates/{name}")' for name in ("load", "clean")}
    [finding] = [each for each in compared(scripts).findings if each.kind == "account"]
    assert finding.question.startswith("2 files need the bucket s3://town-rates. Who owns it")


def test_a_sections_number_and_another_scripts_variable_are_no_conflict():
    files = {
        "a.txt": "3.5 Label and barcode the boxes.",
        "b.txt": "7.2 Label and barcode the boxes.",
        "wage.py": "city_share = 0.015",
        "sales.py": "city_share = 0.02",
    }
    assert not [each for each in compared(files).findings if each.kind == "conflict"]
