"""The built-in checks, by name."""

from collections.abc import Callable, Container
from dataclasses import dataclass, replace

from grader.base.values.case import Case
from grader.base.values.dialect import PLAIN, Dialect
from grader.base.values.suite import Comparison, Group, Suite
from grader.base.values.transcript import Transcript
from grader.engine.comparing.endings import ends, no_crash, wrong_exception, wrong_status
from grader.engine.comparing.near_misses import ModelOutputPatterns, near_miss
from grader.engine.comparing.output import compare_output
from grader.engine.comparing.question import Findings, Question, if_any
from grader.engine.comparing.searching import Searcher
from grader.engine.comparing.written_files import compare_files
from grader.engine.kinds.registry import kind_of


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
    return if_any(compare_output(asked.case.input, asked.wanted, asked.transcript, asked.how, asked.result_shapes))


def _sought(asked: Question) -> Findings:
    sought = [item for item in asked.wanted.sought if item.check == asked.check]
    return tuple(asked.searcher.missing(sought, asked.case.input, asked.transcript, asked.how))


def _of_the_kind(asked: Question) -> Findings:
    """A case of a kind that has no such check passes it."""
    check = kind_of(asked.case.input).checks.get(asked.check)
    return check(asked) if check else ()


def _throws(asked: Question) -> Findings:
    return if_any(wrong_exception(asked.case, asked.transcript, asked.dialect))


def _writes(asked: Question) -> Findings:
    if asked.wanted.files is None:
        return ()
    return tuple(compare_files(asked.case.input, asked.wanted.files, asked.transcript.files or {}, asked.how))


def _status(asked: Question) -> Findings:
    return if_any(wrong_status(asked.wanted.status, asked.transcript.status))


BUILT_IN_CHECKS: dict[str, PlainCheck | ComparingCheck | AllOf] = {
    "correct": AllOf(("outcomes", "writes", "output", "dialogue", "contains", "matches", "throws", "status", "ends")),
    "output": ComparingCheck(_output),
    "exact": ComparingCheck(_output),
    "numbers": ComparingCheck(_output),
    "contains": ComparingCheck(_sought),
    "matches": ComparingCheck(_sought),
    "dialogue": ComparingCheck(_sought),
    "returns": ComparingCheck(_of_the_kind),
    "arguments": ComparingCheck(_of_the_kind),
    "throws": ComparingCheck(_throws),
    "writes": ComparingCheck(_writes),
    "status": ComparingCheck(_status),
    "no_crash": PlainCheck(no_crash),
    "ends": PlainCheck(ends),
}
# No assignment asks for this one by its name.
_CHECKS_AND_PARTS = BUILT_IN_CHECKS | {"outcomes": ComparingCheck(_of_the_kind)}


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
        self._habits: dict[str, ModelOutputPatterns] = {}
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

    def _habits_for(self, group: Group) -> ModelOutputPatterns:
        """Other hidden groups are passed over, so that a bundle without them reaches the same verdicts."""
        key = group.name if group.hidden else ""
        if key not in self._habits:
            seen = (other for other in self._groups.values() if other is group or not other.hidden)
            self._habits[key] = ModelOutputPatterns([case for other in seen for case in other.cases])
        return self._habits[key]
