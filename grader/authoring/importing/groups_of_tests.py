"""A group from a course's unit tests: with their helpers and data, and the program that they are about."""

import posixpath
import re
import sys
from collections import Counter
from collections.abc import Collection, Sequence

from grader.authoring.importing.chosen_tests import holds_tests
from grader.authoring.importing.draft import Draft, DraftGroup, NotCarriedOver, texts
from grader.authoring.importing.inline_tests import holds_the_program_too, set_apart
from grader.authoring.importing.libraries import read_java_libraries
from grader.authoring.importing.old_course import OldCourse
from grader.base.values.submission import Source
from grader.engine.languages.python.entry_points import imported
from grader.engine.languages.source_paths import distance, squash, stem

_SETTINGS = ("conftest.py", "pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")
_IS_AMONG_THE_TESTS = re.compile(r"(?i)(?:^|/)(?:test\w*/|\w*(?:tests?_|_tests?\b|conftest)\w*\.\w+$)")
_FRAMEWORKS = {"pytest", "gradescope_utils", "mock", "numpy", "pandas", "hypothesis", "parameterized", "src", "tests"}
_NO_DATA = (".java", ".py", ".pyc", ".class", ".jar", ".sh")


def group_of_tests(
    title: str, entries: Sequence[str], course: OldCourse, draft: Draft, students_own: Collection[str] | None = None
) -> DraftGroup:
    """The group for these entries of `tests`. Their files, helpers and data are copied into the draft.

    `students_own` names the modules or classes that students write, and then any other is the course's.

    Without it, as in a repository that students get, every file is theirs unless it lies among the tests.
    """
    paths = list(dict.fromkeys(entry.partition("::")[0] for entry in entries))
    if len({posixpath.splitext(path)[1] for path in paths}) > 1:
        raise NotCarriedOver("it runs tests in two languages")
    if students_own is None and holds_the_program_too(paths, course):
        return DraftGroup(title, stem(paths[0]), keys={"tests": texts(set_apart(entries, course, draft))})
    own = [path for path in course.sources() if _is_the_courses(path, students_own) and path not in paths]
    settings = [path for path in course.named(*_SETTINGS) if _lies_above(path, paths)]
    helpers = _used_by([*paths, *(path for path in settings if path in own)], own, course)
    # The model may need a helper too. Another file of tests that is used must not bring its own.
    given = [path for path in helpers if _mentions(course.model, stem(path))]
    listed = [path for path in helpers if path not in given and path not in settings]
    sources = [course.source(path) for path in (*paths, *helpers)]
    data = _data_of(sources, course)
    draft.copy([*paths, *helpers, *settings, *data])
    draft.provided += [*given, *(path for path in data if not _IS_AMONG_THE_TESTS.search(path))]
    listed += [path for path in data if _IS_AMONG_THE_TESTS.search(path)]
    if paths[0].endswith(".java"):
        read_java_libraries(course, draft)
    program = _program(sources, course, students_own)
    return DraftGroup(title, program, keys={"tests": texts([*entries, *listed])}, near=paths[0])


def provide_if_a_tester(program: str, course: OldCourse, draft: Draft) -> bool:
    """Makes the program a provided file if it is the course's tester of the student's code, and says whether it is.

    A student's copy of it then has no say.
    """
    testers = [path for path in course.sources() if stem(path) == program and "test" in program.lower()][:1]
    others = [path for path in course.sources() if stem(path) != program]
    if not testers or not _used_by(testers, others, course):
        return False
    draft.copy(testers)
    draft.provided += testers
    return True


def _is_the_courses(path: str, students_own: Collection[str] | None) -> bool:
    if students_own is None:
        return bool(_IS_AMONG_THE_TESTS.search(path))
    return squash(stem(path)) not in map(squash, students_own)


def _lies_above(path: str, tests: Sequence[str]) -> bool:
    return any(test.endswith(".py") and test.startswith(path.removesuffix(posixpath.basename(path))) for test in tests)


def _used_by(first: Sequence[str], others: Sequence[str], course: OldCourse) -> list[str]:
    """The files among `others` that the `first` ones name, and that those name in turn."""
    users = list(first)
    for user in users:
        names = set(_names_in(course.source(user))) - {stem(path) for path in users}
        farthest_first = sorted(others, key=lambda path: -distance(path, user))
        users += {
            stem(path): path for path in farthest_first if path[-3:] == user[-3:] and stem(path) in names
        }.values()
    return users[len(first) :]


def _mentions(sources: Sequence[Source], name: str) -> bool:
    return any(name in _names_in(source) for source in sources)


def _names_in(source: Source) -> list[str]:
    """The names in a source that may stand for another file."""
    if source.language == "python":
        quoted = re.findall(r"""(\w+)\.py["' ]|(?:import_module|__import__|run_module)\(["'](\w+)""", source.text)
        return [*(step for name in imported(source) for step in name.split(".")), *map("".join, quoted)]
    return re.findall(r"\w+", re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", source.text))


def _data_of(sources: Sequence[Source], course: OldCourse) -> list[str]:
    """The data files that a string in the sources names, by their own name or by their folder's."""
    quoted = {step for one in sources for step in re.findall(r"""(?<=["'/])[\w. -]+(?=["'/])""", one.text)}
    data = [path for path in course.files if not path.endswith(_NO_DATA) and not path.startswith(".")]
    quoted -= {".", "src", "test", "tests", "main", "java"}
    named = [path for path in data if quoted.intersection(path.split("/")[-2:]) and "README" not in path]
    return named + course.named("junit-platform.properties")


def _program(tests: Sequence[Source], course: OldCourse, students_own: Collection[str] | None) -> str:
    """The program that the tests are about: the one that their first file is named for, or that they mention most."""
    counts = Counter(name for test in tests for name in _names_in(test))
    in_the_course = [path for path in course.sources() if not _is_the_courses(path, students_own)]
    known = [*(stem(one.path) for one in course.model), *(students_own or ()), *map(stem, in_the_course)]
    helpers = {stem(test.path) for test in tests} | {stem(one) for one in course.sources() if holds_tests(one, course)}
    candidates = [name for name in known if counts[name] and name not in helpers]
    subject = re.sub(r"(?i)^tests?_?|_?tests?$", "", stem(tests[0].path))
    if not candidates and tests[0].language == "python":
        modules = (name.removeprefix("src.").partition(".")[0] for name in imported(tests[0]))
        candidates = [name for name in modules if name not in {*sys.stdlib_module_names, *_FRAMEWORKS, *helpers}]
    candidates = candidates or [name for name in (*known, subject) if name and name not in helpers | {"__init__"}]
    if not candidates:
        raise NotCarriedOver("it is not clear which program its tests are about. Name one with --model")
    return max(candidates, key=lambda name: (squash(name) == squash(subject), counts[name]))
