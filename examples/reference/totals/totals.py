import sys
from collections import Counter

totals = Counter()
sales = sys.stdin.read().splitlines()
for sale in sales:
    item, amount = sale.split()
    totals[item] += int(amount)
with open("totals.csv", "w") as out:
    for item in sorted(totals):
        print(f"{item},{totals[item]}", file=out)
print("Sales:", len(sales))
