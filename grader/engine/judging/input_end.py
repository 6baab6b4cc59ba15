"""Finding the programs that are right through a pipe, though not when their answers are typed one by one.

`sys.stdin.read()` waits for an end that the model never needed, and so does a silent `while (in.hasNextInt())` around
the whole program. For these, every input ends. `while (reader.ready())` finds nothing typed ahead and gives up, so it
gets each input from a file. A program that asks again, after bad input or after its answer, still "wants more input".
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.base.values.case import Case, InputMode
from grader.base.values.submission import Source
from grader.base.values.suite import Group, Suite
from grader.base.values.transcript import Transcript
from grader.engine.checks.checker import Checker
from grader.engine.comparing.turns import asks, is_filter
from grader.engine.languages.registry import traits
from grader.engine.running.runner import SandboxedRunner

_MOST_PROBES = 3

NOTES: dict[InputMode, str] = {
    "ended": "The program reads to the end of its input, so each input was ended, as if it came from a file.",
    "file": "The program reads only the input that is already there, so it was given each input from a file.",
}


def probes(suite: Suite, *, ending: bool = False) -> Iterator[tuple[Group, Case]]:
    """The cases that decide how a program is given its input: the first examples of the lowest scored group.

    They are the same whatever else has run. They are taken from the inputs that do not end, or with `ending` from those
    that do.
    """
    for group in suite.groups:
        typed = [case for case in group.cases if case.input.answers and case.input.ends == ending]
        if group.scored and typed:
            examples = [case for case in typed if case.example]
            yield from ((group, case) for case in (examples or typed)[:_MOST_PROBES])
            return


def feeding_for(runner: SandboxedRunner, suite: Suite, checker: Checker, *, has_waited: bool) -> InputMode:
    """How the program must be given its input: typed, typed and then ended, or from a file.

    It is run to find out only if it `has_waited` for more input, or if it looks at what is there to read.
    """
    if has_waited and _needs_the_end(runner, suite, checker):
        return "ended"
    if looks_at_input(runner.program.sources) and _needs_a_file(runner, suite, checker):
        return "file"
    return "typed"


def looks_at_input(sources: Sequence[Source]) -> bool:
    """Whether the source asks if input is waiting, as `reader.ready()` does."""
    return any(re.search(traits(source.language).looks_at_input, source.text) for source in sources)


def squeezed(run: Transcript) -> str:
    """A run's output without whitespace, since each answer that is typed adds a line break."""
    return "".join(run.output.split())


def _needs_the_end(runner: SandboxedRunner, suite: Suite, checker: Checker) -> bool:
    """Whether the program waits for the end of its input, as opposed to asking for more than it should."""
    for group, case in probes(suite):
        waiting = runner.run(case.input).transcript
        if waiting.limit:
            return False
        if waiting.ending != "wants-input":
            continue
        findings = [finding for found in checker.judge(group.checks, case, waiting).values() for finding in found]
        has_answered = all(finding.code == "wants-input" for finding in findings)
        if has_answered and _asks_for_more(waiting):
            continue
        piped = replace(runner, feeding="ended").run(case.input).transcript
        if piped.limit:
            return False
        is_right = not checker.judge(group.checks, case, piped)
        if has_answered:
            if is_right and _ends_in_silence(waiting, piped):
                return True
        elif is_right or _answers_only_at_the_end(waiting, piped):
            return True
    return False


def _asks_for_more(waiting: Transcript) -> bool:
    """Whether the last line that the program printed may be a prompt, as "Again? y/n" is."""
    said = waiting.reply.output
    last_line = said.rstrip().rpartition("\n")[2]
    return not said.endswith("\n") or asks(last_line) or "?" in last_line


def _ends_in_silence(waiting: Transcript, piped: Transcript) -> bool:
    """Whether the program is a filter that exits, with nothing more to say, once its input ends.

    It shows no prompt before its first read, so its last line is no prompt either.
    """
    return is_filter(piped) and piped.ending == "exited" and piped.output.split() == waiting.output.split()


def _answers_only_at_the_end(waiting: Transcript, piped: Transcript) -> bool:
    """Whether the program asked for nothing more, and printed only once its input ended.

    Such a program is judged on that output, right or wrong.
    """
    asked = waiting.reply.output.strip() or waiting.reply.errors.strip()
    return not asked and piped.ending == "exited" and piped.output.split() != waiting.output.split()


def _needs_a_file(runner: SandboxedRunner, suite: Suite, checker: Checker) -> bool:
    """Whether the program fails with answers left unread, and does otherwise when its input comes from a file."""
    for group, case in (*probes(suite, ending=True), *probes(suite)):
        typed = runner.run(case.input).transcript
        has_read_all = len(typed.answers) == len(case.input.answers)
        if has_read_all or not checker.judge(group.checks, case, typed):
            continue
        from_file = replace(runner, feeding="file").run(case.input).transcript
        if from_file.limit:
            return False
        if squeezed(from_file) != squeezed(typed):
            return True
    return False
