import pytest

from grader import read_near_misses

EAST, NORTH = ((2, 2), (2, 3), (3, 4), (3, 5)), ((2, 2), (1, 1), (0, 1))
JUMPS = ((1, 2), (2, 4), (4, 5))


def on_edge(cell):
    return 0 in cell or 5 in cell


def causes(text, meant, start=(2, 2), end=on_edge, first=0):
    readings = read_near_misses(text, start, end, first=first)
    return " and ".join(next((why for paths, why in readings if paths == meant), ()))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[3,3][3,4][4,5][4,6]\n[3,3][2,2][1,2]", "it counts rows and columns from 1, not from 0"),
        ("[2,2][3,2][4,3][5,3]\n[2,2][1,1][1,0]", "it prints the column before the row"),
        ("[3,3][4,3][5,4][6,4]\n[3,3][2,2][2,1]", "from 1, not from 0 and it prints the column"),
        ("(1, 4) [2,2][2,3][3,4][3,5]\n(2, 3) [2,2][1,1][0,1]", "captions"),
        ("[2,2][2,3][3,4][3,5] ([2,2] -> [3,5])\n[2,2][1,1][0,1] ([2,2] -> [0,1])", "captions"),
        ("[2,2][2,3][3,4][3,5]\n[2,2][1,1][0,1]\nLe plus court\n[2,2][1,1][0,1]", "one path again"),
    ],
)
def test_right_paths_in_other_numbers_or_with_notes_are_offered_with_the_cause(text, words):
    assert words in causes(text, (EAST, NORTH))


@pytest.mark.parametrize(
    "text",
    [
        "[3,3][3,4][4,5][4,6]\n[2,2][1,1][0,1]",
        "[4,4][4,5][5,6][5,7]\n[4,4][3,3][2,3]",
        "[3,1][2,2][2,3][3,4][3,5]\n[3,1][2,2][1,1][0,1]",
        "[2,2][2,3][3,4][3,5]\n[2,2][1,1][0,1]\n[2,2][1,1][0,1]",
        "Weg 1: [2,2][2,3][3,4][3,5]\nWeg 2: [2,2][1,1][0,1]\nWeg 3: [2,2][1,1][0,1]",
        "",
    ],
)
def test_a_plain_fault_has_no_reading_that_clears_it(text):
    assert causes(text, (EAST, NORTH)) == ""


@pytest.mark.parametrize(
    "text", ["(1,2)\nBy (1,2) to (2,4)\nBy (2,1) to (4,5)", "(1,2)\n(2,4) by (1,2)\n(4,5) by (2,1)"]
)
def test_an_offset_may_stand_on_either_side_of_a_step(text):
    assert "second pair" in causes(text, (JUMPS,), (1, 2), (4, 5), first=1)


def test_one_side_of_whole_moves_is_not_taken_for_the_path():
    one_too_many = "(1,2) -> (2,4)\n(2,4) -> (4,5)\n(4,5) -> (6,6)"
    assert causes(one_too_many, (JUMPS,), (1, 2), (4, 5), first=1) == ""


def test_rows_are_numbered_from_0_or_1():
    with pytest.raises(ValueError, match="0 or 1, not 2"):
        causes("(2,2)", (), first=2)


@pytest.mark.parametrize(
    "text",
    [
        "fila 1, columna 1 -> fila 2, columna 3",
        "Schritt 0 Zeile: 1 Spalte: 1\nSchritt 1 Zeile: 2 Spalte: 3",
        "řádek=1; sloupec=1\nřádek=2; sloupec=3\n1 tah",
    ],
)
def test_rows_and_columns_may_be_named_in_any_language(text):
    readings = list(read_near_misses(text, (1, 1), (2, 3), first=1))
    assert ((((1, 1), (2, 3)),), ("it names rows and columns in words of its own",)) in readings
