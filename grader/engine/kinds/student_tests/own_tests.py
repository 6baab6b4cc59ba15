"""Finding the student's file of tests in their hand-in."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from grader.base.values.finding import Finding
from grader.base.values.submission import Source
from grader.base.values.suite import Suite
from grader.engine.kinds.student_tests.programs import programs_in
from grader.engine.languages.protocol import BuildFailure, EntryPoint, language
from grader.engine.languages.source_paths import original_stem, set_aside, squash


def find_tests(handed_in: Sequence[Source], suite: Suite) -> tuple[str, list[Source]]:
    """The path of the student's file of tests, and that file with its helpers under plain names.

    BasketTest, basket_test and test_basket are one name. The student's own program is no helper. Raises BuildFailure if
    there is no such file, or if it is still the starter's.
    """
    target = suite.target
    given = {"".join(file.text.split()) for file in suite.supplies.starter.sources}
    files = [file for file in handed_in if file.language in target.languages]
    named = [file for file in files if _letters(original_stem(file.path)) == _letters(target.title)]
    fitting = [file for file in named if "test" in squash(file.path) or squash(target.title) in squash(file.path)]
    fitting = [file for file in fitting if squash(original_stem(file.path)) != squash(target.program)]
    if not fitting:
        # Under another name it will do, if it is the only file that could be meant.
        like_tests = [file for file in files if "test" in squash(original_stem(file.path))]
        others = [file for file in like_tests if original_stem(file.path) not in target.details["not theirs"]]
        fitting = others if len({original_stem(file.path) for file in others}) == 1 else []
    if not fitting:
        raise BuildFailure(Finding("no-tests", f"No file of your own tests was found. It should be {target.title}."))
    test = min(fitting, key=lambda file: (set_aside(file.path, f"{target.title} test"), -file.upload, file.path))
    if "".join(test.text.split()) in given:
        raise BuildFailure(Finding("no-tests", f"{test.path} is as the starter has it. Add tests of your own."))
    models = {squash(original_stem(file.path)) for files in programs_in(target, test.language)[:1] for file in files}
    taken = {*models, squash(target.program)}
    beside = [one for one in files if one.language == test.language and squash(original_stem(one.path)) not in taken]
    helpers = [file for file in language(test.language).needed(EntryPoint(test, ""), beside) if file != test]
    return test.path, [replace(file, path=_plain(file.path)) for file in (test, *(helpers if models else ()))]


def _letters(name: str) -> str:
    return squash(name).replace("tests", "").replace("test", "")


def _plain(path: str) -> str:
    return original_stem(path) + PurePosixPath(path).suffix
