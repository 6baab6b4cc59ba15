"""The model and the wrong programs, as a suite's target holds them.

They lie among its `files`, in a folder for each: "python/0/basket.py" is of the model, and "python/3/basket.py" of the
third wrong program. Its `details` say, under "python faults", in which method each fault lies.
"""

from collections.abc import Sequence
from dataclasses import replace

from grader.base.values.submission import Source
from grader.base.values.suite import Target

Sources = tuple[Source, ...]


def with_programs(target: Target, model: Sources, wrong: Sequence[Sources], faults: Sequence[str]) -> Target:
    name = model[0].language
    numbered = ((number, file) for number, files in enumerate([model, *wrong]) for file in files)
    files = (replace(file, path=f"{name}/{number}/{file.path}") for number, file in numbered)
    details = {**target.details, f"{name} faults": tuple(faults)}
    return replace(target, files=(*target.files, *files), details=details)


def programs_in(target: Target, language: str) -> list[Sources]:
    """The files of each program in this language, the model's first. A students' bundle has none."""
    found: dict[str, list[Source]] = {}
    for file in target.files_in(language):
        _, number, path = file.path.split("/", 2)
        found.setdefault(number, []).append(replace(file, path=path))
    return list(map(tuple, found.values()))


def faults_in(target: Target, language: str) -> tuple[str, ...]:
    return target.details[f"{language} faults"]
