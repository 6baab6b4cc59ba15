"""One problem, ready to be shown: its picture, its input files, its dialogue and how to run it again."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.domain.grade import Example, Problem
from grader.domain.text import shorten
from grader.kinds.registry import kind_of
from grader.reporting.drawing import picture_of
from grader.reporting.html.board import Board, lay_out
from grader.reporting.html.dialogue import Dialogue, ScreenRow, dialogue, file_lines
from grader.reporting.replaying import Replay

_LONGEST_INPUT = 1_000


@dataclass(frozen=True)
class Shown:
    problem: Problem
    board: Board | None
    given: str = ""
    files: tuple[tuple[str, tuple[ScreenRow, ...]], ...] = ()
    dialogue: Dialogue | None = None
    replay: Replay | None = None


def show(problem: Problem, replay: Callable[[Example], Replay]) -> Shown:
    picture = picture_of(problem.findings)
    board = lay_out(picture) if picture else None
    if not (example := problem.example):
        return Shown(problem, board)
    return Shown(
        problem,
        board,
        given=shorten(kind_of(example.input).given(example.input, example.dialect), _LONGEST_INPUT),
        files=tuple((name, file_lines(text)) for name, text in example.input.files.items()),
        dialogue=dialogue(example.input, example.transcript, example.dialect),
        replay=replay(example),
    )
