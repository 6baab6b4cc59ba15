"""Coordinates, in the notations that people print them in."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from grader.base.text import plain
from grader.base.values.finding import Cell

# Every repetition is bounded, so that no text costs more than a constant for each character.
_PAD = r"[ \t]{0,6}+"
# Indented JSON gives each number a line of its own.
_WRAP = r"(?:\n[ \t]{0,24}+|[ \t]{0,6}+)"
_N = r"(-?[0-9]{1,9}+)"
# A coordinate that was kept as text or as a float, or that NumPy prints.
_DRESSED = rf"(?:['\"]|np\.int[0-9]{{2}}\()?+{_N}(?:\.0{{1,2}}+)?+(?:['\"]|(?<=\(.)\)(?=[,)\]]))?"
_ROW = rf"(?:row|rank|r|x|i)['\"]?{_PAD}(?:[:=#]|- )?{_PAD}"
_COLUMN = rf"['\"]?(?:column|col|file|c|y|j)['\"]?{_PAD}(?:[:=#]|- )?{_PAD}"
_CLASS_NAME = r"\b(?:\w{1,20}+\.){0,3}+\w{1,20}+"
_NO_THIRD = r"(?!\w|\.[0-9]| ?, ?-?[0-9]| [a-z]{2,12}s\b(?! ?[:=]))"

# Most telling first. A loose one could be part of a drawn grid, so it is a cell only with no third number beside it.
BRACKETED, NAMED, *LOOSE = NOTATIONS = tuple(
    f"(?aim){pattern}"
    for pattern in (
        rf"[(\[{{<]{_WRAP}{_DRESSED}(?:{_PAD}[,;|]{_WRAP}|[ \t]{{1,6}}+){_DRESSED}{_WRAP}[)\]}}>]",
        rf"(?:(?:{_CLASS_NAME})?[(\[{{]{_PAD}['\"]?|(?<![a-z])){_ROW}{_N}{_PAD}(?:[,;|/-]|and)?{_PAD}{_COLUMN}{_N}"
        rf"(?:{_PAD}[)\]}}])?",
        rf"(?<![0-9]\])\[{_N}\]\[{_N}\](?!\[-?[0-9])",
        rf"(?<![\w.])(?<![0-9],)(?<![0-9], )([0-9]{{1,9}}+) ?, ?(?![0-9]{{3}}){_N}{_NO_THIRD}",
        rf"(?:^|(?<=[:>|;.)])(?<![0-9]\.(?=[0-9]))){_PAD}{_N}[ \t]{{1,6}}+{_N}(?={_PAD}(?:$|[-=]{{1,3}}>|[,;]))",
    )
)
# Ranges, times and fractions look the same as "(2-3)" or "2:3", and the rows of any table as "| 1 | 2 | 3 |".
# A column that is named before its row could go with the row before.
FAR_FETCHED = (
    rf"(?ai)\b(?={_COLUMN}[0-9]{{1,9}}+[, ]{{1,6}}+{_ROW}{_N}){_COLUMN}{_N}[, ]{{1,6}}+{_ROW}[0-9]++",
    r"(?a)\(?(?<![\w.:/-])([0-9]{1,2}+) ?(?:[-:;/|.]|\) ?\() ?([0-9]{1,2}+)(?!\w|[.:/][0-9])\)?",
    r"(?am)^[| \t]{0,12}+[0-9]{1,4}+[|.: \t]{1,12}+([0-9]{1,2}+)[| \t]{1,12}+([0-9]{1,2}+)[| \t]{0,12}+$",
)
# A square as chess players name it, perhaps after its piece (Nc2) or glued to the square before (a1c2).
_CHESS_NAME = r"(?a)(?:(?<![\w.])[KQRBN]?|(?<=[a-h][0-9]))([a-hA-H])([0-9])(?=[a-h][0-9]|(?!\w|\.[0-9]))"
_ROW_OF_A_BOARD = r"(?aim)^.{0,12}\ba([0-9])\W{1,6}b\1\W{1,6}c\1\b.*"
# Two numbers, each after a word. It only looks ahead, so that "step 1 row 2 column 3" gives both of its pairs.
_AFTER_LABEL = r" ?[:=]? ?([0-9]{1,2}+)"
_BETWEEN_LABELS = r"[,;/ \t]{1,4}+"
_LABELLED_PAIR = rf"\b(?=([^\W\d]{{1,20}}+){_AFTER_LABEL}{_BETWEEN_LABELS}([^\W\d]{{1,20}}+){_AFTER_LABEL})"
_MOST_LABELS_TRIED = 3


def with_labelled_pairs_as_cells(text: str) -> Iterator[str]:
    """The text with (2,3) for "fila 2, columna 3", once for each of the pairs of words that it repeats most."""
    labels = Counter((first, second) for first, _, second, _ in re.findall(_LABELLED_PAIR, text))
    for (first, second), times in labels.most_common(_MOST_LABELS_TRIED):
        if times > 1:
            yield re.sub(rf"\b{first}{_AFTER_LABEL}{_BETWEEN_LABELS}{second}{_AFTER_LABEL}", r"(\1,\2)", text)


def with_chess_names_as_cells(text: str) -> str:
    """The text with (2,3) for c2, and without a drawn board that names its squares."""

    def cell(name: re.Match[str]) -> str:
        column = "abcdefgh".index(name[1].lower()) + 1
        return f"({name[2]},{column})"

    if not re.search(_CHESS_NAME, text):
        return text
    return re.sub(_CHESS_NAME, cell, re.sub(_ROW_OF_A_BOARD, "", text))


# A checker asks for the paths in a text and then for its counts.
@lru_cache(maxsize=1)
def split(text: str, notation: str) -> tuple[tuple[Cell, ...], tuple[str, ...]]:
    """The cells in one notation, and the gaps before, between and after them."""
    parts = re.split(notation, text)
    return tuple(zip(map(int, parts[1::3]), map(int, parts[2::3]), strict=True)), tuple(parts[::3])


def read_cells(text: str) -> list[Cell]:
    """Every pair such as (2,3), [2, 3] or "row 2, column 3", in order, whether or not it is part of a path.

    The most telling notation that the text uses decides: "2 3" is a cell only where there is no better one.
    """
    text = plain(text)
    for notation in NOTATIONS:
        cells, _ = split(text, notation)
        if cells:
            return list(cells)
    return []
