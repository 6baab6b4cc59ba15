"""The wording that reports and pages share: points, and sentences such as "3 students run out of time"."""

from grader.base.text import plural
from grader.base.values.finding import STYLE

# The codes of faults that keep a program from running at all, and so belong to no one tier.
OBSTACLES = {
    "compile-error": "have a program that does not compile",
    "no-program": "have no program in the hand-in",
    "untouched-starter": "have handed in the starter as it was given",
    "no-submission": "have handed in nothing",
    "too-large": "have a hand-in that is too large",
    "bad-archive": "have an archive that cannot be opened",
}
_PHRASES = {
    **OBSTACLES,
    "crash": "have a program that crashes",
    "time-limit": "run out of time",
    "memory-limit": "run out of memory",
    "output-limit": "print too much",
    "disk-limit": "write too much to disk",
    "process-limit": "start too many threads or processes",
    "wants-input": "wait for input that never comes",
    "hard-coded-path": "open a fixed path in place of the given file",
    "window-program": "open a window in place of the console",
    "wrong-value": "return the wrong value",
    "wrong-argument": "leave an argument in the wrong state",
    "no-value": "return no value",
    "extra-output": "print more than is expected",
    "missing-output": "print less than is expected",
    "missing-text": "leave out text that is required",
    "ended-early": "have a program that ends too early",
    "missing-exception": "throw no exception where one is due",
    "wrong-exception": "throw the wrong exception",
    "tampering": "may have tampered with the tests",
    "not-shown": "fail cases of which no run was kept",
    "wrong-status": "exit with the wrong status",
    "fault-not-caught": "have tests that miss a fault",
    "no-tests": "hand in no tests of their own",
    "tests-do-not-end": "have tests that do not come to their end",
    "no-work-shown": "show no work that style could count for",
    "not-linted": "have a file that the linter cannot read",
}
# A checker's own code is read by its first word.
_PATTERNS = {
    "no": "give no {}",
    "missing": "miss at least one {}",
    "wrong": "give the wrong {}",
    "extra": "give at least one extra {}",
    "repeated": "repeat at least one {}",
    "illegal": "have at least one illegal {}",
    "invalid": "have at least one invalid {}",
    "needless": "have a needless {}",
    "too": "give an answer that is too {}",
    "not": "give an answer that is not {}",
}
_SINGULAR = {"have": "has", "miss": "misses", "may": "may"}


def phrase(code: str) -> str:
    """What several students with this finding do, such as "run out of time"."""
    if code in _PHRASES:
        return _PHRASES[code]
    if code.startswith(STYLE):
        return f"break the rule {code.removeprefix(STYLE)}"
    words = code.replace("-", " ")
    first, _, rest = words.partition(" ")
    if rest and first in _PATTERNS:
        return _PATTERNS[first].format(rest)
    return f"have the fault \u201c{words}\u201d"


def sentence(students: int, they_do: str) -> str:
    """Puts a count before a phrase, and makes the verb agree: "1 student runs out of time"."""
    verb, _, rest = they_do.partition(" ")
    if students == 1:
        verb = _SINGULAR.get(verb, f"{verb}s")
    return f"{plural(students, 'student')} {verb} {rest}"
