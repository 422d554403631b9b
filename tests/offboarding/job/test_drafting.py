import pytest

from offboarding.job.cards import JobMap
from offboarding.job.export import map_as_data
from tests.offboarding.job.folder import FILES


@pytest.fixture(params=["words", pytest.param("meaning", marks=pytest.mark.encoders)])
def drafted(cast):
    def draft(files):
        cast.add(files)
        return {key: {row["title"]: row for row in rows} for key, rows in map_as_data(cast.workspace.handover).items()}

    return draft


def test_a_folder_drafts_each_kind_of_row(drafted):
    job = drafted(FILES)
    payroll = job["duties"]["Running the payroll"]
    assert (payroll["schedule"], payroll["evidence"][0]["locator"]) == ("The 25th of each month", "line 7")
    assert payroll["details"]["steps"][-1].endswith("\npython pay.py --month current")
    assert job["duties"]["Back up the order book"]["schedule"] == "Every Monday and Thursday"
    assert "Introduction" not in job["duties"]
    assert job["people"]["Udo Lang"]["details"]["reach"] == ["udo@example.com"]
    assert "Lee Varga" not in job["people"]
    assert "s3://seed-backups" in job["access"]
    assert list(job["open_items"]) == ["Chase the landlord about the new lease"]


def test_a_role_description_a_timetable_and_a_makefile_give_duties(drafted):
    job = drafted(
        {
            "role.md": "# Responsibilities\n\n- Prepare the annual accounts\n- Maintain the membership list\n",
            "timetable.csv": "Task,When\nBank reconciliation,Every Friday\n",
            "Makefile": "# Publish the monthly report\nreport:\n\tpython report.py\n",
        }
    )["duties"]
    assert {"Prepare the annual accounts", "Maintain the membership list"} <= set(job)
    assert job["Bank reconciliation"]["schedule"] == "Every Friday"
    assert job["Publish the monthly report"]["details"]["steps"] == ["make report"]


def test_what_a_script_reads_and_writes_feeds_its_duty(drafted):
    script = '"""Prepare the weekly sales report."""\nimport pandas\n'
    script += 'sales = pandas.read_csv("sales.csv")\nsales.to_excel("weekly.xlsx")\n'
    details = drafted({"weekly.py": script})["duties"]["Prepare the weekly sales report"]["details"]
    assert (details["inputs"], details["outputs"]) == (["sales.csv"], ["weekly.xlsx"])


def test_a_list_of_labelled_values_is_not_a_procedure(drafted):
    form = "1. Function: export_orders()\n2. Purpose: Export the orders.\n3. Inputs:\n4. Dataset: orders_raw\n"
    duties = drafted({"notes.md": f"# Prepare the annual accounts\n\n{form}"})["duties"]
    assert "steps" not in duties["Prepare the annual accounts"]["details"]


def test_indented_items_belong_to_the_step_above_them(drafted):
    steps = (
        "1. Open the order form.\n2. Fill in the delivery details:\n   - Weight: 6 kg\n   - Date: today\n3. Send it."
    )

    [duty] = drafted({"post.md": f"# Book the weekly courier\n\n{steps}\n"})["duties"].values()

    assert duty["details"]["steps"][1:] == ["Fill in the delivery details:\n– Weight: 6 kg\n– Date: today", "Send it."]


def test_a_command_that_closes_a_step_is_kept_as_a_command(drafted):
    steps = "1. Open `orders.csv` and check it.\n2. Run the export: `orders export --week last`.\n3. Send it."

    [duty] = drafted({"post.md": f"# Send the weekly orders\n\n{steps}\n"})["duties"].values()

    assert duty["details"]["steps"][:2] == [
        "Open orders.csv and check it.",
        "Run the export:\norders export --week last",
    ]


def test_a_file_with_namesakes_is_the_one_beside_the_procedure_or_none(drafted):
    steps = "# Send the weekly orders\n\n1. Open prices.csv.\n2. Read terms.csv.\n3. Send the orders.\n"
    others = {
        f"{folder}.csv": f"Item,Price\n{folder},2\n"
        for folder in ("buy/prices", "sell/prices", "law/terms", "sell/terms")
    }

    duty = drafted({"buy/orders.md": steps} | others)["duties"]["Send the weekly orders"]

    assert duty["details"]["files"] == ["buy/prices.csv"]


def test_lists_under_several_headings_are_guessed_steps_and_leave_a_hole(cast):
    parts = {"Environment": "Install the tools", "Packaging": "Build the program", "Outputs": "Open the report"}
    lists = "".join(f"## {name}\n\n+ {step}.\n+ Check the log.\n\n" for name, step in parts.items())
    cast.add({"README.md": f"# Prepare the monthly budget report\n\n{lists}"})

    [duty] = JobMap(cast.workspace.handover).duties

    assert {(step.label, step.text[0]) for step in duty.details["steps"]} <= {("ASSUMED", first) for first in "IBOC"}
    assert "steps" in [hole.name for hole in duty.holes]
