"""From an assignment file to an assignment whose every name has been checked."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.authoring.assignment.case_groups import plan_group, spell_out_groups
from grader.authoring.assignment.games import check_players
from grader.authoring.assignment.parts import Part, PartReader, programs_of_groups
from grader.authoring.assignment.points import read_scheme
from grader.authoring.assignment.schema import AssignmentFile
from grader.authoring.assignment.scripts import read_script
from grader.base.keys.document import Document, read_document
from grader.base.keys.files import beside, nearest, shown
from grader.base.keys.validation import validate
from grader.base.values.case import BadInput
from grader.base.values.scheme import Scheme
from grader.engine.kinds.kind_keys import key_readers_for


@dataclass(frozen=True, kw_only=True)
class Assignment:
    """A loaded assignment, whose cases have yet to be made.

    `name` is its folder's, and `reference` the folder of its models and solver. The `parts` come in the order of their
    first groups, with those that run cases first.
    """

    name: str
    title: str
    path: Path
    reference: Path | None
    scheme: Scheme
    parts: tuple[Part, ...]
    hints: bool = False

    @property
    def parts_with_cases(self) -> tuple[Part, ...]:
        return tuple(part for part in self.parts if part.runs_cases)

    @property
    def programs(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(part.target.program for part in self.parts))


def load(path: Path) -> Assignment:
    """Reads an assignment file and imports its scripts. Raises InputError with the line of the first fault."""
    document = read_document(path)
    spell_out_groups(document)
    file = _with_secrets_apart(document, validate(document, AssignmentFile))
    programs, reference = programs_of_groups(document, file), _reference(document, file)
    solver = read_script(reference / "solver.py") if reference else None
    if solver and ("solve" not in solver.functions or not solver.takes("solve", 1)):
        raise document.place("reference").fault(f'{shown(solver.path)} needs a function "def solve(input)".')
    generator, checker = read_script(path.parent / "generator.py"), read_script(path.parent / "checker.py")
    check_players(document, file, checker)
    groups = [plan_group(document, file, group, generator) for group in file.cases]
    scheme = read_scheme(document, file, checker, programs)
    reader = PartReader(document, file, programs, reference, scheme, solver, generator, checker)
    name = Path(os.path.abspath(path)).parent.name
    return Assignment(
        name=name,
        title=" ".join((file.title or name).split()),
        path=path,
        reference=reference,
        scheme=scheme,
        parts=reader.parts(groups),
        hints=file.hints,
    )


def _with_secrets_apart(document: Document, file: AssignmentFile) -> AssignmentFile:
    """The file in which no group that names a whole folder gets the files in it that are a more hidden group's."""
    groups = dict(file.cases)
    for name, group in file.cases.items():
        place = document.place("cases", name)
        for reader in key_readers_for(group):
            others = [
                one for one in file.cases.values() if one.hidden > group.hidden and reader in key_readers_for(one)
            ]
            # A hidden group's own slip is told with its own line, when its files are read.
            with suppress(BadInput):
                groups[name] = reader.kept_apart(groups[name], others, place) if others else groups[name]
    return file.model_copy(update={"cases": groups})


def _reference(document: Document, file: AssignmentFile) -> Path | None:
    """The folder of the models and the solver: the one that the file names, or else reference/NAME if it exists."""
    if file.reference is None:
        home = Path(os.path.abspath(document.path)).parent
        usual = home.parent.parent / "reference" / home.name
        return usual.resolve() if home.parent.name == "cases" and os.path.isdir(usual) else None
    folder = beside(document.path.parent, file.reference)
    if os.path.isfile(folder):
        raise document.place("reference").fault(f'{shown(folder)} is a file. Name a model program under "model".')
    if not os.path.isdir(folder):
        raise document.place("reference").fault(f"there is no folder {shown(folder)}. {nearest(folder)}")
    return folder.resolve()
