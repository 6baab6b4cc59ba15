"""Deciding which group gets a file of tests, when both a visible and a hidden group take it in.

With `shown: tests/` and `secret: tests/test_hard.py`, that file is the hidden group's alone. With `shown: tests/easy/`
and `secret: tests/`, the easy tests are meant to be seen. So the narrower name decides, and a tie goes to the secret.
What the visible tests need, such as a helper that they import, they keep in any case.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from grader.base.keys.document import Place
from grader.base.keys.files import beside, shown
from grader.engine.kinds.name_patterns import files_and_pattern, taken_by_a_hidden_group
from grader.engine.kinds.unit_tests.named_files import SUFFIXES, files_named, quoted_in, text_of

_A_TEST = re.compile(r"\bdef test|@\w*Test|\bvoid test")


def without_hidden_tests(entries: Sequence[str], hidden_entries: Sequence[str], place: Place) -> tuple[str, ...]:
    """A group's entries under `tests`, less what a more hidden group has. An entry may choose some tests of a file."""
    home = Path(os.path.abspath(place.path.parent))
    own, hidden = ([files_and_pattern(entry) for entry in listed] for listed in (entries, hidden_entries))
    in_part = {path for name, pattern in own if pattern != "*" for path in files_named(name, home)}
    hidden_whole = [name for name, pattern in hidden if pattern == "*"]
    whole = [name for name, pattern in own if pattern == "*"]
    kept = _without_hidden_files(whole, hidden_whole, place, needs_tests=not in_part) if whole else ()
    taken = [
        taken_by_a_hidden_group(path, pattern)
        for name, pattern in hidden
        for path in files_named(name, home)
        if pattern != "*" or path in in_part
    ]
    return (*kept, *(f"{name}::{pattern}" for name, pattern in own if pattern != "*"), *taken)


def _without_hidden_files(
    names: Sequence[str], hidden_names: Sequence[str], place: Place, *, needs_tests: bool
) -> tuple[str, ...]:
    """The `names` themselves if they take in nothing hidden, and otherwise the paths of the files that are left."""
    home = Path(os.path.abspath(place.path.parent))
    own, hidden = _breadths(names, home), _breadths(hidden_names, home)
    for path in own:
        if own[path] == hidden.get(path) == 0 and _holds_tests(path):
            raise place.fault(f"{shown(path)} is named here, and by a hidden group too. Keep it in one of them.")

    def is_outbid(path: Path) -> bool:
        return 0 < own[path] >= hidden.get(path, own[path] + 1)

    sources = [path for path in own if path.suffix in SUFFIXES]
    kept = _with_helpers([path for path in sources if not is_outbid(path)], sources)
    named_here = quoted_in(kept)
    named_there = quoted_in(path for path in hidden if path.suffix in SUFFIXES and path not in kept)
    for path in own.keys() - set(sources):
        is_needed = path.name in named_here or not own[path]
        if is_needed or not (is_outbid(path) or path.name in named_there):
            kept.append(path)
    if len(kept) == len(own):
        return tuple(names)
    if needs_tests and not any(path.suffix in SUFFIXES for path in kept):
        raise place.fault("all of this group's tests belong to a hidden group too. Give it tests of its own.")
    return tuple(str(path) for path in own if path in kept)


def _breadths(names: Sequence[str], home: Path) -> dict[Path, int]:
    """For each file, how many files the narrowest name that takes it in stands for. It is 0 for the file's own name."""
    breadths: dict[Path, int] = {}
    for name in names:
        paths = files_named(name, home)
        breadth = 0 if os.path.isfile(beside(home, name)) else len(paths)
        breadths |= {path: min(breadth, breadths.get(path, breadth)) for path in paths}
    return breadths


def _with_helpers(kept: list[Path], sources: Sequence[Path]) -> list[Path]:
    """The `kept` files, and the sources with no tests of their own that they name, directly or through others."""
    helpers = [path for path in sources if path not in kept and not _holds_tests(path)]
    # The list grows as it is gone through.
    for user in kept:
        words = set(re.findall(r"\w+", text_of(user)))
        kept += [path for path in helpers if path.stem in words and path not in kept]
    return kept


def _holds_tests(path: Path) -> bool:
    return path.suffix in SUFFIXES and _A_TEST.search(text_of(path)) is not None
