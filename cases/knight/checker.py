"""Checks for the knight. Most pairs have several shortest paths, so a path is judged by its properties."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import Any, NamedTuple

from grader import Cell, Finding, Input, Picture, Reading, Route, Transcript, read_counts, read_near_misses, read_paths

Path = tuple[Cell, ...]
Facts = dict[str, Any]

_SIDE = 8
_NUMBERS = tuple(range(1, _SIDE + 1))
_SQUARES = frozenset(product(_NUMBERS, repeat=2))
_JUMPS = frozenset((a, b) for a in _SQUARES for b in _SQUARES if abs((a[0] - b[0]) * (a[1] - b[1])) == 2)
_NOUNS = ("move", "step", "jump", "hop")
_MEASURED = r"(?i)total|count|length|distance|\A[-\d.\s]*\Z"
_COMPLAINT = r"(?i)invalid|illegal|error|wrong|bad|must|not |n't|off the|outside|out of|no path"
_HEADING = r"(?im)^\W*(?:steps|path):"
_MOST_DRAWN = 1000
_TWO_WAYS = "its path can be read two ways"
_UNCLEAR_COUNT = "its count of moves cannot be told from another number"
_FOREIGN_COUNT = "its count of moves may be in another language"


class _Answer(NamedTuple):
    """What followed the last answer typed. `text` is the stream that holds the path, and `aside` the other one.

    `moves` is the length of the path if there is just one and it is legal, and otherwise None.
    """

    start: Cell
    goal: Cell
    text: str
    aside: str
    reading: Reading
    moves: int | None


def legal(input: Input, expected: Facts, transcript: Transcript) -> Finding | None:
    """The path runs from the start to the destination, on the board, by knight moves."""
    answer = _answer(input, expected, transcript)
    return None if answer.moves is not None else _judge(answer, lambda paths: _illegal(answer, paths, expected))


def under_ten(input: Input, expected: Facts, transcript: Transcript) -> Finding | None:
    """The path is legal and has fewer than 10 moves."""
    answer = _answer(input, expected, transcript)
    if answer.moves is not None and answer.moves < 10:
        return None
    return _within(9, "too-long", "it must have fewer than 10", answer, expected)


def shortest(input: Input, expected: Facts, transcript: Transcript) -> Finding | None:
    """The path is legal and none is shorter."""
    answer, fewest = _answer(input, expected, transcript), expected["moves"]
    if answer.moves == fewest:
        return None
    return _within(fewest, "not-shortest", f"{fewest} {'is' if fewest == 1 else 'are'} enough", answer, expected)


def counted(input: Input, expected: Facts, transcript: Transcript) -> Finding | None:
    """The printed count is the number of moves in the printed path. On an illegal path, no count is called wrong."""
    answer = _answer(input, expected, transcript)
    counts = read_counts(answer.text, _NOUNS) or read_counts(answer.aside, _NOUNS, unnamed=False)
    if counts == [answer.moves]:
        return None
    finding = _judge(answer, lambda paths: _miscounted(answer, paths, counts, expected))
    if not finding or finding.doubt or finding.code not in ("no-count", "wrong-count"):
        return finding
    if not _may_count(answer, counts):
        return finding
    return finding.in_doubt(_UNCLEAR_COUNT if counts else _FOREIGN_COUNT)


def stays_put(input: Input, expected: Facts, transcript: Transcript) -> Finding | None:
    """Asked to go nowhere, the program prints something, but no move and no count other than 0."""
    answer = _answer(input, expected, transcript)
    start, reading, text = answer.start, answer.reading, answer.text if answer.text.strip() else answer.aside
    there = f"The knight is already on {_square(start)}"
    if not text.strip():
        message = f'{there}, and the program printed nothing. Say so, or print "0 moves."'
        return Finding("no-message", message, _draw(start, start))
    moved = _moved(answer)
    # A number in a message is no count, unless something says so.
    counts = read_counts(text, _NOUNS, unnamed=reading.listed or bool(re.search(_MEASURED, text)))
    if not any(counts) or (moved and not moved.doubt):
        return moved
    message = f"{there}, so the count is 0, but the output says {_either(counts)}."
    miscounted = Finding("wrong-count", message, _draw(start, start))
    if 0 not in (*counts, *read_counts(text, _NOUNS, possible=True)):
        return miscounted
    return miscounted.in_doubt(_UNCLEAR_COUNT, *(moved.causes if moved else ()))


def _moved(answer: _Answer) -> Finding | None:
    """A message may name any square. Prose is a path only where it leads away from the start."""
    start, reading = answer.start, answer.reading
    moving = [path for path in reading.paths if set(path) != {start} and (reading.listed or path[0] == start)]
    if not moving:
        return None
    path = moving[0]
    at = next(i for i, cell in enumerate(path) if cell != start)
    why = f"The knight is already on {_square(start)}, so it needs no move"
    message = f"{why}, but the output goes to {_square(path[at])}."
    finding = Finding("needless-move", message, _draw(start, start, _printed(path, at)))
    for paths, causes in read_near_misses(answer.text, start, start, first=1):
        if all(set(path) == {start} for path in paths):
            return finding.in_doubt(*causes)
    return finding if reading.listed else finding.in_doubt(_TWO_WAYS)


def refused(input: Input, expected: Facts, transcript: Transcript) -> Finding | None:
    """The program prints something after the last answer that it read, but no path."""
    if "bad" not in expected:
        raise ValueError(f'"refused" is a check for bad input, but these are good: {input.describe()}')
    why = f'"{expected["bad"]}" is not a whole number from 1 to {_SIDE}'
    start, goal = _cell(input.answers[:2]), _cell(input.answers[2:])
    texts = (transcript.reply.output, transcript.reply.errors)
    if not any(text.strip() for text in texts):
        message = f"{why}, but the program printed nothing after the last answer that it read. Say what is wrong."
        return Finding("no-message", message)
    for text in texts:
        reading = read_paths(text, start, goal)
        path = max(reading.paths, key=len, default=())
        if reading.listed and (len(path) > 2 or _claims_short_path(text)):
            at = next((i for i, cell in enumerate(path) if cell not in _SQUARES), None)
            message = f"{why}, but the program printed a path. Print a message and stop instead."
            return Finding("not-refused", message, _draw(start, goal, _printed(path, at)))
    return None


def ends(input: Input, expected: Facts, transcript: Transcript) -> Finding | None:
    """Stands in for the built-in check, to say what the assignment asks for after bad input."""
    if not transcript.asks_for_more:
        return None
    if "bad" in expected:
        message = f'"{expected["bad"]}" is bad input, and the program asked again. Print a message and exit.'
    else:
        message = "The program asked for more input after its answer. It must exit instead."
    return Finding("wants-input", message)


def _claims_short_path(text: str) -> bool:
    """A message may list a square or two, as in "(9,1) -> (2,2) is invalid, 0 moves"."""
    counts = read_counts(text, _NOUNS, unnamed=False)
    if re.search(_COMPLAINT, text):
        return any(count > 0 for count in counts)
    return bool(counts or re.search(_HEADING, text))


def _answer(input: Input, expected: Facts, transcript: Transcript) -> _Answer:
    if "bad" in expected:
        raise ValueError(f'only "refused" can check bad input, and this is bad: {input.describe()}')
    return _find_answer(transcript.reply.output, transcript.reply.errors, *input.answers)


# Every check of a case asks the same, one after another.
@lru_cache(maxsize=1)
def _find_answer(text: str, aside: str, *answers: str) -> _Answer:
    row, column, goal_row, goal_column = map(int, answers)
    start, goal = (row, column), (goal_row, goal_column)
    reading = read_paths(text, start, goal)
    if aside:
        # Just the two squares, where they are not one move apart, may be the question said back.
        echo = start != goal and reading.paths == ((start, goal),) and (start, goal) not in _JUMPS
        if echo or not _has_path(reading, start, goal):
            # Standard output has no answer, so one on standard error counts instead.
            other = read_paths(aside, start, goal)
            if other.listed:
                text, aside, reading = aside, text, other
    paths = reading.paths
    moves = len(paths[0]) - 1 if len(paths) == 1 and _is_legal(paths[0], start, goal) else None
    return _Answer(start, goal, text, aside, reading, moves)


def _is_legal(path: Path, start: Cell, goal: Cell) -> bool:
    return path[0] == start and path[-1] == goal and _JUMPS.issuperset(pairwise(path))


def _has_path(reading: Reading, start: Cell, goal: Cell) -> bool:
    """False when the text names no square, or only says the question back."""
    return reading.listed or any(cell not in (start, goal) for path in reading.paths for cell in path)


def _judge(answer: _Answer, fault: Callable[[Sequence[Path]], Finding | None]) -> Finding | None:
    """The fault of the likeliest reading, which is in doubt if another reading has none."""
    finding = fault(answer.reading.paths)
    if not finding:
        return None
    if any(fault(other) is None for other in answer.reading.others):
        return finding.in_doubt(_TWO_WAYS)
    path, causes = _meant(answer)
    return finding.in_doubt(*causes) if path and fault([path]) is None else finding


def _meant(answer: _Answer) -> tuple[Path, tuple[str, ...]]:
    """The legal path that an illegal one may mean, as when it counts from 0, and the causes. Else both are empty."""
    return ((), ()) if answer.moves is not None else _find_meant(answer.text, answer.start, answer.goal)


@lru_cache(maxsize=1)
def _find_meant(text: str, start: Cell, goal: Cell) -> tuple[Path, tuple[str, ...]]:
    for paths, causes in read_near_misses(text, start, goal, first=1):
        if len(paths) == 1 and _is_legal(paths[0], start, goal):
            return paths[0], causes
    return (), ()


def _may_count(answer: _Answer, counts: list[int]) -> bool:
    """Whether the right count is there beside other numbers, as it may be in another language."""
    path = _meant(answer)[0] or answer.reading.paths[0]
    return len(path) - 1 in (*counts, *read_counts(answer.text, _NOUNS, possible=True))


def _within(most: int, code: str, why: str, answer: _Answer, expected: Facts) -> Finding | None:
    def too_long(paths: Sequence[Path]) -> Finding | None:
        path = max(paths, key=len)
        if len(path) - 1 <= most:
            return None
        picture = _draw(answer.start, answer.goal, _printed(path), _best(expected))
        return Finding(code, f"The path has {_moves(len(path) - 1)}, but {why}.", picture)

    return _judge(answer, lambda paths: _illegal(answer, paths, expected) or too_long(paths))


def _illegal(answer: _Answer, paths: Sequence[Path], expected: Facts) -> Finding | None:
    start, goal = answer.start, answer.goal
    wrong = next((path for path in paths if not _is_legal(path, start, goal)), None)
    if not paths or (wrong and not _has_path(answer.reading, start, goal)):
        return _no_path(answer, expected)
    if wrong:
        code, message, at = _first_fault(wrong, start, goal)
        return Finding(code, message, _draw(start, goal, _printed(wrong, at), _best(expected)))
    if len(paths) == 1:
        return None
    picture = _draw(start, goal, _printed(paths[0]))
    if len(set(paths)) == 1:
        return Finding("repeated-path", f"The path is printed {len(paths):,} times. Print it once.", picture)
    return Finding("extra-path", f"The output has {len(paths):,} paths. Print just one.", picture)


def _first_fault(path: Path, start: Cell, goal: Cell) -> tuple[str, str, int]:
    """The code, the message and the index of the square at which a path that is not legal goes wrong."""
    if path[0] != start:
        message = f"The path starts on {_square(path[0])}, but it must start on {_square(start)}."
        return "wrong-start", message + _why_elsewhere(path, start, goal), 0
    for at, (here, there) in enumerate(pairwise(path), 1):
        if (here, there) not in _JUMPS:
            problem = "not a knight move" if there in _SQUARES else "off the board"
            return "illegal-step", f"Step {at} goes from {_square(here)} to {_square(there)}, which is {problem}.", at
    hint = " Print the destination too." if (path[-1], goal) in _JUMPS else ""
    message = f"The path ends on {_square(path[-1])}, but it must end on {_square(goal)}.{hint}"
    return "wrong-end", message, len(path) - 1


def _why_elsewhere(path: Path, start: Cell, goal: Cell) -> str:
    first, last = path[0], path[-1]
    if (last, first) == (start, goal):
        return " It is printed backwards."
    if (first[0] + 1, first[1] + 1, last[0] + 1, last[1] + 1) == (*start, *goal):
        return " Rows and columns count from 1, not from 0."
    if (first[::-1], last[::-1]) == (start, goal):
        return " Print the row first, then the column."
    return " Print the starting square too." if (start, first) in _JUMPS else ""


def _no_path(answer: _Answer, expected: Facts) -> Finding:
    trip = f"from {_square(answer.start)} to {_square(answer.goal)}"
    message = f"The output holds no path {trip}. Print each square of the path as (row,column)."
    return Finding("no-path", message, _draw(answer.start, answer.goal, _best(expected)))


def _miscounted(answer: _Answer, paths: Sequence[Path], counts: list[int], expected: Facts) -> Finding | None:
    if not paths:
        return _no_path(answer, expected)
    lengths = {len(path) - 1 for path in paths}
    if set(counts) == lengths:
        return None
    if not _has_path(answer.reading, answer.start, answer.goal):
        return _no_path(answer, expected)
    path = next((path for path in paths if len(path) - 1 not in counts), paths[0])
    moves, picture = _moves(len(path) - 1), _draw(answer.start, answer.goal, _printed(path))
    if not counts:
        return Finding("no-count", f'The output does not count the moves. Print "{moves}." after the path.', picture)
    # The count may be right for the path that was meant, and then only the path is at fault.
    if illegal := _illegal(answer, paths, expected):
        return illegal
    hint = " The starting square is not a move." if set(counts) == {len(path)} else ""
    message = f"The path has {moves}, but the output says {_either(counts)}.{hint}"
    return Finding("wrong-count", message, picture)


def _cell(answers: Sequence[str]) -> Cell | None:
    try:
        return int(answers[0]), int(answers[1])
    except ValueError:
        return None


def _square(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def _moves(count: int) -> str:
    return "1 move" if count == 1 else f"{count:,} moves"


def _either(counts: list[int]) -> str:
    return " and ".join(map(str, list(dict.fromkeys(counts))[:4]))


def _printed(path: Path, fault: int | None = None) -> Route:
    if len(path) <= _MOST_DRAWN:
        return Route("Your path", path, fault=fault)
    shown = fault if fault is not None and fault < _MOST_DRAWN else None
    return Route("The first part of your path", path[:_MOST_DRAWN], fault=shown)


def _best(expected: Facts) -> Route:
    return Route("A shortest path", tuple((row, column) for row, column in expected["path"]), "expected")


def _draw(start: Cell | None, goal: Cell | None, *routes: Route) -> Picture:
    grid = ["." * _SIDE] * _SIDE
    for square, mark in ((goal, "D"), (start, "S")):
        if square and square in _SQUARES:
            row, column = _SIDE - square[0], square[1] - 1
            grid[row] = grid[row][:column] + mark + grid[row][column + 1 :]
    legend = "S start and destination" if start == goal else "S start, D destination"
    return Picture(grid=tuple(grid), rows=_NUMBERS[::-1], columns=_NUMBERS, legend=legend, routes=routes)
