"""Importing a Gradescope autograder: its tests carry their points, and its scripts name the student's files."""

import re
from fractions import Fraction

from grader.authoring.importing.chosen_tests import files_of_tests
from grader.authoring.importing.draft import Draft, NotCarriedOver
from grader.authoring.importing.groups_of_tests import group_of_tests
from grader.authoring.importing.libraries import read_set_up
from grader.authoring.importing.old_course import OldCourse
from grader.base.text import first_few
from grader.engine.languages.source_paths import stem

MAIN_FILE = "run_autograder"

_HANDED_IN = re.compile(r"""submission/(?:[\w./-]*/)?(\w+)\.(?:py|java|ipynb)""")
_CHECKED_FOR = re.compile(r"check_submitted_files\(([^)]*)\)")
_MARK = re.compile(r"@(?:weight|partial_credit)\(([^\n]*)\)|\b(?:max_score|points) *= *([^,)]+)")
_NUMBER = r"\s*([0-9]*\.?[0-9]+|[0-9]+\.)[dDfF]?\s*"
_ORDINARY_LINE = re.compile(
    r"#|$|(?:cp|mv|cd|mkdir|rm|chmod|ls|echo|set|export|javac?|python[\d.]*|bash|fi|then|else)\b"
)


def read_gradescope(course: OldCourse, path: str) -> Draft:
    folder, draft = path.removesuffix(MAIN_FILE), Draft("a Gradescope autograder")
    for script in course.under(f"{folder}setup.sh"):
        read_set_up(course.text(script), course, draft)
    for line in map(str.strip, course.text(path).split("\n")):
        if not _ORDINARY_LINE.match(line):
            draft.leave_out(f"the line `{line}` of {MAIN_FILE}.")
    tests = files_of_tests(course, ".py", folder) + files_of_tests(course, ".java", folder)
    scripts = [course.text(one) for one in (path, *course.under(f"{folder}*.sh"))]
    students_own = [name for script in scripts for name in _HANDED_IN.findall(script)]
    checked_for = " ".join(found for test in tests for found in _CHECKED_FOR.findall(course.text(test)))
    students_own += re.findall(r"(\w+)\.(?:py|java)\b", checked_for)
    students_own = students_own or [stem(source.path) for source in course.model]
    weights = {test: _weights_in(test, course, draft) for test in tests}
    scored = [test for test in tests if weights[test]] or tests
    if len(scored) < len(tests):
        draft.leave_out(
            f"the tests in {first_few(test for test in tests if test not in scored)}, which have no points."
        )
    if tests and not any(weights.values()):
        draft.leave_out("points, since no test has a mark that the grader knows. The tests share 100 equally.")
    # One group for all, since a file of tests may hold nothing that a program can fail.
    for suffix in (".py", ".java"):
        own = [test for test in scored if test.endswith(suffix)]
        try:
            group = group_of_tests("tests", own, course, draft, students_own or None) if own else None
        except NotCarriedOver as why:
            draft.leave_out(f"the tests, since {why}.")
            continue
        if group and not draft.groups:
            group.points = float(sum(weights[test] for test in own)) or 100
            group.keys["partial"] = "true"
            draft.groups.append(group)
        elif group:
            draft.leave_out(f"the tests in {first_few(own)}, which are in a second language.")
    return draft


def _weights_in(path: str, course: OldCourse, draft: Draft) -> Fraction:
    """The sum of the weights in a file of tests. One that is no number or quotient is noted as not carried over."""
    text = course.text(path)
    if path.endswith(".java"):
        without_strings_or_comments = re.sub(r'(?s)"(?:\\.|[^"\\\n])*"|/\*.*?\*/|//[^\n]*', "", text)
        text = "\n".join(re.findall(r"@GradedTest\s*\([^)]*\)", without_strings_or_comments))
    else:
        text = "\n".join(re.findall(r"(?m)^\s*@(?:weight|partial_credit)\([^#\n]*", text))
    total = Fraction()
    for mark in map("".join, _MARK.findall(text)):
        found = re.fullmatch(rf"{_NUMBER}(?:/(?!\s*[0.]*\s*$){_NUMBER})?", mark)
        if found:
            total += Fraction(found[1]) / Fraction(found[2] or 1)
        else:
            draft.leave_out(f"the total of the points, since {path} has the mark {mark}. Add it to the group's.")
    return total
