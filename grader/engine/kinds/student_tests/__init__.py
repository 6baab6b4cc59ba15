"""The kind that gives points for a student's own tests, by the wrong programs that they catch.

Start with trial.py, which runs the tests on the model and on each wrong program. keys.py gathers those programs,
own_tests.py finds the tests, java.py and python.py disguise the programs, and wording.py tells the student.
"""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from typing import cast

from grader.base.values.evidence import Doubt, Evidence, GroupEvidence, Tally
from grader.base.values.finding import TAMPERING, Finding
from grader.base.values.submission import Source
from grader.base.values.suite import Group
from grader.engine.kinds.bench import Bench
from grader.engine.kinds.protocol import Examiner
from grader.engine.kinds.recipe import Recipe
from grader.engine.kinds.student_tests import wording
from grader.engine.kinds.student_tests.own_tests import find_tests
from grader.engine.kinds.student_tests.programs import Sources, faults_in, programs_in
from grader.engine.kinds.student_tests.recipe import StudentTestsRecipe, for_tests
from grader.engine.kinds.student_tests.trial import DidNotEnd, Trial, every_test
from grader.engine.kinds.unit_tests.exchange import outcomes


class StudentTests(Examiner):
    does = "runs the student's tests"
    is_per_language = True

    def recipe(self, language: str) -> Recipe:
        module = f"{__name__}.{language}"
        return cast(Recipe, import_module(module).RECIPE) if find_spec(module) else Recipe(language)

    def examine(self, bench: Bench) -> Evidence:
        path, tests = find_tests(bench.handed_in, bench.suite)
        name = tests[0].language
        programs = programs_in(bench.suite.target, name)
        evidence = self._on_the_programs(bench, tests, programs) if programs else _on_their_own(bench, tests)
        if programs and bench.suite.target.details["secret"]:
            evidence = _kept_secret(evidence)
        groups = (
            replace(group, findings=tuple(_at(path, tests[0], one) for one in group.findings))
            for group in evidence.groups
        )
        # The tests run under plain names, so their files are known by their texts.
        uses = {file.path: True for file in bench.handed_in if any(file.text == test.text for test in tests)}
        return replace(evidence, language=name, entry=path, groups=tuple(groups), uses=uses)

    def _on_the_programs(self, bench: Bench, tests: Sequence[Source], programs: Sequence[Sources]) -> Evidence:
        """Runs the tests on the model and the wrong programs, and counts those that are caught."""
        (group,), name, total = bench.suite.groups, tests[0].language, len(programs) - 1
        try:
            result = Trial(bench, cast(StudentTestsRecipe, self.recipe(name)), tests, programs).result()
        except DidNotEnd:
            message = "On a right program, your tests run out of time or memory, or exit. So none of them counts."
            return _in_doubt(group, total, Finding("tests-do-not-end", message))
        if result.prying:
            cause = "tell programs that behave the same apart, as by reading their source or their names"
            message = f"These {cause}, so no test counts: {wording.names(result.prying, tests[0])}."
            return _in_doubt(group, total, Finding(TAMPERING, message))
        missed = list(wording.missed(result, faults_in(bench.suite.target, name)))
        not_counted = list(wording.not_counted(result, tests[0]))
        tallied = _tallied(group, sum(result.caught), total, missed and [*missed, *not_counted])
        return Evidence(groups=(tallied,), notes=() if missed else tuple(one.message for one in not_counted))


def _on_their_own(bench: Bench, tests: Sequence[Source]) -> Evidence:
    """Runs the tests on the student's own program, for a self-check.

    That has no model, so the student may read all of this run.
    """
    (group,) = bench.suite.groups
    code = [source for source in bench.handed_in if source.language == tests[0].language]
    with bench.sandboxed(bench.build(code, for_tests(bench.suite.target, tests))) as own:
        run = own.run(every_test(tests, "all"))
    rows = [row for row in outcomes(run) if row.status != "skipped"]
    failed = [row for row in rows if row.status != "passed"]
    findings = [replace(row.finding(), message=f"{row.name}: {row.finding().message}") for row in failed]
    if not rows:
        findings = [Finding("tests-do-not-end", "Your tests did not come to their end, or none was found.")]
    counts = f"{len(rows) - len(failed):,} of your {len(rows):,} tests pass on your own program"
    note = f"{counts}. That earns no points: the final grading counts the wrong programs that they catch."
    return Evidence(groups=(_tallied(group, not findings, 1, findings),), notes=(note,))


def _tallied(group: Group, passed: int, total: int, findings: Sequence[Finding]) -> GroupEvidence:
    tallies = (Tally((), (), False, int(passed)), Tally(group.checks, (), False, total - passed))
    counted = tuple(tally for tally in tallies if tally.count)
    evidence = GroupEvidence(group.name, "wrong programs", total, counted, (), findings=tuple(findings))
    return replace(evidence, passed_means="wrong programs caught")


def _in_doubt(group: Group, total: int, finding: Finding) -> Evidence:
    return Evidence(groups=(_tallied(group, 0, total, [finding]),), doubts=(Doubt(finding.code, finding.message),))


def _kept_secret(evidence: Evidence) -> Evidence:
    """The evidence for a group under `hidden: true`, of which the student hears only how many programs were missed."""
    groups = tuple(replace(group, hidden=True, secret=True) for group in evidence.groups)
    return Evidence(groups=groups, doubts=tuple(replace(doubt, secret=True) for doubt in evidence.doubts))


def _at(path: str, test: Source, finding: Finding) -> Finding:
    """The finding with the test file's path in the hand-in, in the place of the plain name under which it ran."""
    return replace(finding, file=path) if finding.file == test.path else finding


KIND = StudentTests()
