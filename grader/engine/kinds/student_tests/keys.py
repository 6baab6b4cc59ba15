"""The keys `student_tests` and `catches`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from glob import glob
from pathlib import Path
from typing import Any

from pydantic import Field

from grader.base.keys.document import Place, quote
from grader.base.keys.field_types import Name, Texts
from grader.base.keys.files import shown
from grader.base.keys.validation import Section
from grader.base.values.case import BadInput
from grader.base.values.submission import Source
from grader.base.values.suite import Suite
from grader.engine.hand_in.file_names import is_backup, is_clutter, is_tool_folder
from grader.engine.hand_in.submission import read_submission
from grader.engine.kinds.kind_keys import SECRET, KeyReader, Surroundings, WrongProgram
from grader.engine.kinds.student_tests.faulty_methods import changed_methods, testable_method_at
from grader.engine.kinds.student_tests.programs import Sources, with_programs
from grader.engine.languages.registry import traits
from grader.engine.languages.source_paths import squash, stem

_MUTANTS = 20
_MOST_WRONG_PROGRAMS = 200


class StudentTestsKeys(Section):
    student_tests: Name | None = Field(None, description="The student's JUnit, pytest or unittest file.")
    catches: Texts = Field((), description="Wrong programs, a file or folder each. By default, mutants of the model.")


class StudentTestsKeyReader(KeyReader):
    group_keys = StudentTestsKeys

    def completed(self, suite: Suite, group: Any, place: Place, around: Surroundings) -> Suite:
        if not group.student_tests:
            raise BadInput('"catches" lists wrong programs for the tests that "student_tests" names. Add that key.')
        listed = [program for pattern in group.catches for program in _read(pattern, place.path.parent)]
        details = {"not theirs": tuple(stem(file.path) for file in around.course_files)}
        details["secret"] = ("yes",) if group.hidden == SECRET else ()
        target, languages = replace(suite.target, details=details), []
        for name in suite.target.languages:
            model = around.model(name)
            if group.catches:
                wrong = [
                    _in_the_model(one, model, target.program) for one in listed if model and one[0].language == name
                ]
            else:
                wrong = around.caught_mutants(name, group.count or _MUTANTS, testable_method_at)
            if len(wrong) > _MOST_WRONG_PROGRAMS:
                raise BadInput(
                    f"there are {len(wrong):,} wrong programs, and a group has {_MOST_WRONG_PROGRAMS} at most."
                )
            if wrong:
                languages.append(name)
                target = with_programs(target, model, [one.sources for one in wrong], [one.where for one in wrong])
        if not languages:
            raise BadInput(_why_none(group, has_a_model=any(map(around.model, suite.target.languages))))
        target = replace(target, languages=tuple(languages), other_programs=(), title=stem(group.student_tests))
        return replace(suite, target=target, groups=(replace(suite.groups[0], hidden=True),))

    def for_practice(self, suite: Suite) -> Suite:
        """The suite without the model and the wrong programs, so that the tests run on the student's own program."""
        group = replace(suite.groups[0], hidden=False, secret=False, scored=False)
        details = {"not theirs": suite.target.details["not theirs"]}
        return replace(suite, target=replace(suite.target, files=(), details=details), groups=(group,))


def _why_none(group: Any, *, has_a_model: bool) -> str:
    if not has_a_model:
        return 'the student\'s tests are run on the model program. Name one under "model".'
    if group.catches:
        return 'none of the programs under "catches" is in the language of a model program.'
    advice = 'Add a group of cases for the same program, or list wrong programs under "catches".'
    return f"the assignment's own cases catch no mutant of a method of the model. {advice}"


def _read(pattern: str, folder: Path) -> Iterator[Sources]:
    """The files of each wrong program that a pattern under `catches` matches."""
    names = sorted(glob(pattern.replace("\\", "/"), root_dir=folder))
    paths = [folder / name for name in names if not (is_clutter(Path(name)) or is_backup(name))]
    programs = [(path, read_submission(path).sources) for path in paths if not is_tool_folder(path.name)]
    if not any(sources for _, sources in programs):
        raise BadInput(f"no program matches {quote(pattern)} in {shown(folder)}.")
    for path, sources in programs:
        # A file is read with those beside it that it names, which here are other wrong programs.
        own = tuple(one for one in sources if path.is_dir() or Path(one.path).name == path.name)
        if own:
            yield own


def _in_the_model(wrong: Sources, model: Sources, program: str) -> WrongProgram:
    """The model, with the wrong program's files in the place of its own. A lone file of another name is the program."""
    names = {squash(stem(file.path)): file for file in model}
    if len(wrong) == 1 and squash(stem(wrong[0].path)) not in names:
        main = names.get(squash(program), model[0])
        wrong = (replace(main, text=_renamed(wrong[0], stem(main.path))),)
    own = {squash(stem(file.path)): file for file in wrong}
    replaced = (replace(file, text=own.get(name, file).text) for name, file in names.items())
    sources = (*replaced, *(file for name, file in own.items() if name not in names))
    if sources == model:
        raise BadInput('one of the programs under "catches" is the model itself, which no test can catch.')
    return WrongProgram(sources, changed_methods(model, sources))


def _renamed(file: Source, name: str) -> str:
    """The file's text for another file name. A class that is named after its file gets the new name too."""
    if not traits(file.language).starts_in_a_class:
        return file.text
    return re.sub(rf"\b{re.escape(stem(file.path))}\b", name, file.text)


KEY_READER = StudentTestsKeyReader()
