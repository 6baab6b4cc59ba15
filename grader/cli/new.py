"""`grader new`: starting an assignment, from a template or from a course's old autograder."""

from pathlib import Path

import click

from grader.authoring.importing.importer import import_assignment
from grader.authoring.scaffolding.new_assignment import KINDS, write_assignment
from grader.base.errors import InputError
from grader.base.text import plural, shell_words
from grader.engine.commands.console import say
from grader.engine.languages.vocabulary import CONSTRUCTS


@click.command(short_help="Start an assignment, from your old autograder or a small working one.")
@click.argument("name")
@click.option(
    "--kind",
    type=click.Choice(KINDS, case_sensitive=False),
    default="answers",
    show_default=True,
    help="What the program gets: typed answers, arguments and files, calls of its methods, or unit tests.",
)
@click.option(
    "--language",
    type=click.Choice(list(CONSTRUCTS), case_sensitive=False),
    default="python",
    show_default=True,
    help="Of the model program and the samples. Students may use either, except with unit tests.",
)
@click.option(
    "--from",
    "source",
    type=click.Path(path_type=Path),
    help="GitHub Classroom's repository, a Gradescope autograder, a project with tests, or inputs and outputs.",
)
@click.option("--model", type=click.Path(path_type=Path), help="With --from: your solution, as a file or a folder.")
def new(name: str, kind: str, language: str, source: Path | None, model: Path | None) -> None:
    """Write an assignment into cases/NAME, reference/NAME and submissions/NAME, in this folder.

    With --from it has the tests and the points of your old autograder, none of whose commands is run. Without, it is a
    small one that passes `grader verify` as it stands. No file that exists is changed.

    \b
    Examples:
      grader new week-3 --from old/week-3 --model solutions/week-3
      grader new week-4
      grader new stack --kind call --language java
    """
    sources = map(click.get_current_context().get_parameter_source, ("kind", "language"))
    if source and click.core.ParameterSource.COMMANDLINE in sources:
        raise InputError("With --from, the kind and the language are the old autograder's. Leave those options out.")
    if model and not source:
        raise InputError(
            "--model goes with --from. Without it, put your solution in the place of the one that is written."
        )
    if source:
        _from_an_autograder(name, source, model)
    else:
        _from_a_template(name, kind, language)


def _from_an_autograder(name: str, source: Path, model: Path | None) -> None:
    imported = import_assignment(Path(), name, source, model)
    draft, word = imported.draft, shell_words(name)
    points = sum(group.points or 0 for group in draft.groups) or 100
    summary = f"{plural(len(draft.groups), 'group')} worth {points:g}, from {draft.origin}"
    say(f"Wrote {imported.written[0]}, with {summary}, and {plural(len(imported.written) - 1, 'file')} beside it.")
    if draft.left_out:
        say("\nNot carried over, as its comments say too:\n" + "\n".join(f"  - {one}" for one in draft.left_out))
    steps = [
        f"Run `grader verify {word}`, which checks that your solution gets full marks.",
        f"Run `grader audit {word}`, which looks for wrong programs that these tests let through.",
    ]
    if not model:
        steps.insert(0, f"Put your solution ({', '.join(draft.programs)}) in {Path('reference', name)}.")
    say("\nNext:\n" + "\n".join(f"  {number}. {step}" for number, step in enumerate(steps, 1)))


def _from_a_template(name: str, kind: str, language: str) -> None:
    written = write_assignment(Path(), name, kind, language)
    (model,) = (path for path in written if path.parts[0] == "reference")
    say("Wrote:\n" + "".join(f"  {path}\n" for path in written))
    say(f"""
Next:
  1. Run `grader verify {shell_words(name)}`. It passes as it stands.
  2. Put your own solution in {model}, and your inputs in {Path("cases", name, "assignment.yaml")}.
  3. Replace the samples with a right and a wrong program of your own, list their scores, and verify again.
  4. Grade a class with `grader grade {shell_words(name)} DOWNLOAD.zip`.""")
