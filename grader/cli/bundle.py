"""`grader bundle`: the students' self-check, or a Gradescope autograder."""

import fnmatch
import os
import zipfile
from contextlib import suppress
from pathlib import Path

import click

from grader.authoring.assignment.loading import load
from grader.authoring.assignment.locate import locate
from grader.authoring.bundling.leaks import shared_inputs
from grader.authoring.bundling.zips import gradescope_zip, hidden_for_a_copy, starter_folder, student_zip
from grader.authoring.suite_warnings import warn_about
from grader.authoring.suites import build_suites
from grader.base.disk.whole_files import replacing
from grader.base.errors import InputError
from grader.base.text import first_few, one_line, plural
from grader.base.values.scheme import Scheme
from grader.base.values.suite import Suite
from grader.cli import options
from grader.engine.bundle.toolchains import Toolchains
from grader.engine.commands.console import say, warn
from grader.engine.feedback.rubric_and_lateness import not_given_here


@click.command(short_help="Make the students' self-check, or a Gradescope autograder.")
@click.argument("name", metavar="ASSIGNMENT")
@click.option(
    "--to", required=True, type=click.Path(path_type=Path, dir_okay=False), metavar="FILE.zip", help="The zip."
)
@click.option("--gradescope", is_flag=True, help="Make the autograder, which holds the hidden groups too.")
@options.seed
def bundle(name: str, to: Path, gradescope: bool, seed: int) -> None:
    """Make one zip with which students check their own programs, or one that grades them on Gradescope.

    The students' zip holds the starter files and the cases, but no hidden group, solver, generator or model program.

    \b
    Examples:
      grader bundle swamp --to swamp.zip
      grader bundle swamp --to autograder.zip --gradescope --seed 80417
    """
    shown = one_line(str(to))
    if to.suffix.lower() != ".zip":
        raise InputError(f"{shown} is not the name of a zip. Give --to a name that ends in .zip.")
    if _is_another_zip(to):
        raise InputError(f"{shown} exists and is not a bundle. Delete it, or choose another name with --to.")
    assignment = load(locate(name))
    if Path(os.path.realpath(to)).is_relative_to(os.path.realpath(starter_folder(assignment))):
        raise InputError(f"{shown} is among the starter files, which students get. Choose another place with --to.")
    suites = build_suites(assignment, seed)
    warn_about(assignment, suites, warn)
    make_zip = gradescope_zip if gradescope else student_zip
    _save(to, make_zip(assignment, suites))
    shared = shared_inputs(suites)
    if shared:
        warn(f"Warning: visible groups repeat {plural(shared, 'input')} of hidden groups, and students can see those.")
    if gradescope:
        _say_how_to_upload(shown, assignment.scheme)
    else:
        _say_how_to_hand_out(shown, suites)
        for reason in hidden_for_a_copy(assignment, suites):
            say(one_line(reason))
    toolchains = str(Toolchains.in_use(suites))
    if toolchains:
        say(f"It states that the grading uses {toolchains}.")


def _say_how_to_upload(file: str, scheme: Scheme) -> None:
    say(f"Upload {file} to Gradescope, with the autograder's points set to {scheme.max_score:g}.")
    if scheme.rubric:
        say(one_line(f"{not_given_here(scheme.rubric)} Add them to Gradescope's manual grading."))
    if scheme.late:
        say("The autograder deducts nothing for lateness. Use Gradescope's own late policy.")


def _say_how_to_hand_out(file: str, suites: tuple[Suite, ...]) -> None:
    message = f"Give {file} to your students."
    hidden = [group.name for suite in suites for group in suite.groups if group.hidden]
    if hidden:
        message += f" Left out as hidden: {', '.join(hidden)}."
    files = dict.fromkeys(
        path for suite in suites for group in suite.groups if not group.hidden for path in group.kept_from
    )
    if files:
        message += f" So are the files that only they use: {first_few(files)}."
    say(one_line(message))


def _is_another_zip(path: Path) -> bool:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return not fnmatch.filter(archive.namelist(), "grader-*.whl")
    return False


def _save(path: Path, data: bytes) -> None:
    try:
        with replacing(path) as file:
            file.write(data)
    except OSError as error:
        raise InputError(f"Cannot write {one_line(str(path))}: {error.strerror}. Choose another with --to.") from None
