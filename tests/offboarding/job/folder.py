MANUAL = """\
# Office manual

## Introduction

This is for whoever looks after the office.

## Running the payroll

Payroll is run by the 25th of each month.

1. Export the timesheets from Xero.
2. Send the totals to Priya Raman for approval.

Then make the bank file:

```
python pay.py --month current
```

## Action items

- Chase the landlord about the new lease
"""
FILES = {
    "manual.md": MANUAL,
    "pay.py": "def pay(hours):\n    return hours * 1.175\n",
    "crontab": "# Back up the order book\n30 6 * * 1,4 aws s3 cp orders.db s3://seed-backups\n",
    "note.eml": "From: Udo Lang <udo@example.com>\nTo: Lee Varga <lee@example.com>\nSubject: Hello\n\nSee you soon.\n",
}
