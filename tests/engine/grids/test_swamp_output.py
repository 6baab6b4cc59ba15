"""Both directions, through the real checker: no decoration fails a right answer, and none passes a wrong one."""

import random
from functools import cache
from itertools import islice

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from grader import Input
from tests.engine.grids.printing import (
    COLUMNS,
    MOVES,
    NOTATIONS,
    ROWS,
    SEEDED,
    TAGGED,
    WORDLESS,
    Moves,
    Row,
    functions,
    printed,
)
from tests.engine.grids.programs import fill, templates

CHECK = functions("cases/swamp/checker.py")["all_paths"]
SOLVE = functions("reference/swamp/solver.py")["solve"]


def swamps():
    """Small ones, so that paths of two cells, shared exits and shared beginnings are common."""
    rng = random.Random(1)
    while True:
        side = rng.randint(4, 7)
        start = rng.randint(1, side - 2), rng.randint(1, side - 2)
        rows = [[int((r, c) == start or rng.random() < 0.25) for c in range(side)] for r in range(side)]
        text = "\n".join(" ".join(map(str, row)) for row in [[side, *start], *rows])
        asked = Input(args=["in.txt"], files={"in.txt": text})
        if 1 <= len((facts := SOLVE(asked))["paths"]) <= 5:
            yield asked, facts


SWAMPS = st.sampled_from(list(islice(swamps(), 60)))
GRID = "   0 1 2 3\n   - - - -\n0| 0 1 0 0 |\n1| 0 1 -1 0 |\n   - - - -"
OPENINGS = [
    "",
    "\n   SWAMP: dropped in at: {s}\n\n" + GRID + "\n\n   ESCAPE PATHS:\n\n",
    "dropped in at: {s}\n",
    "dropped in at: {s}",
    "Dropped in at:\n{s}\nPaths:\n",
    "All paths from {s}:\n",
    "Paths from {s}: ",
    "Escape paths: ",
    "Exploring the swamp...",
    "Loading input0.txt (10x10)\n10 2 3\n" + GRID + "\n",
    "[[0, 1, 0, 0], [0, 1, 1, 0]]\n",
    "Found {count} paths\n",
    "Exits: {exits}\n",
    "Trying {s}\nTrying {x}\nDead end at {x}\nBacktracking from {x} to {s}\n",
]
HEADS = [
    "",
    "Path {n}: ",
    "Path #{n}\n",
    "{n}. ",
    "Escaped! ",
    "Found a way out:\n",
    "Path {n} ({length} cells): ",
    "Path to {e}: ",
    "Path to exit {e}\n",
    "Exit {e}: ",
    "Exit found at {e}\n",
    "{e}: ",
    "From {s} to {e}:\n",
    "Path {n} ({s} -> {e}): ",
]
TAILS = ["", " ", " ESCAPED!", " ({length} steps)", " exit at {e}", "\nOut at {e}", "\n" + GRID, "\n-----"]
CLOSINGS = [
    "",
    "\n",
    "\n{count} paths found.",
    "\nTotal: {count} paths from {s} in 0.003 s",
    "\nExits used: {exits}",
    "\nExits:\n{exits}",
    '\nException in thread "main" java.lang.ArrayIndexOutOfBoundsException: Index 10 out of bounds for length 10'
    "\n\tat Swamp.dfs(Swamp.java:41)",
]
PLAIN = [*ROWS, *COLUMNS, *MOVES]


def dress(draw, facts, shown, layouts):
    spell = draw(st.sampled_from(NOTATIONS)).format
    layout = draw(st.sampled_from(layouts))
    head, tail = draw(st.sampled_from(HEADS)), draw(st.sampled_from(TAILS))
    may_glue = isinstance(layout, Row) and not tail and not head.startswith("{e}")
    between = draw(st.sampled_from(["\n", "\n\n", "", " ", ", "] if may_glue else ["\n", "\n\n"]))
    right = facts["paths"]
    known = {
        "s": spell(*facts["start"]),
        "x": spell(2, 2),
        "count": len(right),
        "exits": " ".join(spell(*path[-1]) for path in right),
    }
    parts = [draw(st.sampled_from(OPENINGS)).format(**known)]
    for n, (path, exit) in enumerate(shown, 1):
        each = known | {"n": n, "e": spell(*exit), "length": len(path)}
        parts += [between * (n > 1), head.format(**each), layout([spell(*cell) for cell in path]), tail.format(**each)]
    text = ""
    for part in (*parts, draw(st.sampled_from(CLOSINGS)).format(**known)):
        assume(not (text[-1:].isalnum() and part[:1].isalnum()))
        # An arrow at the seam would join two cells for any reader.
        assume(not (text.endswith(">") and "exit at" in part))
        assume(not (text.endswith(known["s"]) and part.startswith("->")))
        text += part
    return text


def whole(paths):
    return [(path, path[-1]) for path in paths]


@SEEDED
@given(SWAMPS, st.data())
def test_no_decoration_fails_the_right_paths_in_any_order(swamp, data):
    asked, facts = swamp
    text = dress(data.draw, facts, whole(data.draw(st.permutations(facts["paths"]))), [*PLAIN, *TAGGED])
    assert list(CHECK(asked, facts, printed(text))) == []


@SEEDED
@given(SWAMPS, st.data())
def test_no_decoration_passes_an_extra_path(swamp, data):
    asked, facts = swamp
    path = tuple(data.draw(st.sampled_from(facts["paths"])))
    far = (len(facts["grid"]) - 1, 0)
    extra = data.draw(st.sampled_from([path, path[:-1], path[:1], path[1:], path[::-1], (path[0], far), (*path, far)]))
    # An exit alone is what a heading names, too.
    assume(len(extra) > 1 or extra == path[:1])
    assume(extra == path or extra not in map(tuple, facts["paths"]))
    shown = whole(facts["paths"])
    shown.insert(data.draw(st.integers(0, len(shown))), (extra, path[-1]))
    layouts = [layout for layout in PLAIN if len(extra) > 1 or not isinstance(layout, Moves)]
    assert list(CHECK(asked, facts, printed(dress(data.draw, facts, shown, layouts))))


@SEEDED
@given(SWAMPS, st.data())
def test_no_decoration_passes_a_missing_or_spoilt_path(swamp, data):
    asked, facts = swamp
    shown = whole(facts["paths"])
    at = data.draw(st.integers(0, len(shown) - 1))
    path, exit = shown.pop(at)
    spoilt = data.draw(st.sampled_from([(), path[1:], path[:-1], path[::-1], (path[0], (9, 9), *path[1:])]))
    shown[at:at] = [(spoilt, exit)] if spoilt else []
    layouts = WORDLESS if len(spoilt) == 1 else PLAIN
    assert list(CHECK(asked, facts, printed(dress(data.draw, facts, shown, layouts))))


@SEEDED
@given(SWAMPS, st.data())
def test_the_published_format_gets_the_same_findings_whether_or_not_it_is_read(swamp, data):
    asked, facts = swamp
    right = st.permutations(facts["paths"])
    shown = data.draw(right | st.lists(st.sampled_from(facts["paths"])))
    gaps = st.text(" \t\n\f\x1c\x85", min_size=1, max_size=3)
    text = "".join("".join(f"[{row},{column}]" for row, column in path) + data.draw(gaps) for path in shown)
    assert list(CHECK(asked, facts, printed(text))) == list(CHECK(asked, facts, printed(text + "\nDone")))


@cache
def small_swamp(start, *firm):
    rows = [[int((row, column) in (start, *firm)) for column in range(6)] for row in range(6)]
    text = "\n".join(" ".join(map(str, row)) for row in [[6, *start], *rows])
    asked = Input(args=["in.txt"], files={"in.txt": text})
    return asked, SOLVE(asked)


def program_output(template, facts, shown):
    """The part between two `@@` is printed for each path, which knows its number `m` and its exit `e`."""
    before, each, after = template.split("@@")
    spell, (row, column) = "[{},{}]".format, facts["start"]
    exits = [spell(*path[-1]) for path in facts["paths"]]
    known = {"s": spell(row, column), "sr": row, "sk": column, "x": spell(4, 3), "total": len(shown), "side": 6}
    known |= {"grid": "\n".join(map(" ".join, facts["grid"])), "exits": " ".join(exits), "exit": exits[0]}
    paths = (fill(each, path, "[{},{}]", m=m, e=spell(*path[-1]), **known) for m, path in enumerate(shown, 1))
    return printed(before.format(**known) + "".join(paths) + after.format(**known))


@pytest.mark.parametrize(
    "swamp",
    [
        ((2, 2), (1, 3), (1, 4), (1, 5), (3, 2), (4, 1), (4, 3), (5, 0)),
        ((1, 2), (0, 1), (0, 3), (2, 2)),
        ((1, 2), (0, 1)),
        ((2, 2), (2, 3), (3, 3), (3, 4), (4, 5)),
    ],
)
def test_each_program_passes_with_the_right_paths_and_with_no_others(swamp):
    asked, facts = small_swamp(*swamp)
    first, *rest = right = facts["paths"]
    start = facts["start"]
    wrong = [[*right, first], [*right, (start, (3, 1), (3, 0))], [(start, (3, 1)), *right]]
    wrong += [[(start, (4, 4), *first[1:]), *rest], *([rest] if rest else [])]
    wrong += [[first[1:], *rest]] if len(first) > 2 else []
    for template in templates("swamp_programs.txt"):
        for shown in (right, right[::-1]):
            assert list(CHECK(asked, facts, program_output(template, facts, shown))) == [], template
        for shown in wrong:
            assert list(CHECK(asked, facts, program_output(template, facts, shown))), (template, shown)
