"""The built-in checks, by name."""

from collections.abc import Container
from dataclasses import replace
from functools import partial

from grader.checks.built_in.exceptions import known_as, may_descend, simple_name, stands_for
from grader.checks.built_in.near_miss import OF_OUTPUT, ModelHabits, near_miss
from grader.checks.built_in.output import compare_output
from grader.checks.built_in.searching import Searcher
from grader.checks.built_in.values import compare_values, name_call
from grader.domain import causes
from grader.domain.case import Case, Thrown, Wanted
from grader.domain.dialect import PLAIN, Dialect
from grader.domain.finding import Finding
from grader.domain.suite import Comparison, Group, Suite
from grader.domain.transcript import Transcript

_NOTHING = Wanted()
_PARTS_OF_CORRECT = ("returns", "output", "dialogue", "contains", "matches", "throws", "status", "ends")
_CANNOT_CALL = ("AttributeError", "TypeError", "java.lang.NoSuchMethodException")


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

    def run(self, check: str, case: Case, transcript: Transcript) -> tuple[Finding, ...]:
        if check == "no_crash":
            return no_crash(case, transcript, self._dialect)
        if check == "ends":
            return ends(case, transcript)
        if check == "correct":
            return self._first_wrong_part(case, transcript)
        group = self._groups[case.id.rpartition("/")[0]]
        how, habits = manner(check, group.comparison), self._habits_for(group)
        compare = partial(self._compare, check, how)
        findings = compare(case, transcript, habits.result_shapes)
        if all(finding.doubt for finding in findings):
            return findings
        why = near_miss(check, how, case, transcript, habits, compare)
        return tuple(finding.in_doubt(*why) for finding in findings)

    def _first_wrong_part(self, case: Case, transcript: Transcript) -> tuple[Finding, ...]:
        """A near miss in one part does not hide a plain fault in a later one."""
        found: tuple[Finding, ...] = ()
        for part in _PARTS_OF_CORRECT:
            found += tuple(finding for finding in self.run(part, case, transcript) if finding not in found)
            if not all(finding.doubt for finding in found):
                break
        return found

    def _compare(
        self, check: str, how: Comparison, case: Case, transcript: Transcript, result_shapes: Container[str]
    ) -> tuple[Finding, ...]:
        wanted = case.wanted or _NOTHING
        if check in OF_OUTPUT:
            finding = compare_output(case.input, wanted, transcript, how, result_shapes)
        elif check == "returns":
            finding = compare_values(case.input, wanted.values, transcript, how, self._dialect)
            if not finding and case.input.calls:
                finding = _throws(case, transcript, self._dialect)
        elif check == "throws":
            finding = _throws(case, transcript, self._dialect)
        elif check == "status":
            finding = _status(wanted.status, transcript.status)
        else:
            sought = [item for item in wanted.sought if item.check == check]
            return tuple(self._searcher.missing(sought, case.input, transcript, how))
        return (finding,) if finding else ()

    def _habits_for(self, group: Group) -> ModelHabits:
        """Other hidden groups are passed over, so that a bundle without them reaches the same verdicts."""
        key = group.name if group.hidden else ""
        if key not in self._habits:
            seen = (other for other in self._groups.values() if other is group or not other.hidden)
            self._habits[key] = ModelHabits([case for other in seen for case in other.cases])
        return self._habits[key]


def no_crash(case: Case, transcript: Transcript, dialect: Dialect = PLAIN) -> tuple[Finding, ...]:
    crash = transcript.crash
    if not crash or (case.wanted and _is_due(case.wanted.thrown, transcript)):
        return ()
    in_launcher = not crash.file and crash.kind in _CANNOT_CALL
    if in_launcher and len(transcript.returned) < len(case.input.calls):
        why = crash.message.replace("module '_submission' has no attribute", "the program has no function")
        call = name_call(case.input, len(transcript.returned), dialect)
        return (Finding("crash", f"{call} could not be called: {why}."),)
    where = f" at {crash.file}:{crash.line}" if crash.file else ""
    what = f"{crash.kind}{where}" + (f": {crash.message}" if crash.message else ".")
    return (Finding("crash", f"The program crashed with {what}", file=crash.file or None, line=crash.line or None),)


def ends(case: Case, transcript: Transcript) -> tuple[Finding, ...]:
    if not transcript.asks_for_more:
        return ()
    count = len(case.input.answers)
    when = {0: ", though this case has none", 1: " after the only answer"}.get(count, f" after all {count} answers")
    return (Finding("wants-input", f"The program asked for more input{when}. It must exit instead."),)


def _is_due(thrown: Thrown | None, transcript: Transcript) -> bool:
    # An exception from no line of the program's is the launcher's: the method is missing, or takes other arguments.
    if not (thrown and (crash := transcript.crash) and crash.file):
        return False
    return thrown.call in (None, len(transcript.returned)) and any(stands_for(crash.kind, k) for k in thrown.kinds)


def _throws(case: Case, transcript: Transcript, dialect: Dialect) -> Finding | None:
    thrown, crash, done = (case.wanted or _NOTHING).thrown, transcript.crash, len(transcript.returned)
    if not thrown or (thrown.call is not None and done < thrown.call):
        if crash:
            return no_crash(case, transcript, dialect)[0]
        if done < len(case.input.calls):
            return Finding("no-value", f"{name_call(case.input, done, dialect)} did not return.")
        return None
    if _is_due(thrown, transcript):
        return None
    kinds = " or ".join(dict.fromkeys(known_as(kind, dialect.language) for kind in thrown.kinds))
    thrower = "The program" if thrown.call is None else name_call(case.input, thrown.call, dialect)
    due = f"{thrower} must {dialect.throw} {kinds}"
    if case.input.new and not thrown.call:
        due += ", unless the constructor does"
    if not crash or thrown.call not in (None, done):
        return Finding("missing-exception", f"{due}, but it {dialect.threw} nothing.")
    if not crash.file:
        return no_crash(case, transcript, dialect)[0]
    message = f"{due}, but it {dialect.threw} {simple_name(crash.kind)} at {crash.file}:{crash.line}."
    finding = Finding("wrong-exception", message, file=crash.file, line=crash.line)
    return finding.in_doubt(causes.OWN_EXCEPTION) if may_descend(crash.kind) else finding


def _status(wanted: str | None, status: int | None) -> Finding | None:
    if wanted is None or wanted == str(status) or (wanted == "nonzero" and status):
        return None
    due = "a status other than 0" if wanted == "nonzero" else f"status {wanted}"
    did = "did not exit" if status is None else f"exited with {status}"
    return Finding("wrong-status", f"The program must exit with {due}, but it {did}.")
