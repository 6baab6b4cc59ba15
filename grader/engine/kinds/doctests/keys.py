"""The key `doctests`, and the cases that it stands for."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from pydantic import Field

from grader.base.keys.document import Place, quote
from grader.base.keys.field_types import Texts
from grader.base.keys.files import beside, matching, shown
from grader.base.keys.validation import Section
from grader.base.text import first_few, one_line
from grader.base.values.case import BadInput, Input
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.kinds.doctests.exchange import Session, faults
from grader.engine.kinds.kind_keys import KeyReader, ListedCase, Listing, ModelProgram, Weigh
from grader.engine.kinds.name_patterns import ChosenTests, files_and_pattern, is_taken, taken_by_a_hidden_group
from grader.engine.kinds.stated_keys import STATED_KEYS

if TYPE_CHECKING:
    from grader.engine.kinds.doctests.written_tests import WrittenTest

_IMPORTS = "doctested.py"
"""The name of a made-up file that only imports the tested modules.

The recipe learns from it which they are, as it would from a file of unit tests.
"""


class DoctestKeys(Section):
    doctests: Texts = Field(
        (), description="Python files or otter notebooks, or FILE::pattern. Each docstring is a case."
    )


class DoctestsKeyReader(KeyReader):
    group_keys = DoctestKeys
    advice_if_idle_passes = "Give the examples the output that they must have."
    refuses = MappingProxyType({key: f'a doctest says what it expects. Delete "{key}".' for key in STATED_KEYS})

    def kept_apart(self, group: DoctestKeys, more_hidden: Sequence[DoctestKeys], place: Place) -> DoctestKeys:
        entries = (files_and_pattern(entry) for other in more_hidden for entry in other.doctests)
        taken = [taken_by_a_hidden_group(path, pattern) for name, pattern in entries for path in _files(name, place)]
        return group.model_copy(update={"doctests": (*group.doctests, *taken)})

    def supplied(self, target: Target, group: DoctestKeys, place: Place) -> Target:
        if "python" not in target.languages:
            raise BadInput("doctests are for Python programs, and this assignment or its other tests allow none.")
        modules = _modules([test for tests in _tests_by_file(group, place).values() for test in tests])
        lines = {f"import {name.replace('-', '_')}" for name in (target.program, *modules)}
        lines.update(line for file in target.files for line in file.text.splitlines())
        return replace(target, languages=("python",), files=(Source(_IMPORTS, "python", "\n".join(sorted(lines))),))

    def listed(self, group: DoctestKeys, place: Place, model: ModelProgram | None, weigh: Weigh) -> Listing:
        by_file, chosen, listing = _tests_by_file(group, place), ChosenTests(), Listing()
        for name, pattern in map(files_and_pattern, group.doctests):
            for path in _files(name, place):
                chosen.add(shown(path), pattern)
        modules, worthless = _modules([test for tests in by_file.values() for test in tests]), []
        for path, tests in by_file.items():
            for test in (test for test in tests if chosen.has(shown(path), test.names)):
                label = f"{test.module}.{test.label}" if test.module in modules else test.label
                stated = weigh([label, *test.names])
                weight = test.weight if stated is None else stated
                if weight != 0:
                    session = Session(test.module if test.module in modules else "", test.question, test.texts)
                    listing.cases.append(ListedCase(session.as_input(one_line(label)), weight, test.secrecy))
                elif stated is None:
                    worthless.append(quote(label))
        chosen.refuse_unused_patterns()
        if worthless:
            listing.remarks.append(
                f"these are left out, as worth no points by their own marks: {first_few(worthless)}."
            )
        if model:
            _refuse_failures([case.input for case in listing.cases], model)
        return listing

    def checked(self, given: Input, common: Input) -> Input:
        """Nobody types during a test."""
        return replace(common, ends=True)


def _files(name: str, place: Place) -> list[Path]:
    """The files that a name or a pattern stands for. A folder stands for the Python files in it."""
    path = Path(os.path.abspath(beside(place.path.parent, name)))
    if os.path.isdir(path):
        return matching("*.py", path)
    return matching(name, place.path.parent) if "*" in name else [path]


def _tests_by_file(group: DoctestKeys, place: Place) -> "dict[Path, list[WrittenTest]]":
    """The tests that have examples, in each of the group's files."""
    # It needs Python's parser, which most commands do without.
    from grader.engine.kinds.doctests.written_tests import tests_in

    names = [files_and_pattern(entry)[0] for entry in group.doctests if not is_taken(entry)]
    paths = dict.fromkeys(path for name in names for path in _files(name, place))
    found = {path: [test for test in tests_in(path) if _has_examples(test, path)] for path in paths}
    if not any(found.values()):
        advice = "Name a Python file whose docstrings have >>> examples, or a notebook with otter's tests."
        raise BadInput(f"there is no doctest in {', '.join(names) or 'an empty list'}. {advice}")
    return found


def _has_examples(test: "WrittenTest", path: Path) -> bool:
    try:
        return any(Session("", "", test.texts).examples())
    except ValueError as error:
        raise BadInput(f"in {shown(path)}, doctest cannot read {quote(test.label)}: {one_line(str(error))}") from None


def _modules(tests: "Sequence[WrittenTest]") -> list[str]:
    """The modules that the docstrings are about, if they come from several files.

    The list is empty for one file, whose docstrings are about the program under whatever name.
    """
    modules = sorted({test.module for test in tests if test.module})
    return modules if len(modules) > 1 else []


def _refuse_failures(inputs: Sequence[Input], model: ModelProgram) -> None:
    """Raises BadInput if the model program fails any of the doctests."""
    runs = zip(inputs, model.runs(inputs), strict=True)
    failures = {quote(given.describe()): found for given, run in runs if (found := faults(given, run))}
    if failures:
        why = "\n".join(finding.message for finding in next(iter(failures.values())))
        advice = 'Mend the examples or the model, or give them the weight 0 under "weights"'
        raise BadInput(f"the model program fails {first_few(failures, 5)}. {advice}.\n{why}")


KEY_READER = DoctestsKeyReader()
