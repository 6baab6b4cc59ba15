"""Which of a hand-in's files each part of an assignment is judged on.

A part's job holds only those, so that a change to one exercise runs no other again. Say that the programs are Area and
Deque, and the hand-in holds Area.java, Deque.java, Node.java and Scratch.java. Deque.java is named for the other part,
and Node.java is used by it, so Area gets neither, unless it uses them too. Scratch.java is nobody's, so both get it.

This runs before the cache is asked, for every hand-in, so it only searches for words. A file too many does no harm.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from grader.base.values.submission import Source
from grader.base.values.suite import Suite, Target
from grader.engine.languages.registry import traits
from grader.engine.languages.source_paths import named_for, original_stem, squash, stem

_DECLARED = re.compile(r"\b(?:class|interface|enum|record)\s+([\w$]+)")


def owners(path: str, target: Target) -> set[str]:
    """The programs of the assignment that a file is named for."""
    return named_for(path, (target.program, *target.other_programs))


def is_for_another_part(source: Source, target: Target) -> bool:
    """Whether the file is named for another of the programs, and does not also declare this one's class."""
    named = owners(source.path, target)
    if not named or target.program in named:
        return False
    return squash(target.program) not in map(squash, _DECLARED.findall(source.text))


def files_for(suite: Suite, handed_in: Sequence[Source]) -> tuple[Source, ...]:
    """The hand-in's source files that this suite's part is judged on."""
    target, supplies = suite.target, suite.supplies
    if not target.other_programs:
        return tuple(handed_in)
    # The instructor's files may lead from one of the student's to another.
    every = [*handed_in, *supplies.provided.sources, *supplies.starter.sources]
    theirs = [source for source in every if is_for_another_part(source, target)]
    named = [source for source in handed_in if owners(source.path, target) and source not in theirs]
    taken = _with_what_they_use(theirs, every, handed_in)
    strays = [source for source in handed_in if source not in taken and source not in named]
    if named:
        # A menu that starts every exercise would tie each part to all the others.
        their_names = {name for source in theirs for name in _names(source)} - _supplied_by(named)
        strays = [source for source in strays if their_names.isdisjoint(_mentions(source))]
    entries = [source for source in supplies.provided.sources if source.path in supplies.entries]
    # The kind's details may name further files, such as the class of an object that a call is given.
    asked_for = {word for words in target.details.values() for word in words}
    asked = [source for source in handed_in if not asked_for.isdisjoint(_names(source))]
    kept = _with_what_they_use([*named, *strays, *entries, *asked, *target.files], every, handed_in)
    return tuple(source for source in handed_in if source in kept)


def _with_what_they_use(first: Sequence[Source], every: Sequence[Source], handed_in: Sequence[Source]) -> list[Source]:
    """The `first` files and all that they lead to.

    A name that the hand-in's `first` files supply themselves brings in no namesake, such as another folder's Main.
    """
    found, at_hand = list(first), _supplied_by(source for source in first if source in handed_in)
    # The list grows as it is gone through.
    for user in found:
        wanted = _mentions(user) - at_hand
        found += [one for one in every if one not in found and not wanted.isdisjoint(_names(one))]
    return found


def _supplied_by(sources: Iterable[Source]) -> set[str]:
    return {name for source in sources for name in _names(source)}


@lru_cache(maxsize=512)
def _names(source: Source) -> frozenset[str]:
    """The names by which another file may refer to this one."""
    names = {stem(source.path), original_stem(source.path), *PurePosixPath(source.path).parent.parts}
    if traits(source.language).starts_in_a_class:
        return frozenset({*names, *_DECLARED.findall(source.text)})
    return frozenset({*names, *map(str.lower, names)})


@lru_cache(maxsize=512)
def _mentions(source: Source) -> frozenset[str]:
    """The words in this file that may name another."""
    if not source.language:
        return frozenset()
    matches = re.finditer(traits(source.language).names_files, source.text)
    return frozenset(re.findall(r"[\w$]+", " ".join(text for match in matches for text in match.groups() if text)))
