"""Telling what kind of source a path is, and writing its assignment."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.authoring.assignment.loading import load
from grader.authoring.importing import github_classroom, gradescope
from grader.authoring.importing.chosen_tests import holds_tests
from grader.authoring.importing.draft import Draft, DraftGroup, texts
from grader.authoring.importing.inline_tests import holds_the_program_too
from grader.authoring.importing.inputs_and_outputs import read_inputs_and_outputs
from grader.authoring.importing.libraries import BUILD_FILES
from grader.authoring.importing.old_course import OldCourse, read_old_course
from grader.authoring.importing.projects import read_project
from grader.authoring.scaffolding.course_folder import refuse_a_name_that_is_taken, writing
from grader.base.errors import InputError
from grader.base.keys.files import shown
from grader.base.values.submission import Source
from grader.engine.hand_in.submission import read_submission
from grader.engine.languages.source_paths import distance, named_for, original_stem, set_aside, squash

_KINDS_OF_SOURCE = (
    "It reads GitHub Classroom's autograding.json or workflow, a Gradescope autograder, a project with JUnit, pytest "
    "or unittest tests, and a folder of inputs and outputs."
)


@dataclass(frozen=True)
class Imported:
    draft: Draft
    written: list[Path]


def import_assignment(course_folder: Path, name: str, source: Path, model: Path | None) -> Imported:
    """Writes a new assignment from an old course's files: all of it, or nothing if it raises InputError."""
    refuse_a_name_that_is_taken(course_folder, name)
    course = read_old_course(source)
    if model:
        course.model = _without_tests(read_submission(model).sources, course)
        if not course.model:
            raise InputError(f"{shown(model)} has no Java or Python program to be the model.")
    draft = _draft(course, source, name)
    if not draft.programs:
        reasons = "".join(f"\n  {sentence}" for sentence in draft.left_out)
        what = f" Not carried over:{reasons}" if reasons else f" {_KINDS_OF_SOURCE}"
        raise InputError(f"Found nothing to grade with in {shown(source)}, and nothing was written.{what}")
    # Were the repository's own programs a solution, they would stand in for the students' and reach their bundle.
    if any(path not in draft.copies and not holds_tests(path, course) for path in course.sources()):
        draft.leave_out(
            f"the other source files. If students get some to start from, put those in cases/{name}/starter."
        )
    models = [file for file in course.model if file.path.rpartition("/")[2] not in _copied_names(draft)]
    assignment = Path("cases", name, "assignment.yaml")
    files = {assignment: draft.text(name, _name_the_models(models, draft)).encode(errors="backslashreplace")}
    files |= {
        assignment.parent / copy: course.content(path) for copy, path in draft.copies.items() if copy != assignment.name
    }
    files |= {assignment.parent / path: text.encode(errors="replace") for path, text in draft.written.items()}
    files |= {Path("reference", name, _as_a_program(file)): file.text.encode(errors="replace") for file in models}
    with writing(course_folder, files) as written:
        try:
            load(course_folder / assignment)
        except InputError as error:
            raise InputError(f"The assignment would not load, so nothing was written. {error}") from None
    return Imported(draft, written)


def _draft(course: OldCourse, source: Path, name: str) -> Draft:
    """Tells the kind of source, and reads it. Where `source` is a file and no zip, that file decides the kind."""
    is_named = source.is_file() and source.suffix.lower() != ".zip"
    named = [path for path in course.files if is_named and source.resolve().as_posix().endswith(f"/{path}")]
    found = [*github_classroom.main_files(course), *course.named(gradescope.MAIN_FILE), *course.named(*BUILD_FILES)]
    for path in sorted(named, key=len, reverse=True) if is_named else found:
        if path.endswith((".json", ".yml", ".yaml")):
            return github_classroom.read_classroom(course, path)
        if path.endswith(gradescope.MAIN_FILE):
            return gradescope.read_gradescope(course, path)
        if path.endswith(BUILD_FILES):
            return read_project(course, path)
    if is_named:
        raise InputError(f"--from cannot use {shown(source)}. {_KINDS_OF_SOURCE}")
    project = read_project(course, None)
    return project if project.groups or project.left_out else read_inputs_and_outputs(course, name)


def _without_tests(sources: Sequence[Source], course: OldCourse) -> list[Source]:
    """The model's sources without the course's tests, since the model may be a whole repository."""
    of_tests = (path for path in course.sources() if holds_tests(path, course))
    tests = {original_stem(path) for path in of_tests if not holds_the_program_too([path], course)} | {"conftest"}
    return [source for source in sources if original_stem(source.path) not in tests and "src/test/" not in source.path]


def _copied_names(draft: Draft) -> set[str]:
    return {path.rpartition("/")[2] for path in draft.copies}


def _name_the_models(models: Sequence[Source], draft: Draft) -> list[str]:
    """The entries of the assignment's `model`. Where groups of one program need different ones, each gets its own."""
    found = [(group, path) for group in draft.groups if (path := _model_of(group, models, draft.programs))]
    common = []
    for group, path in found:
        if all(path == its for other, its in found if other.program == group.program):
            common.append(path)
        else:
            group.keys["model"] = texts([path])
    return common


def _model_of(group: DraftGroup, models: Sequence[Source], programs: Sequence[str]) -> str | None:
    """The path of a group's model: the file of its program's name. A model of one file needs no such name."""

    def unlikeness(file: Source) -> tuple[bool, int, int]:
        has_another_name = squash(original_stem(file.path)) != squash(group.program)
        return has_another_name, set_aside(file.path, group.program), distance(file.path, group.near)

    own = [file for file in models if group.program in named_for(file.path, programs)]
    if not own and len(models) == 1:
        own = list(models)
    return _as_a_program(min(own, key=unlikeness)) if own and group.program else None


def _as_a_program(source: Source) -> str:
    """The path to save a model under. A notebook's source holds only its code, so it becomes a .py file."""
    return source.path.replace(".ipynb", ".py")
