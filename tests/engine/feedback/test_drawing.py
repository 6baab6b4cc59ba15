from grader import Picture, Route
from grader.engine.feedback.drawing import draw


def drawn(*routes):
    grid = ("..D", ".#.", "S..")
    return draw(Picture(grid=grid, rows=(3, 2, 1), columns=(1, 2, 3), legend="S start, D end", routes=routes))


def test_a_step_stands_beside_a_mark_that_the_legend_names():
    assert drawn(Route("Yours", ((1, 1), (2, 2), (3, 3)))) == [
        "Yours",
        "     1   2   3",
        "  +------------",
        "3 |  .   .  D2",
        "2 |  .   1   .",
        "1 | S0   .   .",
        "S start, D end",
        "Numbers are steps, counted from 0",
    ]


def test_a_step_off_the_grid_is_drawn_outside_it():
    assert drawn(Route("Yours", ((1, 1), (0, 5)), fault=1)) == [
        "Yours",
        "     1   2   3   5",
        "  +----------------",
        "3 |  .   .   D",
        "2 |  .   #   .",
        "1 | S0   .   .",
        "0 |              1!",
        "S start, D end",
        "Numbers are steps, counted from 0; ! is the step at fault; blank cells are off the grid",
    ]


def test_the_step_at_fault_is_drawn_however_many_others_leave_the_grid():
    lines = drawn(Route("Yours", tuple((-n, -n) for n in range(50)), fault=49))
    assert len(lines) < 12
    assert lines[-3].split() == ["-49", "|", "49!"]


def test_a_cell_that_is_visited_again_shows_it():
    there_and_back = ((1, 1), (2, 2)) * 3
    lines = drawn(Route("Yours", there_and_back[:5], fault=3))
    assert [line.split()[2:] for line in lines[4:6]] == [[".", "1,3!", "."], ["S0,2+", ".", "."]]


def test_paths_side_by_side_share_their_rows():
    lines = drawn(Route("Yours", ((1, 1), (4, 2)), fault=1), Route("Right", ((1, 1), (2, 2)), "expected"))
    assert lines[0].split() == ["Yours", "Right"]
    assert lines[3].split() == ["4", "|", "1!", "4", "|"]
