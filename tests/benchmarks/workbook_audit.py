"""Reading and auditing a large workbook: memory, and how time grows from 50,000 cells to 500,000."""

import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import xlsxwriter

from tests.benchmarks import Figure

SMALL, LARGE = 50_000, 500_000
HEADINGS = ["Order", "Product", "Quantity", "Weight", "Discount", "Price", "Net", "Gross", "Per kilo", "Balance"]
PRODUCTS = 200
REPEATS = 3


def write_orders(path, cells, *, irregular):
    """Half the columns are formulas. In an irregular workbook, one column has a different formula in every row."""
    chance = random.Random(0)
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
        orders, prices = book.add_worksheet("Orders"), book.add_worksheet("Prices")
        for product in range(PRODUCTS):
            prices.write_row(product, 0, [f"P{product}", 5 + product])
        orders.write_row(0, 0, HEADINGS)
        balance, last = 0, cells // len(HEADINGS)
        for row in range(2, last + 1):
            product, quantity, weight = chance.randrange(PRODUCTS), chance.randint(1, 90), chance.randint(5, 900)
            fee = row if irregular else 0
            net = quantity * (5 + product) * 0.95
            gross = 999 if row % 1000 == 0 else round(net * 1.08, 2)
            balance += gross
            orders.write_row(row - 1, 0, [f"A-{row}", f"P{product}", quantity, weight, 0.05])
            formulas = [
                (f"=VLOOKUP(B{row},Prices!$A$1:$B${PRODUCTS},2,0)", 5 + product),
                (f"=C{row}*F{row}*(1-E{row})", net),
                (gross, gross) if row % 1000 == 0 else (f"=ROUND(G{row}*1.08,2)", gross),
                (f"=(H{row}+{fee})/D{row}", (gross + fee) / weight),
                (f"=N(J{row - 1})+H{row}", balance),
            ]
            for column, (formula, value) in enumerate(formulas, 5):
                orders.write(row - 1, column, formula, *((None, value) if isinstance(formula, str) else ()))
        orders.write_row(last, 0, ["Total", *[None] * 6, f"=SUM(H2:H{last})"])


def measure(path):
    """In a process of its own, so that the peak is this workbook's alone."""
    command = [sys.executable, "-m", "tests.benchmarks.workbook_audit", str(path)]
    return json.loads(subprocess.run(command, capture_output=True, check=True, text=True).stdout)


def run(arguments):
    figures = []
    for name, irregular in (("like formulas", False), ("a tenth of cells all different", True)):
        with tempfile.TemporaryDirectory() as folder:
            for cells in (SMALL, LARGE):
                write_orders(Path(folder, f"{cells}.xlsx"), cells, irregular=irregular)
            small = sorted(measure(Path(folder, f"{SMALL}.xlsx"))["seconds"] for _ in range(REPEATS))[REPEATS // 2]
            large = measure(Path(folder, f"{LARGE}.xlsx"))
        if large["typed_cells"] != LARGE // len(HEADINGS) // 1000:
            raise AssertionError(f"The audit listed {large['typed_cells']} typed cells, not those that were planted.")
        figures += [
            Figure(f"Read and audit 500,000 cells, {name}: CPU time", large["seconds"], "s"),
            Figure(f"Read and audit 500,000 cells, {name}: peak memory", large["megabytes"], "MB", 1024),
            Figure(f"Read and audit 500,000 cells, {name}: against 50,000", large["seconds"] / small, "times", 12),
        ]
    return figures


def _read_and_audit(path):
    from core.readers import read
    from core.readers.locators import parse_cells
    from offboarding.findings.workbooks import audit_workbook

    started = time.process_time()
    findings = audit_workbook(read(path.name, path.read_bytes()))
    typed = [parse_cells(quote.locator) for f in findings if f.kind == "typed_over_formula" for quote in f.evidence]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return {
        "seconds": time.process_time() - started,
        "megabytes": peak / (1024**2 if sys.platform == "darwin" else 1024),
        "typed_cells": sum(area.bottom - area.top + 1 for _, area in typed),
    }


if __name__ == "__main__":
    print(json.dumps(_read_and_audit(Path(sys.argv[1]))))
