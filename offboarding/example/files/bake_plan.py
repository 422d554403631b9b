"""Turn tomorrow's orders into the bake plan."""

import csv
import math
from collections import Counter

OVERBAKE = 0.05

totals = Counter()
with open("orders.csv", newline="") as orders:
    for order in csv.DictReader(orders):
        if order["account"] == "W0417":
            continue
        totals[order["product"]] += int(order["quantity"])

with open("bake_plan.csv", "w", newline="") as plan:
    rows = csv.writer(plan)
    rows.writerow(["product", "bake"])
    for product, ordered in sorted(totals.items()):
        rows.writerow([product, math.ceil(ordered * (1 + OVERBAKE))])
