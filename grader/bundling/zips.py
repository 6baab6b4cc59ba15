"""The students' zip and Gradescope's. Each is a few scripts, and a wheel of the engine with the assignment inside."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from grader.assignment.files import shown
from grader.assignment.loading import Assignment
from grader.bundling import leaks, starter
from grader.bundling.hiding import visible_part
from grader.bundling.packed import Packed
from grader.bundling.toolchains import Toolchains
from grader.bundling.wheel import WHEEL, wheel
from grader.bundling.zipping import zipped
from grader.domain.errors import InputError
from grader.domain.suite import Suite
from grader.domain.supplies import STARTER_FOLDER
from grader.domain.text import decode
from grader.intake.hand_ins import read_submission
from grader.languages.portability import portability

_SCRIPTS = Path(__file__).with_name("scripts")


def student_zip(assignment: Assignment, suite: Suite) -> bytes:
    packed = visible_part(_packed(assignment, suite))
    if not packed:
        problem = "every group that a tier requires is hidden, so students would have nothing to check"
        raise InputError(f"{shown(assignment.path)}: {problem}. Require a visible group in some tier.")
    folder = starter_folder(assignment)
    files = starter.read_starter(folder)
    _refuse_leaks(assignment, suite, {shown(folder.parent / name): decode(data) for name, data in files.items()})
    if files:
        packed = replace(packed, starter=read_submission(folder).sources)
    return zipped({**_scripts(packed, "README.txt", "check.sh", "check.cmd"), WHEEL: wheel(packed), **files})


def gradescope_zip(assignment: Assignment, suite: Suite) -> bytes:
    packed = _packed(assignment, suite)
    return zipped({**_scripts(packed, "setup.sh", "run_autograder"), WHEEL: wheel(packed)})


def starter_folder(assignment: Assignment) -> Path:
    return assignment.path.parent / STARTER_FOLDER


def _packed(assignment: Assignment, suite: Suite) -> Packed:
    target = suite.target
    for name in target.languages:
        target = portability(name).self_contained(target)
    return Packed(
        assignment.name,
        assignment.title,
        replace(suite, target=target),
        assignment.scheme,
        toolchains=Toolchains.in_use(target),
        hints=assignment.hints,
    )


def _refuse_leaks(assignment: Assignment, suite: Suite, starter_files: Mapping[str, str]) -> None:
    """Of the instructor's files that students get, none may give away a solution or a hidden case."""
    given = {**starter_files, **{f"The starter of rule {rule.number + 1}": rule.starter for rule in suite.rules}}
    checker = assignment.checker_file
    if checker:
        given[shown(checker.path)] = checker.script.text
    provided = suite.supplies.provided
    given |= {f"The provided {file.path}": file.text for file in provided.sources}
    # A model may be named by the provided file in which it starts. That file is no secret.
    entries = {Path(path).name for path in suite.supplies.entries}
    models = [model for model in assignment.models if model.name not in entries]
    scripts = (file.path for file in (assignment.solver_file, assignment.generator_file) if file)
    # A list of words may hold a hidden input by chance, so provided data is refused only as a whole copy.
    data = {f"The provided {file.path}": decode(file.content) for file in provided.data}
    leaks.refuse_copies(given | data, [assignment.path, *models, *scripts])
    leaks.refuse_hidden_inputs(given, suite)
    leaks.refuse_hidden_files(data, suite)
    leaks.refuse_hidden_tests(given | data, suite)


def _scripts(packed: Packed, *names: str) -> dict[str, bytes]:
    """The named scripts, each with the line ends that it needs, whatever a checkout did to them."""
    blanks = {"@WHEEL@": WHEEL, **packed.toolchains.script_blanks(packed.suite.target), "@TITLE@": packed.title}
    files = {}
    for name in names:
        text = (_SCRIPTS / name).read_text(encoding="utf-8")
        for blank, value in blanks.items():
            text = text.replace(blank, value)
        if name.endswith((".cmd", ".txt")):
            text = text.replace("\n", "\r\n")
        files[name] = text.encode()
    return files
