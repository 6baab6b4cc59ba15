"""Leaving out of the students' bundle the files that came with a folder of tests, but that no test uses."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from grader.base.values.case import Case
from grader.base.values.submission import Source
from grader.base.values.suite import Suite
from grader.engine.kinds.unit_tests.exchange import Selection
from grader.engine.kinds.unit_tests.secret_members import HOOK_FILES
from grader.engine.languages.protocol import language
from grader.engine.languages.source_paths import stem


def with_only_what_is_needed(suite: Suite, model: Sequence[Source]) -> Suite:
    """The suite without the source files that nothing uses.

    A file stays if a case comes from it, or if the model, a supplied file or another that stays names it.
    """
    tests = suite.target.files
    with_cases = {path for group in suite.groups for case in group.cases for path in Selection.of(case.input).files}
    kept = [one for one in tests if not one.language or one.path in with_cases or _name(one.path) in HOOK_FILES]
    users = [*kept, *model, *suite.supplies.provided.sources, *suite.supplies.starter.sources]
    # The list grows as it is gone through.
    for user in users:
        words = set(re.findall(r"\w+", user.text))
        named = [one for one in tests if one not in kept and not words.isdisjoint(_names(one))]
        kept += named
        users += named
    paths = {one.path for one in kept}
    groups = (replace(group, cases=tuple(_needing(case, paths) for case in group.cases)) for group in suite.groups)
    target = replace(suite.target, files=tuple(one for one in tests if one in kept))
    return suite if len(kept) == len(tests) else replace(suite, target=target, groups=tuple(groups))


def _name(path: str) -> str:
    return PurePosixPath(path).name


def _names(source: Source) -> list[str]:
    return [stem(source.path), *language(source.language).declared(source)]


def _needing(case: Case, paths: set[str]) -> Case:
    """The case, with only these paths among the files that it needs and watches."""
    selection, request = Selection.of(case.input), case.input.request
    assert request is not None
    gone = [path for path in selection.needed if path not in paths]
    watched = set(selection.watched) - ({*map(_name, gone)} - {*map(_name, paths)})
    fewer = replace(selection, needed=[path for path in selection.needed if path in paths], watched=sorted(watched))
    return replace(case, input=fewer.as_input(request.label, request.language))
