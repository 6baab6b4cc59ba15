"""Whole outputs in the manner of students' programs, as templates that any answer, right or wrong, can be put in."""

from itertools import pairwise
from pathlib import Path


def templates(name):
    """The file has one on each line, with escapes for line breaks, tabs and colour codes."""
    lines = (Path(__file__).parent / name).read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n").replace("\\t", "\t").replace("\\x1b", "\x1b") for line in lines]


class Cells(list):
    """`{path:JOINT}` joins the cells."""

    def __format__(self, joint):
        return joint.join(self)


def fill(template, path, notation="({},{})", **facts):
    """A line that begins with `*` is printed for each cell, with `+` for each but the first, and with `~` for each
    but the first and the last. It knows the cell `c`, its row `r` and column `k`, the previous cell `p`, the jump
    from there `dr` and `dk`, and its number from 0 (`i`) and from 1 (`j`).
    """
    cells = Cells(notation.format(*cell) for cell in path)
    steps = [
        {"c": cells[i], "r": r, "k": k, "p": cells[i - 1], "dr": r - pr, "dk": k - pk, "i": i, "j": i + 1}
        for i, ((pr, pk), (r, k)) in enumerate(pairwise([path[0], *path]))
    ]
    facts |= {"path": cells, "first": cells[0], "last": cells[-1], "cells": len(path)}
    lines = []
    for line in template.split("\n"):
        each = {"*": steps, "+": steps[1:], "~": steps[1:-1]}.get(line[:1])
        lines += [line.format(**facts)] if each is None else [line[1:].format(**facts, **step) for step in each]
    return "\n".join(lines)
