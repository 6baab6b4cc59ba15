"""A group from one step of GitHub Classroom's autograder, which earns all of its points or none."""

import posixpath
import re
from dataclasses import dataclass

from grader.authoring.importing.chosen_tests import chosen_by
from grader.authoring.importing.draft import Draft, DraftGroup, NotCarriedOver
from grader.authoring.importing.groups_of_tests import group_of_tests, provide_if_a_tester
from grader.authoring.importing.libraries import is_set_up, read_java_libraries
from grader.authoring.importing.old_course import OldCourse
from grader.authoring.importing.program_runs import ProgramRun, literally, printed_by, program_run, usable
from grader.authoring.importing.shell import Command, Pipeline, option_values, pipelines
from grader.base.keys import flow_yaml

_LINTERS_SETTINGS = {
    "flake8": (".flake8", "setup.cfg", "tox.ini"),
    "pylint": (".pylintrc", "pylintrc"),
    "ruff": ("ruff.toml", ".ruff.toml", "pyproject.toml"),
}


@dataclass(frozen=True)
class Step:
    """One test of GitHub Classroom: a command, what is `typed` into it, and what it is `expected` to print.

    `comparison` is "exact" or "regex". Under any other, the output has to include the expected text. With
    `shares_points`, each unit test that it runs earns a share.
    """

    name: str
    command: str
    set_up: str = ""
    typed: str = ""
    expected: str = ""
    comparison: str = ""
    points: float | None = None
    shares_points: bool = False


def group_for(step: Step, course: OldCourse, draft: Draft) -> DraftGroup:
    """The group that runs the same tests, program or linter as the step. Raises NotCarriedOver if none can."""
    chain, says_its_verdict, is_inverted = _without_the_verdict(pipelines(step.command), step, draft)
    folder, tests, runs, linters = "", list[str](), list[ProgramRun](), list[Command]()
    for pipeline in chain:
        first = pipeline.commands[0]
        if pipeline.after == "||":
            raise NotCarriedOver("it has a second way to pass")
        if first.tool == "cd":
            folder = posixpath.normpath(posixpath.join(folder, *first.arguments[:1]))
        elif (chosen := chosen_by(first, course, folder)) is not None:
            tests += chosen
        elif first.tool in _LINTERS_SETTINGS and "format" not in first.arguments:
            linters.append(first)
        elif run := program_run(pipeline, step.typed, course, draft, folder):
            runs.append(run)
        elif not is_set_up(first, course, draft):
            raise NotCarriedOver(f"the grader cannot tell what {first.tool} checks")
    if not (tests or runs or linters):
        return _that_it_compiles(step, draft)
    if sum(map(bool, (tests, runs, linters))) > 1 or linters[1:] or (is_inverted and len(runs) != 1):
        raise NotCarriedOver("it does several things")
    if runs:
        is_a_tester = provide_if_a_tester(runs[0].program, course, draft)
        if not (is_a_tester or step.expected or runs[0].is_piped or runs[0].program in draft.programs):
            raise NotCarriedOver("it asks only that the program ends well, as one does that does nothing")
        if "java" in step.command:
            read_java_libraries(course, draft)
        group = _group_of_runs(step, runs, says_its_verdict=says_its_verdict, is_inverted=is_inverted)
    else:
        group = group_of_tests(step.name, tests, course, draft) if tests else _linting(step, linters[0], course, draft)
        if step.expected and not says_its_verdict:
            draft.leave_out(f'what "{step.name}" expects its tool to print. It passes when all that it runs does.')
    group.points = step.points
    if step.shares_points:
        group.keys["partial"] = "true"
    return group


def _that_it_compiles(step: Step, draft: Draft) -> DraftGroup:
    """The group for a step that only builds the program.

    Any output passes, on an input that another step has. A hand-in that passes nothing else goes to review.
    """
    runs = (group for group in draft.groups if group.first_input is not None)
    other = max(runs, key=lambda group: group.program in step.command, default=None)
    if not other or not re.search(r"javac|mvn|gradle", step.command):
        raise NotCarriedOver("it runs no test and no program")
    example = flow_yaml.mapping({**(other.first_input or {}), "matches": '"^"'})
    return DraftGroup(step.name, other.program, step.points, {"examples": [example], "checks": "[matches]"})


def _without_the_verdict(chain: list[Pipeline], step: Step, draft: Draft) -> tuple[list[Pipeline], bool, bool]:
    """Takes an end such as "&& echo OK || echo NO" off the chain.

    It returns the rest, whether there was such an end, and whether the step expects the rest to fail.
    """
    said: dict[str, str] = {}
    while chain[1:] and chain[-1].after in ("&&", "||") and [one.tool for one in chain[-1].commands] == ["echo"]:
        said[chain[-1].after], chain = printed_by(chain[-1].commands[0]), chain[:-1]
    passing = {after for after, text in said.items() if step.expected and step.expected.strip() in text}
    if "||" in said and len(passing) != 1:
        draft.leave_out(f'that "{step.name}" passed whatever the program did. Here its checks have to pass.')
        passing = {"&&"}
    return chain, bool(passing), passing == {"||"}


def _group_of_runs(step: Step, runs: list[ProgramRun], *, says_its_verdict: bool, is_inverted: bool) -> DraftGroup:
    if len({run.program for run in runs}) > 1:
        raise NotCarriedOver("it runs several programs")
    last = runs[-1]
    if is_inverted:
        last.patterns = [rf"\A(?![\s\S]*(?:{pattern}))" for pattern in last.patterns]
    elif step.expected and not says_its_verdict:
        if runs[1:] or last.is_piped:
            raise NotCarriedOver("what it expects is not the output of one run")
        if step.comparison == "exact":
            last.keys["output"] = flow_yaml.quoted(step.expected.strip())
        else:
            last.patterns.append(
                _from_javascript(step.expected) if step.comparison == "regex" else literally(step.expected)
            )
    by_input: dict[str, ProgramRun] = {}
    for run in runs:
        if by_input.setdefault(str(run.keys), run) is not run:
            by_input[str(run.keys)].patterns += run.patterns
    group = DraftGroup(step.name, last.program, keys={"examples": [run.example() for run in by_input.values()]})
    group.first_input = {key: value for key, value in runs[0].keys.items() if not key.startswith("output")}
    if any(key.startswith("output") for run in runs for key in run.keys):
        group.keys["compare"] = "exact"
    elif all(run.is_piped for run in runs):
        group.keys["checks"] = "[matches]"
    return group


def _from_javascript(pattern: str) -> str:
    """A Python pattern for one in JavaScript's syntax, where ^ and $ are the ends of the whole output."""
    pattern = re.sub(r"\(\?<(?=\w)", "(?P<", pattern).replace("[^]", r"[\s\S]")
    return usable(f"(?-m:{pattern})" if re.search(r"(?<![\\[])[$^]", pattern) else pattern)


def _linting(step: Step, command: Command, course: OldCourse, draft: Draft) -> DraftGroup:
    options = ("--config", "--rcfile")
    names = [*option_values(command.arguments, *options), *_LINTERS_SETTINGS[command.tool]]
    settings = [path for path in map(posixpath.normpath, names) if path in course.files][:1]
    draft.copy(settings)
    others = [word for word in command.arguments if word.startswith("-") and not word.startswith(options)]
    if others:
        draft.leave_out(f"the options {' '.join(others)} of {command.tool}. Put them into its settings file.")
    lint = flow_yaml.mapping({command.tool: flow_yaml.quoted(settings[0])}) if settings else command.tool
    return DraftGroup(step.name, "", keys={"lint": lint, "per_finding": f"{step.points or 100:g}"})
