"""The command that a Gradescope bundle's setup.sh and run_autograder run. Only instructors see what it prints."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

import click

from grader.base.errors import GraderFault
from grader.base.values.results import Results
from grader.base.values.submission import Submission
from grader.base.values.suite import Suite
from grader.engine.bundle.container import Container
from grader.engine.bundle.gradescope_results import gradescope_results
from grader.engine.bundle.packed import STORED, Packed, load
from grader.engine.bundle.toolchains import Toolchains
from grader.engine.commands.console import say
from grader.engine.commands.standalone import Standalone
from grader.engine.compiled import grade_one
from grader.engine.feedback.replaying import instructor_commands
from grader.engine.feedback.text import feedback_with_secrets
from grader.engine.hand_in.submission import read_submission
from grader.engine.judging.compartments import compartments
from grader.engine.judging.selftest import self_test
from grader.engine.kinds.registry import recipe_for
from grader.engine.sandbox.isolation import Isolation


def main(*args: str) -> None:
    autograde(args, prog_name="run_autograder")


@click.command(cls=Standalone)
@click.argument("source", type=click.Path(path_type=Path, resolve_path=True))
@click.option("--rehearse", is_flag=True, help="Only install the libraries, and run a test program in each language.")
def autograde(source: Path, rehearse: bool) -> None:
    container, packed = Container(source), load(STORED.read_bytes()).on_this_machine(final=True)
    isolation = container.confine()
    say(f"Isolation: {isolation.kind}. A test program could neither read the cases nor write the results.")
    here = Toolchains.in_use(packed.suites)
    say(f"Grading with {here}.")
    if here != packed.toolchains:
        say(f"Warning: the bundle was made with {packed.toolchains}, so scores may differ from the self-check's.")
    # Students hand in again and again here, so a group that is hidden until graded is as secret as any.
    packed = replace(packed, suites=tuple(map(_with_hidden_groups_secret, packed.suites)))
    if rehearse:
        # Each group's tests may need a kit of JUnit of their own. What is not in the image is made each time.
        targets = [one.target for suite in packed.suites for one in (*compartments(suite), suite)]
        for name in dict.fromkeys(name for target in targets for name in target.languages):
            installed = [
                tool
                for target in targets
                if name in target.languages
                for tool in recipe_for(target, name).install(target)
            ]
            say(f"Ready: {', '.join([self_test(name, isolation), *dict.fromkeys(installed)])}")
        return
    results = _graded(packed, read_submission(container.submission), isolation)
    (grade,) = results.grades
    doubts = "".join(f"For review: {doubt.message}\n" for doubt in grade.review)
    say(f"{doubts}\n{feedback_with_secrets(results, grade)}")
    for command in instructor_commands(results, grade):
        say(f"To replay: {command}")
    container.hand_over(json.dumps(gradescope_results(packed.scheme, grade)))


def _with_hidden_groups_secret(suite: Suite) -> Suite:
    return replace(suite, groups=tuple(replace(group, secret=group.hidden) for group in suite.groups))


def _graded(packed: Packed, submission: Submission, isolation: Isolation) -> Results:
    """Grades the submission. A fault of the grader is raised, so that no results are written for it."""
    replay = shlex.join(["grader", "replay", "--seed", str(packed.seed), packed.name, "PATH"])
    results = grade_one(packed, submission, isolation, replay)
    if results.grades[0].score is None:
        raise GraderFault(results.grades[0].problems[0].findings[0].message)
    return results
