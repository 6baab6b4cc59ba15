"""Making a group's cases from its tests: the model program runs them all together, and then each alone."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from grader.base.keys.document import quote
from grader.base.text import first_few, one_line, plural, shorten
from grader.base.values.case import BadInput, Input
from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.base.values.transcript import Transcript
from grader.engine.kinds.kind_keys import SECRET, ListedCase, Listing, ModelProgram, Weigh
from grader.engine.kinds.name_patterns import ChosenTests
from grader.engine.kinds.unit_tests import KIND
from grader.engine.kinds.unit_tests.exchange import Selection, fault, marks, signs
from grader.engine.kinds.unit_tests.secret_members import FilesOfTests
from grader.engine.kinds.unit_tests.surveyed_tests import SurveyedTest, in_a_steady_order, surveyed

_MOST_NAMED = 5
# With the two runs that every test has, these catch 99 in 100 of the tests that pass on the toss of a coin.
_FURTHER_DRAWS = 6
_FAILING = ("failed", "uncompiled")


class Lister:
    """Makes the cases for one group's `files` in one language. `secrecy` is the group's own."""

    def __init__(
        self,
        files: Sequence[Source],
        language: str,
        model: ModelProgram,
        weigh: Weigh,
        chosen: ChosenTests,
        secrecy: int,
    ) -> None:
        self._files, self._language, self._model = files, language, model
        self._weigh, self._chosen, self._secrecy = weigh, chosen, secrecy
        self._every_test = self._selection(files)
        self._selections: dict[int, Selection] = {}
        """What the cases of each secrecy may have of the files."""
        self._tolerated: set[str] = set()
        self._unsteady: set[tuple[str, str]] = set()

    def add_to(self, listing: Listing) -> None:
        """Adds a case to the listing for each test that counts. Raises BadInput if the model does not pass them all."""
        survey = self._model.survey(self._every_test.as_input("all the tests", self._language))
        every = self._tests_in(survey)
        chosen = [test for test in every if not test.id or self._chosen.has(test.file, test.names)]
        counted = [test for test in chosen if test.weight != 0]
        self._refuse_failures(counted, survey)
        tests = [test for test in counted if test.id and not test.outcome("skipped")]
        if not tests and not any(test.weight == 0 for test in chosen):
            self._chosen.refuse_unused_patterns()
            advice = "Every one is skipped." if chosen else "Name a file of JUnit, pytest or unittest tests."
            raise BadInput(f"there is no test to run in {', '.join(self._every_test.files)}. {advice}")
        self._refuse_lucky_passes()
        self._tolerated = {row.name for row in signs(survey)}
        for secrecy in sorted({test.secrecy for test in tests}):
            listing.details |= self._set_apart(secrecy, every)
        self._model = self._model.aimed_at(replace(self._model.target, details=listing.details))
        earlier = self._needed_before(tests)
        for test in in_a_steady_order(tests, self._unsteady - {one.function for one in earlier}):
            listing.cases.append(ListedCase(self._input(test, earlier.get(test, ())), test.weight, test.secrecy))
        listing.remarks += self._remarks(chosen)

    def _tests_in(self, run: Transcript) -> list[SurveyedTest]:
        """The tests that a run shows. The assignment file's weights and secrecy win over a test's own marks."""
        tests = []
        for test in surveyed(run):
            weight = self._weigh(test.names) if test.id and self._chosen.has(test.file, test.names) else None
            secrecy = SECRET if self._chosen.is_anothers(test.file, test.names) else max(test.secrecy, self._secrecy)
            tests.append(replace(test, weight=test.weight if weight is None else weight, secrecy=secrecy))
        return tests

    def _selection(self, files: Sequence[Source]) -> Selection:
        """The selection of every test in these files. It watches them, and the provided data that they name."""
        provided = (PurePosixPath(path).name for path in self._model.provided_data)
        named = [name for name in provided if any(name in file.text for file in files if file.language)]
        watched = sorted({*named, *(PurePosixPath(file.path).name for file in files)})
        to_load = KIND.recipe(self._language).to_load(files)
        return Selection([file.path for file in to_load], (), [file.path for file in files], watched)

    def _set_apart(self, secrecy: int, every: Sequence[SurveyedTest]) -> dict[str, tuple[str, ...]]:
        """Works out what cases of this secrecy may have of the files. Returns the `details` that say what to cut."""
        self._selections[secrecy] = self._every_test
        hidden = [test for test in every if test.secrecy > secrecy and test.id]
        if not hidden:
            return {}
        files = FilesOfTests(self._files, KIND.recipe(self._language))
        key_of = {test: files.key_of(test.file, test.defined_as) for test in every if test.id}
        visible = {key for test in key_of if test.secrecy <= secrecy for key in (key_of[test], test.file)}
        gone = files.only_for({key_of[test] for test in hidden}, visible)
        for test in (test for test in hidden if key_of[test] not in gone):
            problem = f"the hidden test {quote(test.label)} cannot be cut out of {test.file}, which visible tests need"
            raise BadInput(f"{problem}. Give it a function or a file of its own.")
        staying = [file for file in self._files if file.path not in gone]
        members = tuple(sorted(key for key in gone if key.partition("::")[0] not in gone))
        name = "without " + hashlib.sha256(ascii(members).encode()).hexdigest()[:12]
        self._selections[secrecy] = replace(self._selection(staying), excerpt=[name])
        return {name: members}

    def _input(self, test: SurveyedTest, before: Sequence[SurveyedTest]) -> Input:
        selection = self._selections[test.secrecy]
        ids = [one.id for one in (*before, test)]
        selection = replace(selection, files=[test.file], ids=ids, tolerated=sorted(self._tolerated))
        return selection.as_input(test.label, self._language)

    def _needed_before(self, tests: Sequence[SurveyedTest]) -> dict[SurveyedTest, list[SurveyedTest]]:
        """For each test that the model does not pass alone, the tests to run before it.

        They are the earlier ones of its file, except those that are more hidden.
        """
        earlier = {}
        for test in self._failing(dict.fromkeys(tests, ())):
            before = tests[: tests.index(test)]
            earlier[test] = [one for one in before if one.file == test.file and one.secrecy <= test.secrecy]
        for test, why in self._failing(earlier).items():
            problem = f"the model program passes {quote(test.label)} only in a run of all the tests"
            raise BadInput(
                f"{problem}. Make it independent of other files, of hidden tests and of chance.\n{why.message}"
            )
        return earlier

    def _failing(self, to_try: Mapping[SurveyedTest, Sequence[SurveyedTest]]) -> dict[SurveyedTest, Finding]:
        """Runs each test after those that are given with it, and returns the findings of those that fail.

        It also notes the signs to tolerate, and the tests whose runs change places.
        """
        inputs, faults = [self._input(test, before) for test, before in to_try.items()], {}
        for test, given, run in zip(to_try, inputs, self._model.runs(inputs), strict=True):
            self._tolerated.update(row.name for row in signs(run))
            if "moved" in marks(run).get((test.file, test.id), {}):
                self._unsteady.add(test.function)
            faults[test] = fault(given, run)
        return {test: finding for test, finding in faults.items() if finding}

    def _refuse_failures(self, tests: Sequence[SurveyedTest], run: Transcript) -> None:
        failures = [test for test in tests if test.outcome(*_FAILING)]
        if failures:
            advice = 'Mend the test or the model, or name under "tests" each helper file that is missing'
            advice += ', and under "libraries" each library'
            raise BadInput(f"the model program fails {_names(failures)}. {advice}.\n{_why(failures[0])}")
        if not run.returned:
            how = (
                f"crash with {run.crash.kind}: {one_line(run.crash.message)}" if run.crash else "exit before their end"
            )
            raise BadInput(f"on the model program, the tests {how}. Mend them, or the model.")

    def _refuse_lucky_passes(self) -> None:
        """Raises BadInput for a test that the model passes only under some seeds, as it would fail right programs."""
        # Each label gives another seed.
        labels = (f"all the tests, draw {number}" for number in range(_FURTHER_DRAWS))
        runs = self._model.surveys_of_chance([self._every_test.as_input(label, self._language) for label in labels])
        failures = [
            test for run in runs for test in self._tests_in(run) if test.weight != 0 and test.outcome(*_FAILING)
        ]
        failures = [test for test in failures if not test.id or self._chosen.has(test.file, test.names)]
        if failures:
            problem = f"the model program passes {_names(failures)} only by chance, and so would a student's"
            raise BadInput(f"{problem}. Let the test accept every right outcome, or disable it.\n{_why(failures[0])}")

    def _remarks(self, tests: Sequence[SurveyedTest]) -> Iterator[str]:
        """Tells the instructor which tests are left out, unless it is the assignment file that leaves them out."""
        by_reason: dict[str, list[SurveyedTest]] = {}
        for test in (test for test in tests if not test.id or self._weigh(test.names) is None or test.weight):
            skip = test.outcome("skipped")
            if skip:
                reason = (
                    quote(shorten(one_line(skip.message.strip()), 200)) if skip.message.strip() else "no reason given"
                )
                by_reason.setdefault(f"skipped on the model program ({reason})", []).append(test)
            elif test.weight == 0:
                by_reason.setdefault("worth no points by the tests' own marks", []).append(test)
        for reason, alike in by_reason.items():
            count = f"{len(alike):,} of {plural(len(tests), 'test')}"
            if not all(test.id for test in alike):
                count += ", counting a whole class or file as one,"
            yield f"{count} {'is' if len(alike) == 1 else 'are'} left out, as {reason}: {_names(alike)}."


def _names(tests: Sequence[SurveyedTest]) -> str:
    """The labels of the first few tests, so that the instructor need not meet them one run at a time."""
    return first_few(dict.fromkeys(quote(test.label) for test in tests), _MOST_NAMED)


def _why(test: SurveyedTest) -> str:
    return next(row for row in test.outcomes if row.status in _FAILING).finding().message
