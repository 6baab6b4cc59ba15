"""A group's `samples`: input files, each with the file of its output beside it, as contest tasks have them."""

import glob
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.authoring.assignment.examples import Example, read_example
from grader.authoring.assignment.inputs import MOST_GROUP_BYTES
from grader.authoring.assignment.schema import ExampleSection, GroupSection
from grader.base.keys.document import Place, quote
from grader.base.keys.files import beside, nearest, shown
from grader.base.text import byte_size
from grader.base.values.case import LONG_STDIN

_OUTPUT_SUFFIXES = (".ans", ".out")
_RUN_AFRESH = 3


def read_samples(group: GroupSection, place: Place) -> Iterator[Example]:
    """An example for each input file, with its output where there is a file of that.

    The first few and the long ones count as listed examples. The rest may share a process, as generated cases do.
    """
    folder = place.path.parent
    names = list(dict.fromkeys(name for pattern in group.samples for name in _inputs(pattern, place)))
    outputs = {name: _output_beside(folder, name) for name in names}
    if sum(os.path.getsize(folder / name) for name in (*names, *filter(None, outputs.values()))) > MOST_GROUP_BYTES:
        raise place.fault(f"the samples pass {byte_size(MOST_GROUP_BYTES)}. Split them among several groups.")
    for number, name in enumerate(names):
        keys = {"stdin_file": name}
        output = outputs[name]
        if output:
            keys["output_file"] = output
        example = read_example(ExampleSection.model_construct(set(keys), **keys), group, place)
        yield replace(example, is_listed=number < _RUN_AFRESH or len(example.input.stdin or "") > LONG_STDIN)


def _inputs(pattern: str, place: Place) -> list[str]:
    """The input files that a pattern names. A folder stands for all the .in files under it."""
    folder, spelt = place.path.parent, pattern.replace("\\", "/")
    if os.path.isdir(folder / spelt):
        spelt = f"{glob.escape(spelt)}/**/*.in"
    found = (Path(name) for name in glob.glob(spelt, root_dir=folder, recursive=True))
    inputs = [path for path in found if path.suffix not in _OUTPUT_SUFFIXES and os.path.isfile(folder / path)]
    if not inputs:
        path = beside(folder, pattern)
        advice = 'Write a pattern such as "data/*.in".' if "*" in str(path.parent) else nearest(path)
        raise place.fault(f"no input file matches {quote(pattern)} in {shown(folder)}. {advice}")
    return sorted(path.as_posix() for path in inputs)


def _output_beside(folder: Path, name: str) -> str | None:
    candidates = (Path(name).with_suffix(suffix) for suffix in _OUTPUT_SUFFIXES)
    return next((path.as_posix() for path in candidates if os.path.isfile(folder / path)), None)
