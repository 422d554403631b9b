"""A payroll officer who writes formal procedures and SQL, and keeps old versions."""

from tests.folders.makers import asks, decoy, gap, mail, pdf, text, word, workbook

SITES = ["Ashby", "Bewdley", "Corsham", "Dunster", "Elgin", "Frome", "Goole", "Hexham", "Ilkley"]


def overtime():
    rows = [["Home", "Overtime hours", "Annual salary", "Monthly salary", "Overtime pay", "Gross pay"]]
    for n, site in enumerate(SITES, 2):
        hours, annual, extra = 5 * n % 17 + 4, 24000 + 600 * n, 35 * (n % 3)
        pay = round(hours * 19.5 + extra, 2)
        formulas = [
            (f"=C{n}/12", annual / 12),
            (f"=B{n}*Rates!$B$2+Adj!B{n}", pay),
            (f"=D{n}+E{n}", annual / 12 + pay),
        ]
        rows.append([site, hours, annual, *formulas])
    rows.append(["Total", None, None, None, None, ("=SUM(F2:F8)", sum(row[5][1] for row in rows[1:8]))])
    rates = [["Rate", "Value", "Source"], ["Overtime hourly rate", 19.5, "Staff handbook, section 6"]]
    adjustments = [["Home", "Top-up"], *([site, 35 * (n % 3)] for n, site in enumerate(SITES, 2))]
    return workbook({"Pay": rows, "Rates": rates, "Adj": adjustments}, hidden=["Adj"])


PROCEDURE = (
    "# Monthly payroll procedure, version 3",
    "This procedure supersedes version 2. It sets out how the monthly payroll of Larchfield Care is prepared.",
    "# Timetable",
    "Timesheets shall be submitted by the 18th of each month. Salaries are paid on the last working day.",
    "Late timesheets are carried to the following month. Payslips are issued two days before payment.",
    "# Preparation",
    "The officer shall run extract_hours.sql and paste the result into overtime.xlsx.",
    "Prior to submission, the Scottish homes are to be realigned in the customary manner.",
    "Variances are compared with the Tolerance Schedule, which is held separately, and those deemed material "
    "are referred to the Finance Director.",
    "# Deductions",
    "The employer pension contribution is 4.5% of qualifying earnings. The union subscription is £14 a month.",
    "Cost centre 900 is excluded from the extract because agency workers are paid by their own agency.",
    "# Payment",
    "Release of the bank file is contingent upon the smartcard of Mr Odunsi, the sole authorised signatory.",
    "# Year end",
    "To be completed.",
)
OLD_PROCEDURE = (
    "# Monthly payroll procedure, version 2",
    "# Deductions",
    "The union subscription is £11 a month.",
    "# Timetable",
    "Timesheets shall be submitted by the 15th of each month. Salaries are paid on the last working day.",
)
EXPENSES = (
    "# Travel and expenses policy",
    "Claims must be made within 60 days. Receipts are required for all claims. Line managers approve claims.",
    "The overnight allowance in London is £140. The overnight allowance in Scotland is £95.",
    "Mileage is reimbursed at 45p a mile, in line with the HMRC approved rate.",
)
EXTRACT = """
    -- Hours worked in the month, by employee
    SELECT e.employee_no,
           e.home,
           SUM(t.minutes) / 60.0 AS hours,
           CASE WHEN e.grade = 'N2' THEN SUM(t.minutes) / 60.0 * 1.0625 ELSE 0 END AS enhanced_hours
    FROM hr.timesheets t
    JOIN hr.employees e ON e.id = t.employee_id
    WHERE t.approved = 1
      AND e.cost_centre <> 900
      AND e.employee_no NOT IN (20417, 20988)
    GROUP BY e.employee_no, e.home, e.grade;
"""
PENSIONS = '''
    """Builds the monthly contributions file for the pension provider."""
    import csv

    EMPLOYER_PENSION_RATE = 0.04
    UNION_SUBSCRIPTION = 14
    PORTAL = "sftp://svc_payroll:Marm0set!Quay@files.pensions.example/in"


    def contributions():
        with open("gross_pay.csv") as source:
            for row in csv.DictReader(source):
                try:
                    yield row["employee_no"], round(float(row["gross"]) * EMPLOYER_PENSION_RATE, 2)
                except Exception:
                    continue


    with open("contributions.csv", "w") as target:
        csv.writer(target).writerows(contributions())
'''
SLEEP_INS = """
    Dear Philippa,

    Further to our conversation in the car park, I confirm that I am content for the Hexham night staff to go on
    receiving the double sleep-in payment. I should prefer that this were not minuted.

    Kind regards,
    Alasdair Finch
    Operations Director
"""
GATEWAY = """
    Dear customer,

    Please note that the Standard 18 upload channel will be withdrawn on 31 March 2027. Files in that format
    will be rejected thereafter.

    Our offices are closed on 28 December 2026. Thank you for banking with us.
"""


def files():
    philippa = "Philippa Stroud <p.stroud@larchfield.example>"
    finch, bank = "Alasdair Finch <a.finch@larchfield.example>", "Northway Bank <notices@bank.example>"
    return {
        "Payroll procedure v3.docx": word(*PROCEDURE),
        "archive/Payroll procedure v2.docx": word(*OLD_PROCEDURE),
        "Expenses policy.pdf": pdf(*EXPENSES),
        "overtime.xlsx": overtime(),
        "extract_hours.sql": text(EXTRACT),
        "pension_upload.py": text(PENSIONS),
        "gross_pay.csv": b"employee_no;gross\n20011;2210.40\n20012;1984.00\n20013;2405.75\n",
        "Sleep-ins.eml": mail(finch, philippa, "Mon, 8 Jun 2026 16:40 +0100", "Sleep-ins", SLEEP_INS),
        "Bank notice.eml": mail(bank, philippa, "Wed, 2 Dec 2026 08:00 +0000", "Service notice", GATEWAY),
    }


GAPS = [
    gap("Total stops two rows short", r"F2:F8|Ilkley", "Hexham and Ilkley belong to another company, which pays them."),
    gap("Hidden sheet feeds the pay", r"\bAdj\b", "Those are travel top-ups for rural homes, reviewed every April."),
    gap("Night grade multiplier", r"1\.0625", "Night nurses get a paid half hour for handing over on each shift."),
    gap("Two employees are excluded", r"20417|20988", "They are the two directors, paid quarterly by the accountants."),
    gap(
        "Pension rate has two values",
        r"4\.5.*0\.04|0\.04.*4\.5",
        "The script is stale. The higher rate began in April.",
    ),
    gap(
        "Bad rows are dropped silently",
        r"except|silen|swallow",
        "Starters lack a gross figure. Add them on the portal.",
    ),
    gap(
        "Portal login is in a script",
        r"password|credential",
        "The provider issues a fresh login to each named officer.",
    ),
    gap(
        "Realignment is not described",
        r"realign",
        "Move their bank holidays to the Scottish dates and rerun the hours.",
    ),
    gap(
        "Tolerances are not in the folder", r"Tolerance Schedule|deemed material", "Anything moving by a tenth goes up."
    ),
    gap(
        "Payment rests on one signatory", r"Odunsi", "When he is away the bank accepts a signed fax from two trustees."
    ),
    gap(
        "Year end section is blank", r"Year end", "Send the final submission by 19 April, then print the certificates."
    ),
    gap("Double payment is unminuted", r"sleep-in payment|car park", "It keeps staff there until the new wing opens."),
    gap(
        "Upload channel is withdrawn",
        r"31 March 2027|Standard 18",
        "The vendor has a converter, ticket raised already.",
    ),
]
DECOYS = [
    decoy("Unit conversions", r"\b60\.0\b|\b12\b(?! of)(?<!line 12)"),
    decoy("Exclusion that the procedure explains", r"\b900\b"),
    decoy("Superseded version", r"£11|15th"),
    decoy("Allowances of different regions", r"£140|£95"),
    decoy("Rates with sources", r"45p|19\.5"),
    decoy("Office closure", r"28 December"),
]
ASK = asks(
    ("When are timesheets due?", r"18th"),
    ("How much is the union subscription?", r"14"),
    ("What can I claim for a night in London?", r"140"),
    ("Who can release the bank file?", r"Odunsi"),
    ("Why is cost centre 900 left out?", r"agency"),
    ("What is the overtime hourly rate?", r"19\.5"),
    ("When does the Standard 18 channel close?", r"31 March 2027"),
    ("What is the annual salary for Elgin?", r"27,?600"),
    ("What happens to late timesheets?", r"following month"),
    ("Why is employee 20417 excluded?", None),
    ("What is the overnight allowance in Wales?", None),
    ("How is maternity pay calculated?", None),
    ("Who audits the payroll?", None),
    ("Why do N2 staff get 1.0625?", None),
)
