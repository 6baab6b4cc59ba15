"""One problem, ready to be shown: its picture, its input files, its dialogue and how to run it again."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from grader.base.text import shorten
from grader.base.values.case import Input
from grader.base.values.grade import FailingCase, Grade, Problem
from grader.base.values.results import Results
from grader.classroom.pages.board import Board, lay_out
from grader.classroom.pages.dialogue import Dialogue, ScreenRow, dialogue, file_lines
from grader.engine.feedback.drawing import picture_of, stdin_title
from grader.engine.feedback.replaying import Replay, by_command
from grader.engine.kinds.registry import kind_of

_LONGEST_INPUT = 1_000


@dataclass(frozen=True)
class Shown:
    """A problem with all that a page shows of it. `given` is the input in a few words, such as the calls made."""

    problem: Problem
    board: Board | None
    given: str = ""
    files: tuple[tuple[str, tuple[ScreenRow, ...]], ...] = ()
    dialogue: Dialogue | None = None
    replay: Replay | None = None


def show(problem: Problem, replay: Callable[[FailingCase], Replay]) -> Shown:
    picture = picture_of(problem.findings)
    board = lay_out(picture) if picture else None
    example = problem.example
    if not example:
        return Shown(problem, board)
    return Shown(
        problem,
        board,
        given=shorten(kind_of(example.input).given(example.input, example.dialect), _LONGEST_INPUT),
        files=tuple((title, file_lines(text)) for title, text in _texts(example.input).items()),
        dialogue=dialogue(example.input, example.transcript, example.dialect),
        replay=replay(example),
    )


def instructors_replay(results: Results, grade: Grade) -> Callable[[FailingCase], Replay]:
    """Makes the `grader replay` command for a case. Its paths are as they were typed, so it says where they start."""
    command = results.replays.get(grade.student, "")
    lead = 'To run this case again, in the folder from which "grader grade" was run:'
    return lambda example: replace(by_command(command, example), lead=lead)


def _texts(input: Input) -> dict[str, str]:
    """The input's files and its standard input, by their titles."""
    texts = {f"The file {name}": text for name, text in input.files.items()}
    if input.stdin is not None:
        texts[stdin_title(input)] = input.stdin
    return texts
