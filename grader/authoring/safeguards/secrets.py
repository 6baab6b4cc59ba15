"""Finding the secrets that an assignment file does not point out.

A group's tests may hold a copy of the model, to compare with. And among the files that are supplied to every program,
some may serve only the hidden groups. The second is measured: the model is run without them, to see who misses them.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

from grader.authoring.assignment.parts import Part
from grader.authoring.model.given import all_given_sources
from grader.authoring.model.runs import Unreliable, run_each_once
from grader.authoring.model.sources import all_model_sources, model_job, models_for_all_cases
from grader.authoring.safeguards.copies import SecretSource
from grader.base.values.submission import Source
from grader.base.values.suite import Group, Suite
from grader.engine.judging.compartments import narrowed
from grader.engine.judging.entry_choice import NoProgram
from grader.engine.kinds.registry import kind_of
from grader.engine.languages.protocol import BuildFailure, language
from grader.engine.languages.vocabulary import SUFFIXES
from grader.engine.sandbox.permission import own_isolation

_AreMissed = Callable[[Sequence[str]], bool]
"""Whether the model does otherwise on some groups when the supplied files at these paths are taken away."""

_Chosen = Sequence[tuple[Part, Suite]]
"""Some parts, each with a suite of only some of its groups."""


def with_secrets_found(parts: Sequence[Part], suites: Sequence[Suite]) -> list[Suite]:
    """The suites in which a group with a copy of the model is secret, and each group has its `kept_from`.

    All parts get the same supplied files, so what one part hides must be kept from the others too.
    """
    copies = copies_of_the_model(parts, suites)

    def with_each_group(change: Callable[[Group], Group]) -> list[Suite]:
        return [replace(suite, groups=tuple(map(change, suite.groups))) for suite in suites]

    suites = with_each_group(lambda group: _holding(copies[group.name], group) if group.name in copies else group)
    levels = sorted({group.secrecy for suite in suites for group in suite.groups})
    kept_from = {level: _only_for_groups_above(level, parts, suites) for level in levels[:-1]}
    suites = with_each_group(lambda group: replace(group, kept_from=kept_from.get(group.secrecy, ())))
    return [narrowed(suite, suite.groups) if any(kept_from.values()) else suite for suite in suites]


def _holding(copy: Source, group: Group) -> Group:
    names = language(copy.language).declared(copy) if copy.language else ()
    return replace(group, hidden=True, secret=True, model_copies=tuple(names))


def copies_of_the_model(parts: Sequence[Part], suites: Sequence[Suite]) -> dict[str, Source]:
    """The file of tests that holds a copy of the model, for each group that has one. A program there could print it."""
    files = [file for suite in suites for file in suite.target.files]
    if not files:
        return {}
    given = all_given_sources(parts)
    secrets = [SecretSource(source, given) for source in all_model_sources(parts)]
    copies = {file for file in files if any(secret.is_in(file.text) for secret in secrets)}
    groups = ((group, suite) for suite in suites for group in suite.groups)
    held = ((group, file) for group, suite in groups for file in narrowed(suite, [group]).target.files)
    return {group.name: file for group, file in held if file in copies}


def _only_for_groups_above(level: int, parts: Sequence[Part], suites: Sequence[Suite]) -> tuple[str, ...]:
    """The paths of the supplied files that more hidden groups name or read, and that the others do not need."""
    seen = _with_groups(parts, suites, lambda group: group.secrecy <= level)
    unseen = _with_groups(parts, suites, lambda group: group.secrecy > level)
    supplies = suites[0].supplies
    entry_paths = {path for _, suite in seen for path in suite.supplies.entries}
    paths = [source.path for source in supplies.provided.sources if source.path not in entry_paths]
    paths += dict.fromkeys(file.path for file in (*supplies.provided.data, *supplies.starter.data))
    if not paths:
        return ()
    # Students' programs may use a class that the model does without.
    entries = [source for source in supplies.provided.sources if source.path in entry_paths]
    shared_code = [*all_model_sources(parts), *supplies.starter.sources, *entries]
    public = {path for path in _named(paths, _words(source.text for source in shared_code)) if _is_source(path)}
    public |= _named_without_doubt(paths, _words_of(seen))
    candidates = [path for path in paths if path not in public]
    named = _named(candidates, _words_of(unseen))
    unnamed = [path for path in candidates if path not in named]
    unread = _can_do_without(unnamed, [], _missed_by(unseen))
    return tuple(_can_do_without([path for path in candidates if path not in unread], [], _missed_by(seen)))


def _with_groups(parts: Sequence[Part], suites: Sequence[Suite], wanted: Callable[[Group], bool]) -> _Chosen:
    chosen = ((part, suite, list(filter(wanted, suite.groups))) for part, suite in zip(parts, suites, strict=True))
    return [(part, narrowed(suite, groups)) for part, suite, groups in chosen if groups]


def _is_source(path: str) -> bool:
    return PurePosixPath(path).suffix in SUFFIXES


def _can_do_without(paths: Sequence[str], gone: list[str], are_missed: _AreMissed) -> list[str]:
    """Those of the `paths` that are not missed, beside those that are `gone` already. It tries them by halves."""
    if not paths or not are_missed([*gone, *paths]):
        return list(paths)
    if len(paths) == 1:
        return []
    first = _can_do_without(paths[: len(paths) // 2], gone, are_missed)
    return first + _can_do_without(paths[len(paths) // 2 :], gone + first, are_missed)


def _missed_by(chosen: _Chosen) -> _AreMissed:
    """A test of whether the model misses some files on the chosen groups.

    With no model to try, or none that runs, nothing is missed. Only the names of the files then tell.
    """

    @cache
    def outcomes(index: int, model: Path, *gone: str) -> object:
        part, suite = chosen[index]
        job = model_job(model, replace(suite, supplies=suite.supplies.without(gone)))
        cases = (case for group in job.suite.groups for case in group.cases)
        inputs = {case.id: case.input for case in cases if case.input.suits(job.suite.target.languages[0])}
        with suppress(NoProgram, BuildFailure, Unreliable):
            runs = run_each_once(job, inputs, own_isolation(part)).values()
            return [(run.output, repr(run.returned), run.files, run.ending) for run in runs]
        return None

    models = [(index, model) for index, (part, _) in enumerate(chosen) for model in models_for_all_cases(part)]
    return lambda gone: any(outcomes(*model, *gone) != outcomes(*model) for model in models)


def _words_of(chosen: _Chosen) -> set[str]:
    """Every word in the chosen groups' tests and inputs that may be the name of a file."""
    inputs = [case.input for _, suite in chosen for group in suite.groups for case in group.cases]
    values = [" ".join((*kind_of(given).telltale_values(given), given.stdin_file or "")) for given in inputs]
    return _words([*values, *(file.text for _, suite in chosen for file in suite.target.files)])


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for pattern in (r"\w+", r"[\w.-]+") for word in re.findall(pattern, text)}


def _named(paths: Sequence[str], words: set[str]) -> list[str]:
    """The paths whose files are named among the words. A class or a module is named without its suffix."""
    return [path for path in paths if _name(path) in words]


def _named_without_doubt(paths: Sequence[str], words: set[str]) -> set[str]:
    """The named paths that have no namesake. Of easy/in.txt and hard/in.txt, only a run can tell which is meant."""
    namesakes = Counter(map(_name, paths))
    return {path for path in _named(paths, words) if namesakes[_name(path)] == 1}


def _name(path: str) -> str:
    return PurePosixPath(path).stem if _is_source(path) else PurePosixPath(path).name
