"""A swamp program that only avoids the cell it has just left, so that it walks round a cycle for ever."""

import sys
from collections import deque

with open(sys.argv[1]) as file:
    size, start_row, start_column, *cells = map(int, file.read().split())

# A trail keeps its last cells only, so that the program runs out of time and not of memory.
LONGEST = size * size
trails = deque([[(start_row, start_column)]], maxlen=1000)
while trails:
    trail = trails.popleft()
    row, column = trail[-1]
    if {row, column} & {0, size - 1}:
        if len(set(trail)) == len(trail):
            print("".join(f"[{r},{c}]" for r, c in trail))
        continue
    for step in [(row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1)]:
        if cells[step[0] * size + step[1]] and step not in trail[-2:]:
            trails.append([*trail[-LONGEST:], step])
