import sys

totals, count = {}, 0
for line in sys.stdin:
    item, amount = line.split()
    totals[item] = totals.get(item, 0) + int(amount)
    count += 1
out = open("totals.csv", "w")
for item, total in totals.items():
    out.write(f"{item},{total}\n")
print("Sales:", count)
