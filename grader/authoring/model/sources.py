"""Reading a model program with the files that it needs, and making a job of it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from grader.authoring.assignment.parts import Part
from grader.authoring.assignment.scripts import SCRIPT_NAMES
from grader.base.errors import GraderFault, InputError
from grader.base.keys.files import shown
from grader.base.values.submission import Source, Submission
from grader.base.values.suite import Suite
from grader.engine.hand_in.submission import read_submission
from grader.engine.judging.job import Job
from grader.engine.kinds.registry import kind_named
from grader.engine.languages.protocol import EntryPoint, language
from grader.engine.languages.source_paths import stem
from grader.engine.languages.vocabulary import SUFFIXES

_NAMES_A_PACKAGE = re.compile(r"(?m)^\s*(?:package|import(?: static)?|from) +([\w.]+)")
_DEEPEST_PACKAGE = 8


def read_model(model: Path, provided: Sequence[Source]) -> Submission:
    """The model as a submission, with the files beside it that a provided file names.

    A tester may use two classes that do not use each other.
    """
    submission = read_submission(model)
    words = {word for source in provided for word in re.findall(r"\w+", source.text)}
    root = _root_of_its_package(model, submission.sources, provided)
    if root != model.parent:
        return replace(submission, sources=_from_its_tree(model, root, words), data=())
    by_path = {source.path: source for source in submission.sources}
    for path in sorted(model.parent.glob(f"*{model.suffix}")):
        if path.stem in words and path.name not in SCRIPT_NAMES:
            for source in read_submission(path).sources:
                by_path.setdefault(source.path, replace(source, upload=0))
    return replace(submission, sources=tuple(by_path.values()))


def _root_of_its_package(model: Path, own: Sequence[Source], given: Sequence[Source]) -> Path:
    """The folder above shop/Basket.java, if the model or a given file speaks of the package `shop`."""
    lines = (line for source in (*own, *given) for line in _NAMES_A_PACKAGE.findall(source.text))
    names = {f"{name}." for name in lines}
    for count in range(min(len(model.parts) - 2, _DEEPEST_PACKAGE), 0, -1):
        package = ".".join(model.parent.parts[-count:])
        if package != model.stem and any(name.startswith(f"{package}.") for name in names):
            return model.parents[count]
    return model.parent


def _from_its_tree(model: Path, root: Path, words: set[str]) -> tuple[Source, ...]:
    """The model first, and of the files in packages under `root` those that it uses or that `words` name."""
    name, path = SUFFIXES[model.suffix], model.relative_to(root).as_posix()
    sources = [one for one in read_submission(root).sources if one.language == name and "/" in one.path]
    named = tuple(one for one in sources if stem(one.path) in words and one.path != path)
    own = next((one for one in sources if one.path == path), None)
    return tuple(language(name).needed(EntryPoint(own, "", companions=named), sources)) if own else ()


def model_job(model: Path, suite: Suite) -> Job:
    """A job that runs the model on the suite. It may have any name, and a language that students may not use."""
    submission = read_model(model, (*suite.supplies.provided.sources, *suite.target.files))
    if submission.error:
        raise GraderFault(submission.error)
    if submission.refusal:
        raise InputError(f"{shown(model)}: {submission.refusal.message}")
    target = replace(suite.target, languages=(SUFFIXES[model.suffix],), other_programs=())
    return Job(submission.sources, (), replace(suite, target=target))


def models_for_all_cases(part: Part) -> list[Path]:
    """Enough models to run every case: one, unless each language has cases of its own."""
    models = (part.model, *(part.models if kind_named(part.target.kind).is_per_language else ()))
    return list({model.suffix: model for model in reversed(models) if model}.values())


def model_sources(part: Part) -> list[Source]:
    """The files of every model program, without those that are provided or are tests."""
    given = (*part.supplies.provided.sources, *part.target.files)
    names = {(Path(source.path).name, source.text.strip()) for source in given}
    sources = dict.fromkeys(source for model in part.every_model for source in read_model(model, given).sources)
    return [source for source in sources if (Path(source.path).name, source.text.strip()) not in names]


def all_model_sources(parts: Iterable[Part]) -> list[Source]:
    return list(dict.fromkeys(source for part in parts for source in model_sources(part)))
