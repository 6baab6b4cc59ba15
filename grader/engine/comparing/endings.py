"""The checks of how a run ended: by a crash, by an exception that was due, with a status, or not at all."""

from grader.base.text import shorten
from grader.base.values import causes
from grader.base.values.case import Case, Input, Thrown, Wanted
from grader.base.values.dialect import PLAIN, Dialect
from grader.base.values.finding import Finding
from grader.base.values.transcript import Crash, Transcript
from grader.engine.comparing.exceptions import known_as, may_descend, simple_name, stands_for, why_not_called


def no_crash(case: Case, transcript: Transcript, dialect: Dialect = PLAIN) -> tuple[Finding, ...]:
    """The finding for a crash, unless the case wants that very exception."""
    crash = transcript.crash
    if not crash or (case.wanted and _is_due(case.wanted.thrown, transcript)):
        return ()
    call = len(transcript.returned) if case.input.calls else None
    named, why = _unfinished_call(case.input, transcript, dialect), why_not_called(crash)
    if named and why is not None:
        return (Finding("crash", f"{named} could not be called: {why}.", call=call),)
    where = f" at {crash.file}:{crash.line}" if crash.file else ""
    what = f"{crash.kind}{where}" + (f": {crash.message}" if crash.message else ".")
    message = f"The {'constructor' if crash.in_constructor else 'program'} crashed with {what}"
    return (Finding("crash", message, file=crash.file or None, line=crash.line or None, call=call),)


def ends(case: Case, transcript: Transcript, dialect: Dialect = PLAIN) -> tuple[Finding, ...]:
    """The finding for a program that reads again after the case's last answer."""
    if not transcript.asks_for_more:
        return ()
    count = len(case.input.answers)
    when = {0: ", though this case has none", 1: " after the only answer"}.get(count, f" after all {count} answers")
    return (Finding("wants-input", f"The program asked for more input{when}. It must exit instead."),)


def _is_due(thrown: Thrown | None, transcript: Transcript) -> bool:
    """Whether the run ended with the wanted exception, thrown at the wanted call."""
    # An exception from no line of the program's is the launcher's: the method is missing, or takes other arguments.
    crash = transcript.crash
    if not thrown or not crash or not crash.file:
        return False
    is_in_its_place = thrown.call in (None, len(transcript.returned)) and _is_from_the_right_one(thrown, crash)
    return is_in_its_place and any(stands_for(crash.kind, kind) for kind in thrown.kinds)


def _is_from_the_right_one(thrown: Thrown, crash: Crash) -> bool:
    """Whether the constructor or the call threw, as wanted. Either may throw before any call has returned."""
    return thrown.in_constructor in (None, crash.in_constructor)


def wrong_exception(case: Case, transcript: Transcript, dialect: Dialect) -> Finding | None:
    """The finding for a run that does not throw what the case wants, or that breaks off where it should not."""
    thrown, crash, done = (case.wanted or Wanted()).thrown, transcript.crash, len(transcript.returned)
    if not thrown or (thrown.call is not None and done < thrown.call):
        if crash:
            return no_crash(case, transcript, dialect)[0]
        return did_not_return(case.input, transcript, dialect)
    if _is_due(thrown, transcript):
        return None
    kinds = " or ".join(dict.fromkeys(known_as(kind, dialect.language) for kind in thrown.kinds))
    due = _must_throw(case.input, thrown, kinds, dialect)
    if not crash or thrown.call not in (None, done):
        return Finding("missing-exception", f"{due}, but it {dialect.threw} nothing.", call=thrown.call)
    if thrown.in_constructor and not crash.in_constructor and crash.file:
        later = f"The {simple_name(crash.kind)} at {crash.file}:{crash.line} comes from the call after it."
        message = f"{due}, but it {dialect.threw} nothing. {later}"
        return Finding("wrong-exception", message, file=crash.file, line=crash.line, call=thrown.call)
    if not crash.file or not _is_from_the_right_one(thrown, crash):
        return no_crash(case, transcript, dialect)[0]
    message = f"{due}, but it {dialect.threw} {simple_name(crash.kind)} at {crash.file}:{crash.line}."
    finding = Finding("wrong-exception", message, file=crash.file, line=crash.line, call=thrown.call)
    return finding.in_doubt(causes.OWN_EXCEPTION) if may_descend(crash.kind) else finding


def _unfinished_call(given: Input, transcript: Transcript, dialect: Dialect) -> str | None:
    """The first call that did not return, as the subject of a sentence."""
    done = len(transcript.returned)
    return dialect.call_among(given.calls, done) if done < len(given.calls) else None


def did_not_return(given: Input, transcript: Transcript, dialect: Dialect) -> Finding | None:
    call = _unfinished_call(given, transcript, dialect)
    return Finding("no-value", f"{call} did not return.", call=len(transcript.returned)) if call else None


def _must_throw(given: Input, thrown: Thrown, kinds: str, dialect: Dialect) -> str:
    """The start of a sentence that says what must be thrown, such as "pop() must throw an exception"."""
    if thrown.call is None:
        return f"The program must {dialect.throw} {kinds}"
    if thrown.in_constructor:
        return f"{shorten(dialect.making(given.new or ()), 120)} must {dialect.throw} {kinds}"
    due = f"{dialect.call_among(given.calls, thrown.call)} must {dialect.throw} {kinds}"
    either_may = given.new and thrown.call == 0 and thrown.in_constructor is None
    return f"{due}, unless the constructor does" if either_may else due


def wrong_status(wanted: str | None, status: int | None) -> Finding | None:
    if wanted is None or wanted == str(status) or (wanted == "nonzero" and status):
        return None
    due = "a status other than 0" if wanted == "nonzero" else f"status {wanted}"
    did = "did not exit" if status is None else f"exited with {status}"
    return Finding("wrong-status", f"The program must exit with {due}, but it {did}.")
