"""How a reader can run a failing case again."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.base.text import shell_words, shorten, unix_lines
from grader.base.values.grade import FailingCase, Grade
from grader.base.values.results import Results, replay_command
from grader.base.values.seed import DEFAULT_SEED
from grader.engine.feedback.drawing import is_shown_whole
from grader.engine.kinds.registry import kind_of

_LONGEST_INPUT = 20_000


@dataclass(frozen=True)
class Replay:
    """A sentence, and the lines that it introduces: a command, or an input."""

    lead: str
    lines: tuple[str, ...]


def by_command(command: str, example: FailingCase) -> Replay:
    """How whoever ran the grader can replay the example. `command` lacks only the case's id."""
    return Replay("To run this case again:", (replay_command(command, example.case),))


def in_bundle(seed: int, example: FailingCase) -> bool:
    """Whether the students' bundle has this case. It is made with the default seed and without the hidden groups.

    For any other case its command would fail, or would run another input under the same id.
    """
    return seed == DEFAULT_SEED and example.visible


def for_student(seed: int, example: FailingCase) -> Replay:
    """How a student can replay the example, with the bundle but without the grader or the instructor's folders."""
    if in_bundle(seed, example):
        lead = r"To run this case again, in the self-check's folder with your program (on Windows, with .\check.cmd):"
        return Replay(lead, (shell_words("sh", "check.sh", "--replay", example.case, windows=False),))
    text = shorten("\n\n".join(_steps(example)), _LONGEST_INPUT)
    return Replay("The self-check may not have this case. To run it yourself:", tuple(text.split("\n")))


def instructor_commands(results: Results, grade: Grade) -> list[str]:
    """The `grader replay` command for each case that the student's feedback speaks of."""
    cases = (problem.example.case for problem in (*grade.problems, *grade.advisories) if problem.example)
    return [replay_command(results.replays[grade.student], case) for case in dict.fromkeys(cases)]


def _steps(example: FailingCase) -> Iterator[str]:
    """The whole input, ready to be copied. The dialogue lacks any answer that the program did not read."""
    input, dialect = example.input, example.dialect
    for name, text in input.files.items():
        if is_shown_whole(text):
            yield f"Save the file above as {name}."
        else:
            yield f"Save this as {name}:\n" + unix_lines(text).removesuffix("\n")
    yield kind_of(input).by_hand(input, dialect)
    answers = example.transcript.answers if input.player else input.answers
    if answers:
        yield "\n".join(["Type these lines:", *answers])
    if input.stdin is not None:
        yield "Give it this input, and then end that:\n" + input.stdin.removesuffix("\n")
    if input.ends:
        yield "End the input with Ctrl-D (on Windows, Ctrl-Z and Enter)."
