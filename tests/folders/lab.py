"""A laboratory manager who writes terse notes, chatty mail and quick scripts."""

from tests.folders.makers import asks, decoy, gap, mail, notebook, pdf, text, word, workbook

GROUPS = ["Abara", "Brandt", "Castellanos", "Dhillon", "Eze", "Fontaine", "Guo", "Haddad", "Ivanova", "Jessop"]


def recharge():
    rows = [["Group", "Hours", "Hourly rate", "Charge", "Charge with VAT"]]
    for n, group in enumerate(GROUPS, 2):
        hours = 7 * n % 31 + 6
        charge = 215 if group == "Fontaine" else (f"=B{n}*C{n}*1.17", round(hours * 38 * 1.17, 2))
        total = 258 if group == "Fontaine" else round(hours * 38 * 1.17 * 1.2, 2)
        rows.append([group, hours, ("=Inputs!$B$2", 38), charge, (f"=D{n}*(1+Inputs!$B$3)", total)])
    rows.append(["Total", None, None, None, ("=SUM(E2:E11)", round(sum(row[4][1] for row in rows[1:]), 2))])
    inputs = [
        ["Input", "Value", "Source"],
        ["Confocal hourly rate", 38, "Faculty price list, approved June 2025"],
        ["VAT", 0.2, "HMRC standard rate"],
    ]
    return workbook({"Recharge": rows, "Inputs": inputs})


NOTES = """
    lab bits - for whoever

    mon: LN2 top up, check dewar log. CO2 cylinders swap when under 15 bar
    tues: autoclave spore test, strips in drawer 4
    fri: run plate_qc.py on the week's exports, then do the usual drift fix before sending to PIs

    -80 no.3 door seal dodgy. if it alarms at night ring Wendeline, nobody else can silence the panel

    waste pickup alternate thursdays, yellow bags by the loading bay by 8am
    pipettes go off for calibration every March, Accura Labs collect
    never run the big centrifuge and the freeze dryer together!!
    bookings come out of the calendar as bookings_export.csv
"""
PLATE_QC = '''
    """Weekly quality check of plate reader exports."""
    import pandas as pd

    SOURCE = "C:/Users/tmarchetti/Desktop/reader/plate_reads.csv"
    UL_PER_ML = 1000
    MAX_CV = 0.15  # acceptance limit from the kit insert, section 9
    BLANK_OFFSET = 0.043


    def load():
        reads = pd.read_csv(SOURCE)
        layout = pd.read_excel("well_layout_master.xlsx")
        return reads.merge(layout, on="well")


    def check(reads):
        reads = reads[~reads["lot"].isin(["KX-2291", "KX-2307"])]
        reads["od"] = reads["od"] - BLANK_OFFSET
        reads["volume_ml"] = reads["volume_ul"] / UL_PER_ML
        spread = reads.groupby("sample")["od"].agg(["mean", "std"])
        spread["ok"] = spread["std"] / spread["mean"] <= MAX_CV
        return spread.round(3)


    if __name__ == "__main__":
        check(load()).to_csv("qc_summary.csv")
'''
BACKUP = """
    #!/bin/bash
    # crontab: 40 2 * * 0
    export NAS_PASSWORD="tr0ut-Lantern-88"
    rsync -a /data/confocal/ labnas:/archive/confocal/ 2>/dev/null || true
    find /data/confocal -mtime +90 -delete
"""
SOP = (
    "# Freezer storage procedure",
    "This procedure covers the three ultra-low freezers in room 2.14. It applies to all staff and students.",
    "# Monitoring",
    "Freezer temperatures are logged every 10 minutes. The freezer alarm delay is set to 20 minutes.",
    "Images on the confocal workstation are deleted after 90 days, because the disk holds only one term's work.",
    "# Sample retention",
    "Serum samples are kept for 5 years, as the ethics approval requires. Boxes are labelled with the study code.",
    "# Recovery after a power cut",
    "# Contacts",
    [["Role", "Name", "Extension"], ["Safety officer", "Ruaridh Bell", "4417"], ["Stores", "Mina Okafor", "4102"]],
)
SERVICE = (
    "# Service agreement: confocal microscope",
    "Optiserve Ltd provides two preventive visits a year. An engineer attends within 3 working days of a call.",
    "The annual fee is £8,400, invoiced in advance. Laser replacement is covered until 30 September 2027, "
    "after which it is charged at list price.",
)
GAS = """
    Hi Tomas,

    Lovely to see you at the trade fair, hope the knee is better! Just so you've got it somewhere, we shook on
    free dewar hire for as long as you keep ordering from us, no need to bother purchasing with that.

    Deliveries stay on Mondays. Have a great weekend,
    Bex
"""
ALARM = """
    Tomas, quick one. Estates came round and checked the panel, all fine. They noted the freezer alarm
    delay is 45 minutes. Cake in the kitchen by the way.

    Ruaridh
"""


def files():
    tomas = "Tomas Marchetti <tomas@lab.example>"
    return {
        "notes.txt": text(NOTES),
        "scripts/plate_qc.py": text(PLATE_QC),
        "scripts/backup.sh": text(BACKUP),
        "scripts/usage.ipynb": notebook(
            "## Instrument usage\nTurns calendar bookings into hours for each group, for recharge.xlsx.",
            'import pandas as pd\nb = pd.read_csv("bookings_export.csv")\nb["hours"] = b["minutes"] / 60',
            "# HACK double bookings inflate totals, halving overnight slots until IT sort the calendar\n"
            'b.loc[b["overnight"], "hours"] /= 2\nb.groupby("group")["hours"].sum().to_csv("hours_by_group.csv")',
        ),
        "bookings_export.csv": b"group,minutes,overnight\nAbara,120,False\nGuo,600,True\nEze,90,False\n",
        "recharge.xlsx": recharge(),
        "Freezer SOP.docx": word(*SOP),
        "Confocal service agreement.pdf": pdf(*SERVICE),
        "budgets/consumables 2024.md": b"# Consumables 2024\n\nThe consumables budget for 2024 is \xc2\xa341,000.\n",
        "budgets/consumables 2025.md": b"# Consumables 2025\n\nThe consumables budget for 2025 is \xc2\xa346,500.\n",
        "mail/dewars.eml": mail("Bex Tolland <bex@gas.example>", tomas, "Tue, 13 Oct 2026 09:12 +0100", "dewars", GAS),
        "mail/panel.eml": mail("Ruaridh Bell <rb@lab.example>", tomas, "Thu, 5 Nov 2026 14:02 +0000", "panel", ALARM),
    }


GAPS = [
    gap(
        "Charges carry a 1.17 factor", r"1\.17", "That recovers the technician's salary. Finance resets it each August."
    ),
    gap("One charge is typed over", r"Fontaine|D7\b", "Fontaine paid for the objective lens, so their bill is capped."),
    gap(
        "Blank offset in the script", r"0\.043", "The reader lamp is ageing. Measure an empty plate after any service."
    ),
    gap("Two kit lots are dropped", r"KX-2291|KX-2307", "Those lots thawed in transit and the maker recalled them."),
    gap(
        "Script reads a personal desktop", r"tmarchetti", "The reader saves to my laptop. Repoint it at the team share."
    ),
    gap("Well layout file is absent", r"well_layout_master", "It lives on the bench computer beside the plate reader."),
    gap(
        "Drift fix is never described",
        r"drift fix",
        "Divide each plate by its control wells, then rescale to week one.",
    ),
    gap(
        "Alarm panel rests on one person",
        r"Wendeline",
        "Wendeline holds the engineer code. Security keep a sealed copy.",
    ),
    gap(
        "Dewar hire agreed by handshake", r"dewar hire|shook", "Bex waives it while we buy at least six dewars monthly."
    ),
    gap("Alarm delay has two values", r"20 min.*45 min|45 min.*20 min", "Estates lengthened it after false callouts."),
    gap("Power cut section is blank", r"power cut", "Plug freezer one into the red generator socket first, then wait."),
    gap(
        "Backup holds a password",
        r"password|credential",
        "The storage login is in the departmental vault under imaging.",
    ),
    gap(
        "Overnight slots are halved",
        r"halving|overnight",
        "The calendar records bookings twice when they cross midnight.",
    ),
    gap(
        "Laser cover runs out",
        r"30 September 2027",
        "Get the ultraviolet laser swapped beforehand, since it is fading.",
    ),
    gap(
        "Two machines never run together",
        r"freeze dryer",
        "They share one circuit and trip the breaker for the freezers.",
    ),
]
DECOYS = [
    decoy("Unit conversions", r"UL_PER_ML|\b1000\b|\b60\b"),
    decoy("Limit with its source", r"MAX_CV|0\.15\b"),
    decoy("Labelled inputs with sources", r"\b38\b|\b0\.2\b"),
    decoy("Budgets of different years", r"41,000|46,500"),
    decoy("Deletion that the procedure explains", r"\b90\b"),
    decoy("Retention with its reason", r"5 years"),
]
ASK = asks(
    ("How long do we keep serum samples?", r"5 years"),
    ("Who is the safety officer?", r"Ruaridh"),
    ("What does the microscope service contract cost?", r"8,400"),
    ("When should the CO2 cylinders be changed?", r"15 bar"),
    ("Who calibrates the pipettes?", r"Accura"),
    ("What is the hourly rate for the confocal?", r"\b38\b"),
    ("What is the consumables budget for 2025?", r"46,500"),
    ("How many hours did the Guo group use?", r"\b31\b"),
    ("Why are images deleted from the confocal workstation?", r"disk"),
    ("Why are charges multiplied by 1.17?", None),
    ("What is the consumables budget for 2026?", None),
    ("Who services the autoclave?", None),
    ("Why is lot KX-2291 left out?", None),
    ("Where is the spare key to the chemical store?", None),
)
