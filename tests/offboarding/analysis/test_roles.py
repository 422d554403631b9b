import pytest

from core.access import visible_passages
from core.errors import Problem
from core.jobs import drain
from offboarding.analysis.roles import role_choose
from qa.models import Status
from tests.fixtures import client_for
from tests.folders import media
from tests.offboarding.findings.auditing import compared

SCRIPT = "def price(cost):\n    return cost * 1.0725\n"
CV = "Personal/My CV.txt"


def asked_about(cast):
    return {question.evidence[0]["file"] for question in cast.workspace.questions.kept().filter(status=Status.OPEN)}


def test_each_file_has_its_role():
    files = {
        "pricing/uplift.py": 'import pandas\npandas.read_csv("costs.csv").to_csv("price list.csv")\n',
        "pricing/price list.csv": "item,price\nMug,4\n",
        "pricing/Stock count 2025.csv": "item,count\nMug,4\n",
        "pricing/Stock count 2026.csv": "item,count\nMug,5\n",
        "pricing/rates OLD do not use.csv": "item,rate\nMug,4\n",
        "Templates/blank expenses form.txt": "Name:\nAmount:\n",
        "site/vendor/jquery.slider.min.js": "var speed = 350;\n",
        CV: "Ten years in purchasing.",
    }
    roles = {path: role.name for path, role in compared(files).roles.items()}
    expected = ["current", "output", "older", "current", "older", "template", "third_party", "personal"]
    assert [roles[path] for path in files] == expected


def test_between_two_versions_the_only_question_is_which_is_live():
    found = compared({"Fees.txt": "The late fee is £20.", "Fees FINAL (2).txt": "The late fee is £25."}).findings
    assert [finding.kind for finding in found] == ["which_is_live"]


def test_files_that_share_only_a_name_are_both_current():
    found = compared({"notes.txt": "The late fee is £20.", "notes (2).txt": "Our fire drill happens in spring."})
    assert ([role.name for role in found.roles.values()], found.findings) == (["current", "current"], [])


def test_only_current_work_raises_questions_and_the_leaver_has_the_last_word(cast):
    [_, old] = cast.add({"prices.py": SCRIPT, "Archive/old/levy.py": SCRIPT.replace("0725", "0319")})
    assert asked_about(cast) == {"prices.py"}
    client_for(cast.leaver, htmx=True).post(cast.url("pipeline:role", old.pk), {"role": "current"})
    drain(strict=True)
    assert asked_about(cast) == {"prices.py", "Archive/old/levy.py"}
    [again] = cast.add({old.path: f"{SCRIPT}\n# Checked.\n"})
    assert (again.version, again.role) == (2, "current")


def test_a_personal_file_stays_from_the_successor_until_somebody_says_otherwise(cast):
    [cv, _] = cast.add({CV: "Ten years in purchasing.", "prices.py": SCRIPT})
    successor = client_for(cast.successor)

    def reached():
        pages = [cast.url(route, cv.pk) for route in ("pipeline:file", "viewer:document", "viewer:download")]
        listed = b"My CV" in successor.get(cast.url("pipeline:files"), {"show": cv.role}).content
        searched = visible_passages(cast.successor).filter(document=cv).exists()
        return {listed, searched, *(successor.get(page).status_code == 200 for page in pages)}

    assert reached() == {False}
    role_choose(member=cast.leaver, document=cv, role="reference")
    assert reached() == {True}


def test_a_role_must_be_one_that_is_listed(cast):
    [document] = cast.add({"prices.py": SCRIPT})
    with pytest.raises(Problem, match="kinds of file"):
        role_choose(member=cast.manager, document=document, role="secret")


def test_pictures_are_grouped_apart_and_are_no_failure(cast):
    cast.add({"prices.py": SCRIPT, "logo.png": media.saved(media.page(size=(64, 64)), "PNG")})
    page = client_for(cast.manager).get(cast.url("pipeline:files")).content.decode()
    assert "Files with no text" in page
    assert "logo.png" not in page


def test_a_number_of_310_digits_stops_nothing(cast):
    huge = "9" * 310
    files = {
        "a.py": f"limit = {huge}\nfee = x * {huge}.5",
        "a.txt": f"The limit is {huge}. The fee is £{huge} or {huge}%.",
    }
    documents = cast.add(files | {"a.csv": f"name,limit\nfee,{huge}\nlimit,4\n", "prices.py": SCRIPT})
    assert [document.analysis.stage for document in documents] == ["done"] * 4
    assert "prices.py" in asked_about(cast)
