import json

import pytest

from cases.knight import checker
from grader import Input
from grader.base.values.transcript import Event, Transcript
from reference.knight.solver import solve

RIGHT = "Steps:\n(2,1)\n(4,2)\n(3,4)\n(2,2)\n"
FIVE_MOVES = "(2,1) (1,3) (2,5) (4,6) (3,4) (2,2)\n"
PATH_CHECKS = [checker.legal, checker.under_ten, checker.shortest, checker.counted]


def judge(check, out, answers="2 1 2 2", err="", prompt="Row or column, (1,1) to (8,8): "):
    input = Input(answers=answers.split())
    dialogue = [event for word in input.answers for event in (Event("out", prompt), Event("typed", word + "\n"))]
    transcript = Transcript((*dialogue, Event("out", out), Event("err", err)))
    finding = check(input, json.loads(json.dumps(solve(input))), transcript)
    return [finding] if finding else []


def codes(*args, **options):
    return [finding.code for finding in judge(*args, **options)]


@pytest.mark.parametrize("check", PATH_CHECKS)
@pytest.mark.parametrize(
    "out",
    [
        RIGHT + "3 moves.\n",
        "From (2,1) to (2,2):\n(2, 1) -> (1, 3) -> (3, 4) -> (2, 2)\nMoves: 3",
        "It takes 3 moves\nStep 0: [2, 1]\nStep 1: [3, 3]\nStep 2: [4, 1]\nStep 3: [2, 2]\n",
        RIGHT + "3 moves.\nPath: (2,1) -> (4,2) -> (3,4) -> (2,2)\n",
    ],
)
def test_any_shortest_path_passes_in_any_wording(check, out):
    assert judge(check, out) == []


@pytest.mark.parametrize("check", PATH_CHECKS[:3])
@pytest.mark.parametrize(
    ("out", "code", "words", "fault"),
    [
        ("(2,1) (4,2) (4,4) (2,2)", "illegal-step", "Step 2 goes from (4,2) to (4,4), which is not a knight move.", 2),
        ("(2,1) (0,2) (1,4) (2,2)", "illegal-step", "Step 1 goes from (2,1) to (0,2), which is off the board.", 1),
        ("(4,2) (3,4) (2,2)", "wrong-start", "must start on (2,1). Print the starting square too.", 0),
        ("(1,0) (3,1) (2,3) (1,1)", "wrong-start", "count from 1", 0),
        ("(1,2) (2,4) (4,3) (2,2)", "wrong-start", "the row first", 0),
        ("(2,2) (3,4) (4,2) (2,1)", "wrong-start", "backwards", 0),
        ("(2,1) (4,2) (3,4)", "wrong-end", "ends on (3,4), but it must end on (2,2). Print the destination too.", 2),
    ],
)
def test_an_illegal_path_is_drawn_with_its_fault_beside_a_shortest_one(check, out, code, words, fault):
    [finding] = judge(check, out)
    printed, best = finding.picture.routes
    assert (finding.code, printed.fault, best.role, len(best.cells)) == (code, fault, "expected", 4)
    assert words in finding.message
    assert finding.picture.grid[6] == "SD......"


@pytest.mark.parametrize("check", PATH_CHECKS)
@pytest.mark.parametrize("out", ["", "all tests passed", "There is no way from (2,1) to (2,2)."])
def test_a_message_is_no_path(check, out):
    assert codes(check, out) == ["no-path"]


def test_a_path_printed_before_the_question_earns_nothing():
    assert codes(checker.legal, "", prompt=RIGHT) == ["no-path"]


def test_there_must_be_just_one_path():
    assert codes(checker.legal, "(2,1) (4,2) (3,4) (2,2)\n(2,1) (5,5) (2,2)") == ["illegal-step"]
    assert codes(checker.shortest, "(2,1) (4,2) (3,4) (2,2)\n" + FIVE_MOVES) == ["extra-path"]
    assert codes(checker.legal, 2 * (RIGHT + "3 moves.\n")) == ["repeated-path"]


def test_a_path_that_another_reading_would_pass_is_in_doubt():
    [finding] = judge(checker.shortest, f"First: {FIVE_MOVES}Best: (2,1) (4,2) (3,4) (2,2)")
    assert finding.doubt
    assert not judge(checker.shortest, FIVE_MOVES)[0].doubt


FROM_ZERO, SWAPPED = "it counts rows and columns from 0, not from 1", "it prints the column before the row"


@pytest.mark.parametrize("check", PATH_CHECKS[:3])
@pytest.mark.parametrize(
    ("out", "causes"),
    [
        ("(1,0) (3,1) (2,3) (1,1)", (FROM_ZERO,)),
        ("(2,1) -> (2,2)\nSteps:\n(1,0)\n(3,1)\n(2,3)\n(1,1)", (FROM_ZERO,)),
        ("(1,2) (2,4) (4,3) (2,2)", (SWAPPED,)),
        ("b1 d2 c4 b2", (SWAPPED,)),
        ("(0,1) (1,3) (3,2) (1,1)", (FROM_ZERO, SWAPPED)),
        ("(1,0) (1,1)", ()),
        ("(1,0) (3,1) (3,3) (1,1)", ()),
        ("(1,2) (4,2) (3,4) (2,2)", ()),
        ("(2,2) (3,4) (4,2) (2,1)", ()),
    ],
)
def test_a_right_path_in_other_numbers_fails_as_a_near_miss(check, out, causes):
    assert [(f.doubt, f.causes) for f in judge(check, out)] == [(bool(causes), causes)]


def test_other_numbers_do_not_excuse_a_longer_path_or_a_wrong_count():
    five_moves = "(1,0) (0,2) (1,4) (3,5) (2,3) (1,1)\n3 moves"
    assert [judge(check, five_moves)[0].doubt for check in PATH_CHECKS] == [True, True, False, False]


@pytest.mark.parametrize(
    ("out", "doubt"), [("(2,4)\n0 moves", True), ("(5,3)\n0 moves", True), ("(2,4)\n1 moves", False), ("(1,1)", False)]
)
def test_going_nowhere_in_other_numbers_is_a_near_miss(out, doubt):
    assert [f.doubt for f in judge(checker.stays_put, out, "3 5 3 5")] == [doubt]


@pytest.mark.parametrize(
    ("tail", "doubt"),
    [
        ("Der Springer betritt 4 Felder in 3 Spr\u00fcngen.", True),
        ("Casillas: 4, saltos: 3", True),
        ("Felder 4 / Z\u00fcge 3", True),
        ("Total: 4 casas, 3 pulos", True),
        ("Une solution en 3 coups", True),
        ("\u7ecf\u8fc74\u683c\uff0c\u51713\u6b65", True),
        ("Der Springer betritt 5 Felder in 4 Spr\u00fcngen.", False),
        ("4 moves over 3 rows", False),
        ("Checked 3 squares in 3 ms", False),
    ],
)
def test_a_count_in_another_language_beside_other_numbers_is_a_near_miss(tail, doubt):
    assert [f.doubt for f in judge(checker.counted, RIGHT + tail)] == [doubt]


@pytest.mark.parametrize(
    ("tail", "doubt"),
    [
        ("Tres movimientos.", True),
        ("Der Springer braucht drei Z\u00fcge.", True),
        ("\u0442\u0440\u0438 \u0445\u043e\u0434\u0430", True),
        ("\u5171\u4e09\u6b65", True),
        ("\u0663 \u062d\u0631\u0643\u0627\u062a", True),
        ("Cuatro movimientos.", False),
        ("That is the way to go.", False),
    ],
)
def test_a_count_that_another_language_spells_out_is_a_near_miss(tail, doubt):
    causes = ("its count of moves may be in another language",) if doubt else ()
    assert [f.causes for f in judge(checker.counted, RIGHT + tail)] == [causes]


@pytest.mark.parametrize(
    "form",
    ["{} {} {} {}", "N{}-N{}-N{}-N{}", "{}{}{}{}", "1. {}\n2. {}\n3. {}\n4. {}", "(2,1) -> (2,2)\n{}, {}, {}, {}"],
)
def test_chess_names_are_read_where_nothing_else_is_listed(form):
    for check in PATH_CHECKS:
        assert judge(check, form.format("a2", "b4", "d3", "b2") + "\n3 moves") == []
    assert codes(checker.legal, form.format("a2", "b4", "d4", "b2")) == ["illegal-step"]
    off_the_board = form.format("a9", "b7", "c5", "b2").replace("(2,1)", "(9,1)")
    assert codes(checker.refused, off_the_board, "9 1 2 2") == ["not-refused"]


def test_chess_names_beside_a_list_or_on_a_board_are_no_path():
    assert codes(checker.legal, "(2,1) (5,5) (2,2)\na2 b4 d3 b2") == ["illegal-step"]
    board = "\n".join(" ".join(f"{file}{rank}" for file in "abcdefgh") for rank in range(8, 0, -1))
    assert codes(checker.stays_put, f"{board}\nAlready on c3", "3 3 3 3") == []
    assert codes(checker.refused, "Squares run from a1 to h8.", "9 1 8 8") == []


def test_stderr_is_read_only_when_stdout_has_no_path():
    assert codes(checker.legal, "Going from (2,1) to (2,2)", err=RIGHT) == []
    assert codes(checker.legal, RIGHT, err="(2,1) (5,5) (2,2)") == []
    assert codes(checker.legal, "(2,1) (4,2)", "2 1 4 2", err="(2,1) (5,5) (4,2)") == []
    assert codes(checker.legal, "(2,1) (5,5) (2,2)", err=RIGHT) == ["illegal-step"]


def test_a_longer_path_is_told_how_many_moves_are_enough():
    assert [f.message for f in judge(checker.shortest, FIVE_MOVES)] == ["The path has 5 moves, but 3 are enough."]


def test_nine_moves_are_under_ten_and_ten_are_not():
    nine = "(1,1) (2,3) (1,5) (2,7) (4,8) (6,7) (8,8) (7,6) (8,4) (7,2)"
    assert codes(checker.under_ten, nine, "1 1 7 2") == []
    assert codes(checker.under_ten, nine + " (5,1)", "1 1 5 1") == ["too-long"]


@pytest.mark.parametrize(
    ("tail", "code", "doubt"),
    [("", "no-count", False), ("4 moves.", "wrong-count", False), ("3 moves.\n4 moves.", "wrong-count", True)],
)
def test_the_count_must_be_the_number_of_moves(tail, code, doubt):
    assert [(f.code, f.doubt) for f in judge(checker.counted, RIGHT + tail)] == [(code, doubt)]


def test_the_count_is_of_the_printed_path_even_when_a_shorter_exists():
    assert codes(checker.counted, FIVE_MOVES + "5 moves.") == []
    assert codes(checker.counted, FIVE_MOVES + "3 moves.") == ["wrong-count"]


@pytest.mark.parametrize(
    ("out", "err", "expected"),
    [
        ("Steps:\n(3,3)\n0 moves.", "", []),
        ("Already at (3,3)!", "", []),
        ("No moves needed. Pick two different squares from 1 to 8.", "", []),
        ("", "The squares are the same.", []),
        (" \n", "", ["no-message"]),
        ("Steps:\n(3,3)\n(4,5)\n(3,3)\n2 moves.", "", ["needless-move"]),
        ("Steps:\n(3,3)\n1 moves.", "", ["wrong-count"]),
        ("(3,3)\n1\n", "", ["wrong-count"]),
        ("Moves: -1", "", ["wrong-count"]),
    ],
)
def test_going_nowhere_takes_a_message_and_no_move(out, err, expected):
    assert codes(checker.stays_put, out, "3 3 3 3", err) == expected


@pytest.mark.parametrize(
    ("out", "err", "expected"),
    [
        ("Invalid input.", "", []),
        ("", "Invalid input.", []),
        ("Squares run from (1,1) to (8,8), so (9,1) is off the board.", "", []),
        ("Cannot move (9,1) -> (2,2): use 1 to 8.", "", []),
        ("Off the board:\n(9,1)", "", []),
        ("\n", "", ["no-message"]),
        ("Invalid input.\n(9,1)\n(7,2)\n(5,3)\n(4,1)\n(2,2)", "", ["not-refused"]),
        ("", "(9,1) (7,2) (5,3) (4,1) (2,2)", ["not-refused"]),
        ("Steps:\n(9,1)\n(2,2)\n1 moves.", "", ["not-refused"]),
    ],
)
def test_bad_input_takes_a_message_and_no_path(out, err, expected):
    assert codes(checker.refused, out, "9 1 2 2", err) == expected


@pytest.mark.parametrize(
    ("answers", "last", "ending", "told"),
    [
        (
            "9 1 2 2",
            "Column: ",
            "wants-input",
            ['"9" is bad input, and the program asked again. Print a message and exit.'],
        ),
        (
            "2 1 2 2",
            "Again? ",
            "wants-input",
            ["The program asked for more input after its answer. It must exit instead."],
        ),
        ("9 1 2 2", "Press Enter to exit", "wants-input", []),
        ("9 1 2 2", "Off the board", "exited", []),
    ],
)
def test_a_program_that_asks_again_is_told_to_exit(answers, last, ending, told):
    input = Input(answers=answers.split())
    finding = checker.ends(input, solve(input), Transcript((Event("typed", "9\n"), Event("out", last)), ending))
    assert ([finding.message] if finding else []) == told


def test_letters_can_be_refused_too():
    assert codes(checker.refused, "Not a number.", "abc 1 2 2") == []
    assert codes(checker.refused, RIGHT, "abc 1 2 2") == ["not-refused"]


@pytest.mark.parametrize(("check", "answers"), [(checker.legal, "9 1 2 2"), (checker.refused, "2 1 2 2")])
def test_an_example_in_the_wrong_group_is_not_the_students_fault(check, answers):
    with pytest.raises(ValueError, match="bad input"):
        judge(check, RIGHT, answers)
