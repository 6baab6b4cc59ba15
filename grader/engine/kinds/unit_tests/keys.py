"""The key `tests`: the files that it names, and the cases that the model program's run of them gives."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from types import MappingProxyType

from pydantic import Field

from grader.base.keys.document import Place, quote
from grader.base.keys.field_types import Texts
from grader.base.keys.validation import Section
from grader.base.text import one_line, shorten
from grader.base.values.case import BadInput, Input
from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.base.values.suite import Suite, Target
from grader.base.values.transcript import Transcript
from grader.engine.kinds.kind_keys import IsWanted, KeyReader, ModelProgram
from grader.engine.kinds.unit_tests.exchange import Reported, Selection, fault, outcomes, signs
from grader.engine.kinds.unit_tests.hidden_files import without_hidden_files
from grader.engine.kinds.unit_tests.named_files import read_test_files
from grader.engine.kinds.unit_tests.needed_files import with_only_what_is_needed

_LONGEST_LABEL = 200
_MOST_NAMED = 5
# With the two runs that every test has, these catch 99 in 100 of the tests that pass on the toss of a coin.
_FURTHER_DRAWS = 6
_STATED = ("output", "output_file", "contains", "matches", "returns", "throws", "status")


class UnitTestKeys(Section):
    tests: Texts = Field((), description="JUnit, pytest or unittest files, with their helpers. Each test is a case.")


class UnitTestsKeyReader(KeyReader):
    group_keys = UnitTestKeys
    advice_if_idle_passes = (
        'Have the tests assert. If they print their verdict, name them under "provided" and "program".'
    )
    refuses = MappingProxyType({key: f'a unit test says what it expects. Delete "{key}".' for key in _STATED})

    def kept_apart(self, group: UnitTestKeys, more_hidden: Sequence[UnitTestKeys], place: Place) -> UnitTestKeys:
        hidden_names = [name for other in more_hidden for name in other.tests]
        return group.model_copy(update={"tests": without_hidden_files(group.tests, hidden_names, place)})

    def supplied(self, target: Target, group: UnitTestKeys, place: Place) -> Target:
        files = read_test_files(group.tests, place.path.parent)
        languages = tuple(name for name in target.languages if any(file.language == name for file in files))
        if not languages:
            suffixes = " or ".join(name.title() for name in target.languages)
            raise BadInput(f"this group has no {suffixes} tests. Every group needs them for the same languages.")
        for file in files:
            if any(other.path == file.path and other != file for other in target.files):
                raise BadInput(f"two different files would be called {quote(file.path)}. Rename one of them.")
        return replace(target, languages=languages, files=tuple(dict.fromkeys((*target.files, *files))))

    def listed(self, group: UnitTestKeys, place: Place, model: ModelProgram, is_wanted: IsWanted) -> Iterator[Input]:
        files = read_test_files(group.tests, place.path.parent)
        for language in model.languages:
            yield from _cases([file for file in files if file.language in (language, "")], language, model, is_wanted)

    def names(self, given: Input) -> list[str]:
        return names_of(given.describe(), Selection.of(given).ids[-1])

    def for_students(self, suite: Suite, model: Sequence[Source]) -> Suite:
        return with_only_what_is_needed(suite, model)

    def checked(self, given: Input, common: Input) -> Input:
        """Nobody types during a test."""
        return replace(common, ends=True)


def _cases(files: Sequence[Source], language: str, model: ModelProgram, is_wanted: IsWanted) -> list[Input]:
    """Each test alone. One that the model passes only after the tests before it is run after them."""
    paths = [file.path for file in files]
    every_test = Selection([file.path for file in files if file.language], (), paths, _watched(files, model))
    survey = model.survey(every_test.as_input("all the tests", language))

    def wanted_in(run: Transcript) -> list[Reported]:
        return [row for row in outcomes(run) if not row.id or is_wanted(names_of(row.name, row.id))]

    passed = _passed_together(every_test, survey, wanted_in(survey))
    draws = [every_test.as_input(f"all the tests, draw {number}", language) for number in range(_FURTHER_DRAWS)]
    # Each label gives another seed.
    _refuse_lucky_passes([row for run in model.surveys_of_chance(draws) for row in wanted_in(run)])
    tolerated = {row.name for row in signs(survey)}
    labels = _labels(passed)

    def case(test: Reported, before: Sequence[Reported]) -> Input:
        ids = [one.id for one in (*before, test) if one.file == test.file]
        return replace(every_test, files=[test.file], ids=ids, tolerated=sorted(tolerated)).as_input(
            labels[test], language
        )

    def failing(to_try: Mapping[Reported, Sequence[Reported]]) -> dict[Reported, Finding]:
        inputs = [case(test, before) for test, before in to_try.items()]
        runs = model.runs(inputs) if inputs else []
        tolerated.update(row.name for run in runs for row in signs(run))
        faults = dict(zip(to_try, map(fault, inputs, runs), strict=True))
        return {test: finding for test, finding in faults.items() if finding}

    earlier = {test: passed[: passed.index(test)] for test in failing(dict.fromkeys(passed, ()))}
    for test, why in failing(earlier).items():
        problem = f"the model program passes {quote(labels[test])} only in a run of all the tests"
        raise BadInput(f"{problem}. Make it independent of other files, and of chance.\n{why.message}")
    return [case(test, earlier.get(test, ())) for test in passed]


def names_of(label: str, id: str) -> list[str]:
    """For "RingTest > wraps[2]": all of it, "RingTest.wraps", "RingTest::wraps", "wraps[2]" and "wraps"."""
    function = re.sub(r"\(.*|#\d+$", "", id, flags=re.DOTALL)
    methods = re.findall(r"\[(?:method|test-template|test-factory):(\w+)", id) or re.findall(r"\w+$", function)
    last = label.rpartition(" > ")[2]
    bare = [re.sub(r"[\[(].*", "", last, flags=re.DOTALL), *methods]
    owner = label.rpartition(" > ")[0].rpartition(" > ")[2]
    return [label, last, *bare, *(f"{owner}{joint}{name}" for name in bare for joint in (".", "::") if owner)]


def _watched(files: Sequence[Source], model: ModelProgram) -> list[str]:
    """The group's own files, and the provided data that they name."""
    provided = (PurePosixPath(path).name for path in model.provided_data)
    named = [name for name in provided if any(name in file.text for file in files if file.language)]
    return sorted({*named, *(PurePosixPath(file.path).name for file in files)})


def _passed_together(every_test: Selection, run: Transcript, rows: Sequence[Reported]) -> list[Reported]:
    """From the `rows` of one run of every test. One that is skipped there is no case."""
    failures = _failures(rows)
    if failures:
        advice = 'Mend the test or the model, or name under "tests" each helper file that is missing'
        raise BadInput(f"the model program fails {_names(failures)}. {advice}.\n{failures[0].finding().message}")
    if not run.returned:
        how = f"crash with {run.crash.kind}: {one_line(run.crash.message)}" if run.crash else "exit before their end"
        raise BadInput(f"on the model program, the tests {how}. Mend them, or the model.")
    skipped = {(row.file, row.id) for row in rows if row.status == "skipped"}
    passed = {(row.file, row.id): row for row in rows if (row.file, row.id) not in skipped}
    if not passed:
        advice = "Every one is skipped." if rows else "Name a file of JUnit, pytest or unittest tests."
        raise BadInput(f"there is no test to run in {', '.join(every_test.files)}. {advice}")
    return list(passed.values())


def _refuse_lucky_passes(rows: Sequence[Reported]) -> None:
    """A test that the model passes under some seeds only would fail right programs."""
    failures = _failures(rows)
    if failures:
        problem = f"the model program passes {_names(failures)} only by chance, and so would a student's"
        advice = "Let the test accept every right outcome, or disable it"
        raise BadInput(f"{problem}. {advice}.\n{failures[0].finding().message}")


def _failures(rows: Sequence[Reported]) -> list[Reported]:
    return [row for row in rows if row.status not in ("passed", "skipped")]


def _names(failures: Sequence[Reported]) -> str:
    """Several at once, so that the instructor need not meet them one run at a time."""
    names = list(dict.fromkeys(quote(row.name) for row in failures))
    named = ", ".join(names[:_MOST_NAMED])
    if len(names) > _MOST_NAMED:
        return f"{named} and {len(names) - _MOST_NAMED} more"
    return named


def _labels(tests: Sequence[Reported]) -> dict[Reported, str]:
    """A test's name, with its file where another file has a test of that name."""
    files_of: dict[str, set[str]] = {}
    for test in tests:
        files_of.setdefault(test.name, set()).add(test.file)
    names = {test: test.name if len(files_of[test.name]) == 1 else f"{test.file} > {test.name}" for test in tests}
    return {test: shorten(one_line(name), _LONGEST_LABEL) for test, name in names.items()}


KEY_READER = UnitTestsKeyReader()
