"""The checks of how a run ended: by a crash, by an exception that was due, with a status, or not at all."""

from grader.checks.built_in.exceptions import known_as, may_descend, simple_name, stands_for, why_not_called
from grader.checks.built_in.values import did_not_return, name_call
from grader.domain import causes
from grader.domain.case import Case, Thrown, Wanted
from grader.domain.dialect import PLAIN, Dialect
from grader.domain.finding import Finding
from grader.domain.transcript import Transcript


def no_crash(case: Case, transcript: Transcript, dialect: Dialect = PLAIN) -> tuple[Finding, ...]:
    crash = transcript.crash
    if not crash or (case.wanted and _is_due(case.wanted.thrown, transcript)):
        return ()
    call = len(transcript.returned) if case.input.calls else None
    why = why_not_called(crash)
    if why is not None and len(transcript.returned) < len(case.input.calls):
        named = name_call(case.input, len(transcript.returned), dialect)
        return (Finding("crash", f"{named} could not be called: {why}.", call=call),)
    where = f" at {crash.file}:{crash.line}" if crash.file else ""
    what = f"{crash.kind}{where}" + (f": {crash.message}" if crash.message else ".")
    message = f"The program crashed with {what}"
    return (Finding("crash", message, file=crash.file or None, line=crash.line or None, call=call),)


def ends(case: Case, transcript: Transcript, dialect: Dialect = PLAIN) -> tuple[Finding, ...]:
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


def wrong_exception(case: Case, transcript: Transcript, dialect: Dialect) -> Finding | None:
    thrown, crash, done = (case.wanted or Wanted()).thrown, transcript.crash, len(transcript.returned)
    if not thrown or (thrown.call is not None and done < thrown.call):
        if crash:
            return no_crash(case, transcript, dialect)[0]
        if done < len(case.input.calls):
            return did_not_return(case.input, transcript, dialect)
        return None
    if _is_due(thrown, transcript):
        return None
    kinds = " or ".join(dict.fromkeys(known_as(kind, dialect.language) for kind in thrown.kinds))
    thrower = "The program" if thrown.call is None else name_call(case.input, thrown.call, dialect)
    due = f"{thrower} must {dialect.throw} {kinds}"
    if case.input.new and not thrown.call:
        due += ", unless the constructor does"
    if not crash or thrown.call not in (None, done):
        return Finding("missing-exception", f"{due}, but it {dialect.threw} nothing.", call=thrown.call)
    if not crash.file:
        return no_crash(case, transcript, dialect)[0]
    message = f"{due}, but it {dialect.threw} {simple_name(crash.kind)} at {crash.file}:{crash.line}."
    finding = Finding("wrong-exception", message, file=crash.file, line=crash.line, call=thrown.call)
    return finding.in_doubt(causes.OWN_EXCEPTION) if may_descend(crash.kind) else finding


def wrong_status(wanted: str | None, status: int | None) -> Finding | None:
    if wanted is None or wanted == str(status) or (wanted == "nonzero" and status):
        return None
    due = "a status other than 0" if wanted == "nonzero" else f"status {wanted}"
    did = "did not exit" if status is None else f"exited with {status}"
    return Finding("wrong-status", f"The program must exit with {due}, but it {did}.")
