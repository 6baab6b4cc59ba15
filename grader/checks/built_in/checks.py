"""The built-in checks, by name."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace

from grader.checks.built_in.arguments import compare_arguments
from grader.checks.built_in.endings import ends, no_crash, wrong_exception, wrong_status
from grader.checks.built_in.forgiving import ModelHabits, near_miss
from grader.checks.built_in.output import compare_output
from grader.checks.built_in.returns import compare_values
from grader.checks.built_in.searching import Searcher
from grader.checks.built_in.written_files import compare_files
from grader.domain.case import Case, Wanted
from grader.domain.dialect import PLAIN, Dialect
from grader.domain.finding import Finding
from grader.domain.suite import Comparison, Group, Suite
from grader.domain.transcript import Transcript
from grader.kinds.registry import kind_of

Findings = tuple[Finding, ...]
_NOTHING = Wanted()


@dataclass(frozen=True)
class Question:
    """One run, and all that is needed to compare it with what its case wants."""

    check: str
    case: Case
    transcript: Transcript
    how: Comparison
    dialect: Dialect
    result_shapes: Container[str]
    searcher: Searcher

    @property
    def wanted(self) -> Wanted:
        return self.case.wanted or _NOTHING


@dataclass(frozen=True)
class PlainCheck:
    """A check to which the `compare` settings make no difference."""

    find: Callable[[Case, Transcript, Dialect], Findings]


@dataclass(frozen=True)
class ComparingCheck:
    """A check that follows the `compare` settings. A run that only just fails it goes to review."""

    compare: Callable[[Question], Findings]


@dataclass(frozen=True)
class AllOf:
    """The verdict of the case's kind, and then other checks in turn, up to the first that fails."""

    parts: tuple[str, ...]


def _output(asked: Question) -> Findings:
    return _if_any(compare_output(asked.case.input, asked.wanted, asked.transcript, asked.how, asked.result_shapes))


def _sought(asked: Question) -> Findings:
    sought = [item for item in asked.wanted.sought if item.check == asked.check]
    return tuple(asked.searcher.missing(sought, asked.case.input, asked.transcript, asked.how))


def _returns(asked: Question) -> Findings:
    """For calls, that includes the exception which one must throw in the place of returning."""
    finding = compare_values(asked.case.input, asked.wanted.values, asked.transcript, asked.how, asked.dialect)
    if not finding and kind_of(asked.case.input).answer == "returns":
        return _throws(asked)
    return _if_any(finding)


def _arguments(asked: Question) -> Findings:
    due = [after for after in asked.wanted.arguments if after.in_correct or asked.check == "arguments"]
    if not due:
        return ()
    return _if_any(compare_arguments(asked.case.input, due, asked.transcript, asked.how, asked.dialect))


def _outcomes(asked: Question) -> Findings:
    """The first call that is wrong in what it returns or, where it has nothing to return, in what it changes."""
    found = (*_returns(asked), *_arguments(asked))
    return (min(found, key=lambda finding: (finding.doubt, finding.call or 0)),) if found else ()


def _throws(asked: Question) -> Findings:
    return _if_any(wrong_exception(asked.case, asked.transcript, asked.dialect))


def _writes(asked: Question) -> Findings:
    if asked.wanted.files is None:
        return ()
    return tuple(compare_files(asked.case.input, asked.wanted.files, asked.transcript.files or {}, asked.how))


def _status(asked: Question) -> Findings:
    return _if_any(wrong_status(asked.wanted.status, asked.transcript.status))


def _if_any(finding: Finding | None) -> Findings:
    return (finding,) if finding else ()


BUILT_IN_CHECKS: dict[str, PlainCheck | ComparingCheck | AllOf] = {
    "correct": AllOf(("outcomes", "writes", "output", "dialogue", "contains", "matches", "throws", "status", "ends")),
    "output": ComparingCheck(_output),
    "exact": ComparingCheck(_output),
    "numbers": ComparingCheck(_output),
    "contains": ComparingCheck(_sought),
    "matches": ComparingCheck(_sought),
    "dialogue": ComparingCheck(_sought),
    "returns": ComparingCheck(_returns),
    "arguments": ComparingCheck(_arguments),
    "throws": ComparingCheck(_throws),
    "writes": ComparingCheck(_writes),
    "status": ComparingCheck(_status),
    "no_crash": PlainCheck(no_crash),
    "ends": PlainCheck(ends),
}
# No assignment asks for this one by its name.
_CHECKS_AND_PARTS = BUILT_IN_CHECKS | {"outcomes": ComparingCheck(_outcomes)}


def manner(check: str, how: Comparison) -> Comparison:
    """The comparison that a check of the output makes."""
    if check == "exact":
        return Comparison(exact=True, prompts_required=how.prompts_required, ignore_lines=how.ignore_lines)
    return replace(how, numbers=True, exact=False) if check == "numbers" else how


class BuiltInChecks:
    """`dialect` gives the words of the student's language, for the messages."""

    def __init__(self, suite: Suite, dialect: Dialect = PLAIN) -> None:
        self._groups = {group.name: group for group in suite.groups}
        self._dialect = dialect
        self._habits: dict[str, ModelHabits] = {}
        self._searcher = Searcher()

    def run(self, check: str, case: Case, transcript: Transcript) -> Findings:
        match _CHECKS_AND_PARTS[check]:
            case PlainCheck(find):
                return find(case, transcript, self._dialect)
            case ComparingCheck(compare):
                return self._compared(check, compare, case, transcript)
            case AllOf(parts):
                return self._first_wrong_part(parts, case, transcript)

    def _first_wrong_part(self, parts: tuple[str, ...], case: Case, transcript: Transcript) -> Findings:
        """A near miss in one part does not hide a plain fault in a later one."""
        found = kind_of(case.input).verdict(case, transcript, self._dialect)
        for part in parts:
            if part == "writes" and not case.input.writes:
                continue
            if not all(finding.doubt for finding in found):
                break
            found += tuple(finding for finding in self.run(part, case, transcript) if finding not in found)
        return found

    def _compared(
        self, check: str, compare: Callable[[Question], Findings], case: Case, transcript: Transcript
    ) -> Findings:
        group = self._groups[case.id.rpartition("/")[0]]
        how, habits = manner(check, group.comparison), self._habits_for(group)

        def ask(case: Case, transcript: Transcript, result_shapes: Container[str]) -> Findings:
            return compare(Question(check, case, transcript, how, self._dialect, result_shapes, self._searcher))

        findings = ask(case, transcript, habits.result_shapes)
        if all(finding.doubt for finding in findings):
            return findings
        why = near_miss(check, how, case, transcript, habits, ask)
        return tuple(finding.in_doubt(*why) for finding in findings)

    def _habits_for(self, group: Group) -> ModelHabits:
        """Other hidden groups are passed over, so that a bundle without them reaches the same verdicts."""
        key = group.name if group.hidden else ""
        if key not in self._habits:
            seen = (other for other in self._groups.values() if other is group or not other.hidden)
            self._habits[key] = ModelHabits([case for other in seen for case in other.cases])
        return self._habits[key]
