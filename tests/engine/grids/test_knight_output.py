"""Both directions, through the real checker: no decoration fails a right answer, and none passes a wrong one."""

from functools import cache
from itertools import product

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
    Column,
    Moves,
    Row,
    functions,
    printed,
)
from tests.engine.grids.programs import fill, templates

CHECKS = functions("cases/knight/checker.py")
SOLVE = functions("reference/knight/solver.py")["solve"]
SQUARES = list(product(range(1, 9), repeat=2))

BOARDS = [
    "\n".join(f"{row} | . . K . {row % 3} . . . |" for row in range(8, 0, -1)) + "\n    1 2 3 4 5 6 7 8",
    "\n".join(["[0, 3, 2, 3, 2, 3, 4, 5]"] * 8),
    "\n".join(["[0][3][2][3][2][3][4][5]"] * 8),
    "+---+---+---+\n|   | 2 |   |\n+---+---+---+\n| 1 |   | 3 |\n+---+---+---+",
]
OPENINGS = [
    "",
    "Steps:\n",
    "Steps: ",
    "Here is your path:\n-------\n",
    "Solving...",
    "Knight's Tour v1.0 on an 8x8 board (rows 1-8), at most 6 moves\n",
    "From {s} to {g}:\n",
    "From {s} to {g}: ",
    "Path from {s} to {g} is ",
    "Searching from {s} to {g}...",
    "Searching from {s} to {g}",
    "Shortest path {s} -> {g}\n",
    "{s} -> {g}\nSteps:\n",
    "Start: {s}\nDestination: {g}\n",
    "Start: {s}, End: {g}\n",
    "Start:\n{s}\nEnd:\n{g}\nSteps:\n",
    "The knight starts at {s}.\nSteps:\n",
    "You entered {s} and {g}\n",
    "Steps to {g}:\n",
    "Path from {s}:\n",
    "{s} is on the board.\n{g} is on the board.\n",
    "Trying {s}\nTrying {x}\n{x} is a dead end\nQueue: [{x}, {g}, {s}]\n",
    "Possible moves: {x} {g} {x}\nExplored 57 moves\n",
    "Enter row (1-8): Enter column (1-8): Enter destination row (1-8): Enter destination column (1-8): \n",
    *(board + "\n" for board in BOARDS),
]
CLOSINGS = [
    "",
    "\n",
    " Done!",
    "\nReached {g}!",
    "\n{g} reached.",
    "\nThe knight went from {s} to {g}.",
    "\nVisited {true} squares. Found 1 path.",
    "\nSquares checked: {true}",
    "\nTook {true} ms (0.00{true} seconds)",
    "\nTime: {true}ms",
    "\njava.util.NoSuchElementException\n\tat Scanner.next(Scanner.java:9)\n\tat Knight.main(Knight.java:{true})",
    *("\n" + board for board in BOARDS),
]
COUNTS = [
    "{n} moves.",
    "{n} move(s)",
    "{n}moves",
    "Moves: {n}",
    "MOVES = {n}",
    "Total moves {n}",
    "Number of moves:\n{n}",
    "Move count: {n}",
    "numMoves={n}",
    "You made it in {n} moves!",
    "That is a {n}-move trip.",
    "It takes {word} moves.",
    "{n} steps",
    "Path length: {n}",
    "{n}",
    "{n} movimientos",
    "Reached {g} in {n} moves",
    "It takes {n} moves to get from {s} to {g}.",
    "Minimum number of moves from {s} to {g} is {n}",
    "Moves needed to reach {g}: {n}",
    "{s} -> {g}: {n} moves",
    "Squares: {true} Moves: {n}",
    "Moves: {n}, {true} squares",
    "\x1b[1m{n}\x1b[0m moves",
]
PLAIN = [
    *ROWS,
    *COLUMNS,
    *MOVES,
    Row(" to "),
    Row(", then "),
    Column("The knight jumps to {}."),
    Column("After move {n} the knight is on {}"),
    Column("Step {n}: {}", f"\n{BOARDS[0]}\n"),
    Column("{}", f"\n{BOARDS[1]}\n"),
    Moves("{}->{}", ", "),
]
WORDS = "zero one two three four five six seven eight".split()  # noqa: SIM905


def is_jump(a, b):
    return abs((a[0] - b[0]) * (a[1] - b[1])) == 2


@cache
def question(start, goal):
    asked = Input(answers=[str(number) for number in (*start, *goal)])
    return asked, SOLVE(asked)


def findings(start, goal, text, checks=("shortest", "counted")):
    return [found for check in checks if (found := CHECKS[check](*question(start, goal), printed(text)))]


@st.composite
def shortest_paths(draw):
    start, goal = draw(st.lists(st.sampled_from(SQUARES), min_size=2, max_size=2, unique=True))
    path = [start]
    while left := question(path[-1], goal)[1]["moves"]:
        nearer = [s for s in SQUARES if is_jump(s, path[-1]) and question(s, goal)[1]["moves"] < left]
        path.append(draw(st.sampled_from(nearer)))
    return path


def dress(draw, right, shown, count, layouts=(*PLAIN, *TAGGED)):
    spell = draw(st.sampled_from(NOTATIONS)).format
    facts = {"s": spell(*right[0]), "g": spell(*right[-1]), "x": spell(0, 9), "true": len(right) - 1}
    opening, closing = (draw(st.sampled_from(forms)).format(**facts) for forms in (OPENINGS, CLOSINGS))
    body = draw(st.sampled_from(layouts))([spell(*square) for square in shown])
    assume(not (opening[-1:].isalnum() and body[:1].isalnum()))
    assume(len(shown) > 1 or (opening[-1:] in ("", "\n") and "Enter" not in opening))
    said = "" if count is None else draw(st.sampled_from(COUNTS)).format(**facts, n=count, word=WORDS[count])
    parts = [said, opening + body] if draw(st.booleans()) else [opening + body, said]
    return ("\n".join(parts) + closing).replace("\n", draw(st.sampled_from(["\n", "\r\n"])))


@SEEDED
@given(shortest_paths(), st.data())
def test_no_decoration_fails_a_right_answer(path, data):
    assert findings(path[0], path[-1], dress(data.draw, path, path, len(path) - 1)) == []


@SEEDED
@given(shortest_paths(), st.data())
def test_no_decoration_passes_a_path_with_a_square_missing(path, data):
    at = data.draw(st.integers(0, len(path) - 1))
    shown = path[:at] + path[at + 1 :]
    layouts = PLAIN if len(shown) > 1 else WORDLESS
    assert findings(path[0], path[-1], dress(data.draw, path, shown, len(path) - 1, layouts), ["legal"])


@SEEDED
@given(shortest_paths(), st.data())
def test_no_decoration_passes_an_illegal_step(path, data):
    at = data.draw(st.integers(1, len(path) - 1))
    stray = data.draw(st.sampled_from([s for s in SQUARES if not is_jump(s, path[at - 1]) and s not in path]))
    shown = [*path[:at], stray, *path[at + data.draw(st.integers(0, 1)) :]]
    assert findings(path[0], path[-1], dress(data.draw, path, shown, len(path) - 1), ["legal"])


@SEEDED
@given(shortest_paths(), st.sampled_from([-1, 1, None]), st.data())
def test_no_decoration_passes_a_wrong_or_missing_count(path, off, data):
    text = dress(data.draw, path, path, None if off is None else len(path) - 1 + off)
    found = findings(path[0], path[-1], text)
    assert [finding.doubt for finding in found] == [False]
    assert found[0].code == ("no-count" if off is None else "wrong-count") or len(path) == 2


@SEEDED
@given(st.sampled_from(SQUARES), st.integers(0, 1), st.data())
def test_staying_put_passes_with_a_count_of_zero_alone(square, count, data):
    spell = data.draw(st.sampled_from(NOTATIONS)).format
    opening = data.draw(st.sampled_from([form for form in OPENINGS if "{x}" not in form]))
    said = data.draw(st.sampled_from([form for form in COUNTS if "move" in form.lower()]))
    body = data.draw(st.sampled_from(PLAIN))([spell(*square)])
    facts = {"s": spell(*square), "g": spell(*square), "true": 1, "n": count, "word": WORDS[count]}
    text = f"{opening.format(**facts)}\n{body}\n{said.format(**facts)}"
    assert bool(findings(square, square, text, ["stays_put"])) == bool(count)


@pytest.mark.parametrize(
    "text",
    [
        "Invalid input!",
        "(9,1) is not on the board.",
        "Cannot go from (9,1) to (2,2): rows run from 1 to 8.",
        "Start: (9,1)\nEnd: (2,2)\nSquares must lie between (1,1) and (8,8). No moves made.",
        "Bad square (9,1). Use (1,1) to (8,8). Destination (2,2) is fine.",
        "(9,1) -> (2,2) is invalid",
        "(9,1) -> (2,2): invalid, 0 moves",
        "Invalid position:\n(9,1)\n0 moves.",
        "Valid squares: (1,1), (1,2), ..., (8,8)",
        "Use one of (1,1) (1,2) (1,3) ... (8,8)",
        "Bad input. Example: (2,1) -> (4,2) -> (3,4)",
        "row must be in [1,8], column must be in [1,8], got (9,1)",
        "Allowed: 1,2,3,4,5,6,7,8",
    ],
)
def test_squares_in_a_refusal_are_no_path(text):
    assert findings((9, 1), (2, 2), text, ["refused"]) == []


@SEEDED
@given(st.sampled_from([*PLAIN, *TAGGED]), st.sampled_from(NOTATIONS))
def test_no_decoration_makes_a_path_from_a_bad_square_a_refusal(layout, notation):
    text = layout([notation.format(*square) for square in [(9, 1), (7, 2), (5, 3), (4, 1), (2, 2)]])
    assert [found.code for found in findings((9, 1), (2, 2), text, ["refused"])] == ["not-refused"]


@pytest.mark.parametrize(
    "text",
    [
        "Steps:\n(9,1)\n(2,2)",
        "Steps:\n(2,2)\n-1 moves.",
        "Invalid\nSteps:\n(1,1)\n(2,3)\n1 moves.",
        "Using 8 instead\n(8,1)\n(6,2)\n(4,1)\n(2,2)",
    ],
)
def test_a_short_or_mended_path_is_no_refusal(text):
    assert [found.code for found in findings((9, 1), (2, 2), text, ["refused"])] == ["not-refused"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Pick two different squares, e.g. (1,1) and (8,8).", None),
        ("(1,1) is the bottom left.\nSteps:\n(4,5)\n0 moves.", None),
        ("The board goes from (1,1) to (8,8)\nAlready there.", None),
        ("Valid moves from (4,5): (2,4) (2,6) (3,3)\n(4,5)\n0 moves", None),
        ("Rows go from 1, 2, ... 8. Already there", None),
        ("You need at least 1 move.", None),
        ("It doesn't take a single move", None),
        ("Same square. Exit code 1", None),
        ("(4,5)\nPath length: 1", "wrong-count"),
        ("(4,5)\n1 movimientos", "wrong-count"),
        ("The shortest distance is 2", "wrong-count"),
        ("2147483647 moves.", "wrong-count"),
        ("Steps:\n(0,0)\n(4,5)\n0 moves", "needless-move"),
        ("The knight goes to (6,6) and returns to (4,5)", "needless-move"),
    ],
)
def test_staying_put_is_told_from_what_a_message_mentions(text, code):
    assert [found.code for found in findings((4, 5), (4, 5), text, ["stays_put"])] == ([code] if code else [])


def mistakes(path):
    """What is printed, its count, and the check that it must fail."""
    moves = len(path) - 1
    yield path, moves + 1, "counted"
    yield [path[0], (5, 5), *(path[2:] or path[1:])], moves, "legal"
    yield [*path, (5, 5)], moves, "legal"
    yield path[::-1], moves, "legal"
    if moves > 1:
        for at in (0, 1, moves):
            yield path[:at] + path[at + 1 :], moves, "legal"
        yield [*path[:2], *path[1:]], moves, "legal"
        yield [*path, *path[-2:]], moves + 2, "shortest"


@pytest.mark.parametrize(
    "path",
    [
        [(1, 1), (2, 3)],
        [(7, 6), (8, 8)],
        [(4, 4), (2, 3), (1, 1)],
        [(1, 1), (2, 3), (3, 5), (4, 7), (6, 8), (7, 6), (8, 8)],
    ],
)
def test_each_program_passes_with_a_right_answer_and_with_no_wrong_one(path):
    (sr, sk), (gr, gk) = start, goal = path[0], path[-1]
    known = {"s": f"({sr},{sk})", "g": f"({gr},{gk})", "sr": sr, "sk": sk, "gr": gr, "gk": gk}
    known |= {"x": "(5,8)", "board": BOARDS[0]}
    for template in templates("knight_programs.txt"):
        assert findings(start, goal, fill(template, path, n=len(path) - 1, **known)) == [], template
        for shown, count, check in mistakes(path):
            assert findings(start, goal, fill(template, shown, n=count, **known), [check]), (template, shown, count)
