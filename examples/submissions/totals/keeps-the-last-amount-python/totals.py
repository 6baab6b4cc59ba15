import sys

totals, count = {}, 0
for line in sys.stdin:
    item, amount = line.split()
    totals[item] = int(amount)
    count += 1
out = open("totals.csv", "w")
for item, total in totals.items():
    out.write(f"{item},{total}\n")
print("Sales:", count)
