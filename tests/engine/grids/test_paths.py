"""Cells are written as letters here: S is the start, E and F are ends, and the small letters lie between."""

import json
import re
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import Reading, read_cells, read_counts, read_numbers, read_paths
from tests.engine.grids.printing import SEEDED

CELLS = {"S": (2, 1), "a": (4, 2), "b": (3, 4), "c": (5, 5), "E": (7, 0), "F": (0, 6)}


def spell(text, notation="({},{})", cells=CELLS):
    return re.sub(r"\$(\w)", lambda found: notation.format(*cells[found[1]]), text)


def paths(letters):
    return tuple(tuple(CELLS[letter] for letter in path) for path in letters.split())


def to_one_end(text, notation="({},{})"):
    return read_paths(spell(text, notation), CELLS["S"], CELLS["E"])


def to_any_end(text):
    return read_paths(spell(text), CELLS["S"], lambda cell: 0 in cell)


@pytest.mark.parametrize(
    "text",
    [
        "Steps:\n$S\n$a\n$b\n$E\n3 moves.",
        "Steps: $S\n$a\n$b\n$E3 moves.",
        "Steps to reach the destination: $S\n$a\n$b\n$E",
        "{'start': $S, 'end': $E, 'path': [$S, $a, $b, $E]}",
        "Steps:\nStart: $S\n$a\n$b\n$E",
        "$S\n$E\nSteps:\n$S\n$a\n$b\n$E",
        "Start: $S\n$S\n$a\n$b\n$E\nEnd: $E",
        "First: $S\nSecond: $a\nThird: $b\nLast: $E",
        "First move: $S\nSecond move: $a\nThird move: $b\nFinal move: $E",
        "The knight starts at $S.\nIt moves to $a.\nIt moves to $b.\nIt moves to $E.\nIt has arrived at $E.",
        "The knight begins on $S, hops over to $a, carries on to $b and lands on $E.",
        "Go from $S to $a, then to $b, and finally to $E.",
        "Start: $S\nVia: $a\nVia: $b\nGoal: $E",
        "Start: $S\n1. $a\n2. $b\n3. $E",
        "$S\nto $a\nto $b\nto $E",
        "$S\nup 2, right 1 to $a\ndown 1, right 2 to $b\nup 2, left 1 to $E",
        "$S: start\n$a: move 1\n$b: move 2\n$E: move 3",
        "$S is square 0\n$a is square 1\n$b is square 2\n$E is square 3",
        "$S b1\n$a d2\n$b c4\n$E g8",
        "$S b1 -> $a d2 -> $b c4 -> $E g8",
        "$S, $a, $b and $E",
        "$S:$a:$b:$E",
        "Knight at $S:\nK . .\nKnight at $a:\n. K .\nKnight at $b:\n. . K\nKnight at $E:\nK . .",
        "Visiting $S\nVisiting $a\nVisiting $b\nVisiting $E",
        "Visited squares: $S $a $b $E",
        "Visited: $S $c $a $b $E\nPath: $S $a $b $E",
        "Current position: $S\nCurrent position: $a\nCurrent position: $b\nCurrent position: $E",
        "Move 1: $S -> $a (+2,+1)\nMove 2: $a -> $b (-1,+2)\nMove 3: $b -> $E (+2,+1)",
        "Move 1: $S -> $a, by (2,1)\nMove 2: $a -> $b, by (-1,2)\nMove 3: $b -> $E, by (4,-4)",
        "Board: (8,8)\n$S $a $b $E",
        "Squares run from (1,1) to (8,8).\n$S\n$a\n$b\n$E",
        "Squares run from (1,1) to (8,8).\nStep 0: $S\nStep 1: $a\nStep 2: $b\nStep 3: $E",
        "Valid range: (1,1)-(8,8)\nSteps:\n$S\n$a\n$b\n$E",
        "Cannot go from $S to $c\n$S -> $a -> $b -> $E",
        "From $S\nto $E\n$S $a $b $E",
        "From $S to $E in 3 moves via $S, $a, $b, $E",
        "Destination $E reached!\n$S\n$a\n$b\n$E",
        "$E found after 57 tries\n$S\n$a\n$b\n$E",
        "Shortest path: $S $a $b $E",
        "Path found by backtracking: $S $a $b $E",
        "| Step | Square |\n|------|--------|\n| 0 | $S |\n| 1 | $a |\n| 2 | $b |\n| 3 | $E |",
        "De $S a $E:\nPaso 0: $S\nPaso 1: $a\nPaso 2: $b\nPaso 3: $E",
        "Von $S nach $E\nWeg: $S $a $b $E",
    ],
)
def test_one_path_is_read_as_it_was_meant(text):
    assert to_one_end(text).paths == paths("SabE")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("[[$S, $a, $E], [$S, $F]]", "SaE SF"),
        ("['$S$a$E', '$S$F']", "SaE SF"),
        ("$S$a$E$S$b$F", "SaE SbF"),
        ("$S to $a to $E\n$S to $F", "SaE SF"),
        ("$S to $E\n$S to $F", "SE SF"),
        ("Exit $E:\n  $S$a$E\n  $S$b$E\nExit $F:\n  $S$F", "SaE SbE SF"),
        ("Dead end: $S$c\nEscape: $S$a$E\n$S$b dead end", "SaE"),
        ("Moving $S -> $a\nMoving $a -> $E\n$S$a$E", "SaE"),
        ("At $S\nAt $c\nAt $a\nAt $E\n$S$a$E", "SaE"),
        ("Dead ends:\n$b\n$c\nPaths:\n$S$a$E", "SaE"),
        ("Exits:\n$E\n$F\n$S$a$E\n$S$F", "SaE SF"),
        ("Shortest path: $S$F\nOther path: $S$a$E", "SF SaE"),
        ("$E <- $S$a$E\n$F <- $S$F", "SaE SF"),
        ("Backtracking solution: $S$a$E\n$S$F", "SaE SF"),
        ("Shortest first:\n$S$F\n$S$a$E", "SF SaE"),
        ("Escaped after 2 dead ends: $S$F\nEscaped: $S$a$E", "SF SaE"),
        ("Start $S exit $E: $S$a$E", "SaE"),
        ("$S$a$E\n$S$a$E", "SaE SaE"),
        ("$S$a$E\n$S$b", "SaE Sb"),
        ("$S$a$E\n$S", "SaE S"),
        ("$S$a$E\n$E", "SaE E"),
        ("Path: $S$S$a$E", "SSaE"),
        ("Path: $S$a$E$E", "SaEE"),
        ("$S$a$E\nBonus: $b$c$F", "SaE bcF"),
        ("$S$a$E\nOne more: $S $F", "SaE SF"),
        ("$S$a -> exit $E", "Sa"),
        ("Dropped in at: $S$a$E", "aE"),
        ("Dropped in at: $S\nNo way out.", ""),
        ("Dropped in at: $S\nStuck at $a", ""),
    ],
)
def test_several_paths_are_read_as_they_were_printed(text, read):
    assert to_any_end(text).paths == paths(read)


@pytest.mark.parametrize("notation", ["{},{}", "{}, {}", "{} {}", "[{}][{}]", "r{}c{}", "x: {}, y: {}", "({}.0, {}.0)"])
@pytest.mark.parametrize("text", ["$S\n$a\n$b\n$E\n3 moves", "$S -> $a -> $b -> $E", "1: $S\n2: $a\n3: $b\n4: $E"])
@pytest.mark.parametrize("echo", ["", "From (2,1) to (7,0):\n", "(2,1) -> (7,0)\n", "0 1 0 0\n2 1 0 0\n"])
def test_a_path_needs_no_brackets(notation, text, echo):
    assert to_one_end(echo + text, notation).paths == paths("SabE")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Start: $S\n$a\n$b\n$E", "abE"),
        ("Start: $S\nEnd: $E\nMove 1: $a\nMove 2: $b\nMove 3: $E", "abE"),
        ("$S\n$a\n$b\nReached $E", "Sab"),
        ("$S\n$a\n$b\n$E reached!", "Sab"),
        ("$S\n$S\n$a\n$b\n$E", "SSabE"),
        ("$S -> $E\nSquares visited: $S $a $b $E", "SE"),
        ("Working:\n$S $c\nAnswer:\n$S $a $b $E", "Sc SabE"),
        ("Raw: $E $b $a $S\nPath: $S $a $b $E", "EbaS SabE"),
    ],
)
def test_two_way_output_is_read_strictly_with_the_kinder_reading_among_the_others(text, read):
    reading = to_one_end(text)
    assert reading.paths == paths(read)
    assert paths("SabE") in reading.others


@pytest.mark.parametrize("text", ["$S\n$a\n$b", "From $S to $E:\n$a $b $E", "$S $a $E\n$S $a $E"])
def test_plainly_wrong_output_has_no_other_reading(text):
    assert to_one_end(text).others == ()


@pytest.mark.parametrize(
    ("line", "extra"),
    [("Longest: $S$a$E", "SaE"), ("Shortest:\n$S$F", "SF"), ("Shortest: $S$c$F", "ScF"), ("Debug: $S$c$F", "ScF")],
)
def test_no_label_hides_one_path_more(line, extra):
    reading = to_any_end(f"$S$F\n$S$a$E\n{line}")
    assert reading.paths == paths(f"SF SaE {extra}")
    assert paths("SF SaE") in reading.others


def test_a_walk_may_cross_its_own_start_and_its_destination():
    assert to_one_end("$S\n$a\n$S\n$b\n$E\n$c\n$E").paths == paths("SaSbEcE")


def test_a_move_left_out_is_not_taken_for_a_wrapped_line():
    assert to_one_end("$S -> $a\n$b -> $E").paths == paths("Sa bE")


def test_cells_in_a_message_are_not_listed():
    assert to_one_end("There is no way from $S to $E.") == Reading(paths("SE"), listed=False)
    assert to_one_end("Nothing to see.") == Reading()


def test_without_ends_each_line_of_cells_is_a_path():
    assert read_paths(spell("$a $b $c\n$b $c $a")).paths == paths("abc bca")


PIECES = [
    "$S",
    "$a",
    "$E",
    "$F",
    "\n",
    " ",
    " to ",
    " -> ",
    ":",
    ",",
    "Start: ",
    "Exit ",
    "Path 1: ",
    "Move 2: ",
    "!",
    "3",
]


@SEEDED
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_the_reader_invents_no_cell_and_keeps_their_order(text):
    for reading in (to_one_end(text), to_any_end(text)):
        assert all(path for found in (reading.paths, *reading.others) for path in found)
        remaining = iter(read_cells(spell(text)))
        assert all(cell in remaining for path in reading.paths for cell in path) or not reading.listed


@SEEDED
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from("SE"))
def test_a_reading_remembered_by_its_shape_is_the_reading_made_afresh(text, end):
    def readings():
        for cells in (CELLS, dict(zip(CELLS, reversed(CELLS.values()), strict=True))):
            yield read_paths(spell(text, cells=cells), cells["S"], cells[end])

    remembered = list(readings())
    with patch("grader.engine.grids.paths._LONGEST_KEPT", -1):
        assert list(readings()) == remembered


@pytest.mark.full(quick=4)
@pytest.mark.parametrize("piece", ["9", "(", "(9", " ", "1,", "row ", "a.", ":", "moves ", "1.", "[1]", "\x1b["])
def test_a_flood_around_an_answer_does_not_hide_it(piece):
    """Long enough that a pattern which backtracked, or a number parsed whole, would stall or raise."""
    text = f"{piece * 30_000}.\n" + spell("Steps:\n$S\n$a\n$E\n2 moves.\n") + piece * 30_000
    assert to_one_end(text).paths == paths("SaE")
    assert read_counts(text, ["move"]) == [2]
    assert 2 in read_numbers(text)


def test_indented_json_is_read_though_each_number_has_a_line_of_its_own():
    paths = (((1, 1), (1, 2), (0, 3)), ((1, 1), (2, 0)))
    assert read_paths(json.dumps(paths, indent=4), (1, 1), lambda cell: 0 in cell).paths == paths
