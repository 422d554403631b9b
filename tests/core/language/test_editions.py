import pytest

from core.language.editions import Edition, replaced_files


def replaced(*paths, said=()):
    return replaced_files(map(Edition.of, paths), said)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Fees v2.docx", "Fees v10.pdf"),
        ("Fees v1.9.docx", "Fees v1.10.docx"),
        ("Rules rev C.docx", "Rules rev D.docx"),
        ("Hire policy 2024 OLD.docx", "Hire policy Sept 2026.docx"),
        ("admin/old/Handbook 2024.docx", "admin/Handbook.docx"),
        ("Plan draft.docx", "Plan.docx"),
    ],
)
def test_an_earlier_edition_is_replaced(old, new):
    assert replaced(old, new) == replaced(new, old) == {old: new}


@pytest.mark.parametrize(
    "paths",
    [
        ("Sales 2025.xlsx", "Sales 2026.xlsx"),
        ("Budget 2027 draft.xlsx", "Budget 2026.xlsx"),
        ("reorder.py", "reorder v2.xlsx"),
        ("Fees v2.docx", "Fees v2.0.pdf"),
        ("north/Rota v1.docx", "south/Rota v2.docx"),
    ],
)
def test_another_year_sort_or_place_is_no_edition(paths):
    assert replaced(*paths) == {}


def test_a_notice_replaces_only_what_it_names():
    old, new = "Rate memo July 2025.docx", "Rate memo July 2026.docx"
    assert replaced(old, new, said=[(new, "This memo replaces the July 2025 one.")]) == {old: new}
    assert replaced(old, new, said=[(new, "This pump replaces the one in the yard.")]) == {}
