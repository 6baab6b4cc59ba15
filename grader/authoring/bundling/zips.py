"""The students' zip and Gradescope's. Each is a few scripts, and a wheel of the engine with the assignment inside."""

from dataclasses import replace
from pathlib import Path

from grader.authoring.assignment.loading import Assignment
from grader.authoring.bundling import starter
from grader.authoring.bundling.hiding import visible_part
from grader.authoring.bundling.leaks import refuse_leaks
from grader.authoring.bundling.wheel import WHEEL, wheel
from grader.authoring.bundling.zipping import zipped
from grader.authoring.model.sources import all_model_sources
from grader.authoring.safeguards.secrets import copies_of_the_model
from grader.base.errors import InputError
from grader.base.keys.files import shown
from grader.base.values.suite import Suite
from grader.base.values.supplies import STARTER_FOLDER
from grader.engine.bundle.packed import Packed
from grader.engine.bundle.toolchains import Toolchains
from grader.engine.kinds.kind_keys import key_reader
from grader.engine.kinds.registry import recipe_for

_SCRIPTS = Path(__file__).with_name("scripts")


def student_zip(assignment: Assignment, suites: tuple[Suite, ...]) -> bytes:
    """The zip with which students check their own work. Raises InputError if it would give away a secret."""
    packed = visible_part(_packed(assignment, suites))
    if not packed:
        problem = "every group that a tier requires is hidden, so students would have nothing to check"
        advice = " ".join([*hidden_for_a_copy(assignment, suites), "Require a visible group in some tier."])
        raise InputError(f"{shown(assignment.path)}: {problem}. {advice}")
    model = all_model_sources(assignment.parts)
    packed = replace(
        packed, suites=tuple(key_reader(one.target.kind).for_students(one, model) for one in packed.suites)
    )
    folder = starter_folder(assignment)
    kept_back = {path for suite in suites for group in suite.groups if not group.hidden for path in group.kept_from}
    files = starter.read_starter(folder)
    files = {name: data for name, data in files.items() if kept_back.isdisjoint([name, name.partition("/")[2]])}
    refuse_leaks(assignment, suites, packed.suites, {shown(folder.parent / name): data for name, data in files.items()})
    if files:
        packed = replace(packed, starter=packed.suites[0].supplies.starter.sources)
    return zipped({**_scripts(packed, "README.txt", "check.sh", "check.cmd"), WHEEL: wheel(packed), **files})


def hidden_for_a_copy(assignment: Assignment, suites: tuple[Suite, ...]) -> list[str]:
    """A sentence for each group that is hidden though the assignment file does not say so."""
    copies = copies_of_the_model(assignment.parts, suites)
    unexpected = [
        plan.name
        for part in assignment.parts
        for plan in part.groups
        if plan.name in copies and not plan.section.hidden
    ]
    return [f'"{name}" is hidden because its {copies[name].path} holds a copy of the model.' for name in unexpected]


def gradescope_zip(assignment: Assignment, suites: tuple[Suite, ...]) -> bytes:
    """The autograder to upload to Gradescope, which holds the hidden groups too."""
    packed = _packed(assignment, suites)
    return zipped({**_scripts(packed, "setup.sh", "run_autograder"), WHEEL: wheel(packed)})


def starter_folder(assignment: Assignment) -> Path:
    return assignment.path.parent / STARTER_FOLDER


def _packed(assignment: Assignment, suites: tuple[Suite, ...]) -> Packed:
    packed = Packed(
        assignment.name,
        assignment.title,
        tuple(map(_self_contained, suites)),
        assignment.scheme.fitted([group for suite in suites for group in suite.groups]),
        hints=assignment.hints,
    )
    return replace(packed, toolchains=Toolchains.in_use(packed.suites))


def _self_contained(suite: Suite) -> Suite:
    target = suite.target
    for name in target.languages:
        target = recipe_for(target, name).self_contained(target)
    return replace(suite, target=target, remarks=())


def _scripts(packed: Packed, *names: str) -> dict[str, bytes]:
    """The named scripts, each with the line ends that it needs, whatever a checkout did to them."""
    blanks = {"@WHEEL@": WHEEL, **packed.toolchains.script_blanks(packed.suites), "@TITLE@": packed.title}
    files = {}
    for name in names:
        text = (_SCRIPTS / name).read_text(encoding="utf-8")
        for blank, value in blanks.items():
            text = text.replace(blank, value)
        if name.endswith((".cmd", ".txt")):
            text = text.replace("\n", "\r\n")
        files[name] = text.encode()
    return files
