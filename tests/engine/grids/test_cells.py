import pytest

from grader import read_cells
from tests.engine.grids.printing import NOTATIONS


@pytest.mark.parametrize("notation", [*NOTATIONS, "{},{}", "[{}][{}]", "{} {}", "{{'row': {}, 'col': {}}}"])
def test_cells_are_read_in_any_notation(notation):
    assert read_cells(f"{notation.format(2, 10)}\n{notation.format(0, -1)}") == [(2, 10), (0, -1)]


@pytest.mark.parametrize(
    "text",
    ["row (1-8)", "[0, 1, 0]", "0 1 0", "[0][1][0]", "1,024 tries", "(2.5, 1)", "[12:30]", "(1/3)", "Knight.java:12"],
)
def test_other_numbers_are_no_cells(text):
    assert read_cells(text) == []


def test_the_most_telling_notation_decides():
    assert read_cells("3 4\n(2,1)") == [(2, 1)]
