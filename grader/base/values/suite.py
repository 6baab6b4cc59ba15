"""One part of an assignment as plain data: all that judging needs, and no path or points. Start with `Suite`."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from grader.base.values.case import Case, Effect
from grader.base.values.limits import Limits
from grader.base.values.script import Script
from grader.base.values.submission import Source
from grader.base.values.supplies import Library, Supplies


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How the built-in checks compare. A `relative` tolerance is a share of the expected number."""

    exact: bool = False
    ignore_whitespace: bool = False
    ignore_case: bool = False
    any_order: bool = False
    numbers: bool = False
    tolerance: float | None = None
    relative: bool = False
    prompts_required: bool = False
    ignore_lines: tuple[str, ...] = ()


@dataclass(frozen=True)
class Group:
    """A named set of cases, smallest first, with the checks that are asked of them. It is `scored` if a tier needs it.

    A `hidden` group stays out of the students' bundle. If it is `secret` too, the feedback tells only how many of its
    cases failed.

    Where a course's file marks some of its tests as hidden, those are a group of their own: a *piece* of the group
    "basics", named "basics:hidden". What a tier asks of a group, it asks of its pieces together.
    """

    name: str
    cases: tuple[Case, ...]
    checks: tuple[str, ...]
    scored: bool
    noun: str = "cases"
    hidden: bool = False
    comparison: Comparison = field(default_factory=Comparison)
    secret: bool = False
    kept_from: tuple[str, ...] = ()
    """The paths of the supplied files that are for groups more hidden than this one. Its programs do not get them."""
    effects: tuple[Effect, ...] = ()
    model_copies: tuple[str, ...] = ()
    """The names by which a program could use a copy of the model that lies among the group's tests."""
    is_weighted: bool = False
    """Whether the course's own file gives its cases their points."""

    @property
    def secrecy(self) -> int:
        """How hidden the group is: 0 for visible, 1 for hidden until graded, and 2 for secret."""
        return self.hidden + self.secret

    @cached_property
    def weight(self) -> int:
        return sum(case.weight for case in self.cases)


def whole_of(name: str) -> str:
    """The name that a group has in the assignment file: "basics" for both "basics" and its piece "basics:hidden"."""
    return name.partition(":")[0]


@dataclass(frozen=True)
class Target:
    """The program that a part is about, and the `kind` of case that reaches it.

    A language that has none of the `releases` uses the newest that is installed.
    """

    program: str
    languages: tuple[str, ...]
    kind: str = "console"
    details: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What the kind must know to find and build the program, such as the methods that are called. It alone reads it."""
    files: tuple[Source, ...] = ()
    """The instructor's files that the program is built with, such as unit tests. One with no language is data."""
    releases: Mapping[str, int] = field(default_factory=dict)
    libraries: tuple[Library, ...] = ()
    other_programs: tuple[str, ...] = ()
    """The programs of the assignment's other parts. A file that is named for one never stands in for this program."""
    owed: tuple[tuple[str, str], ...] = ()
    """Pairs of the stem of an instructor's file, and a class or module that it uses and the student is to write."""
    title: str = ""
    """What the reports call the part, if not by its program."""

    def owed_to(self, user: str) -> set[str]:
        """The classes or modules that the student is to write for the instructor's file with this stem."""
        return {name for stem, name in self.owed if stem == user}

    def files_in(self, language: str) -> list[Source]:
        return [file for file in self.files if file.language == language]


@dataclass(frozen=True)
class SourceRule:
    """What one rule forbids or requires in the source of one language. `number` is its index among the rules."""

    number: int
    language: str
    forbid: tuple[str, ...] = ()
    forbid_calls: tuple[str, ...] = ()
    forbid_imports: tuple[str, ...] = ()
    forbid_types: tuple[str, ...] = ()
    require_methods: tuple[str, ...] = ()
    keep_methods: tuple[str, ...] = ()
    starter: str = ""


@dataclass(frozen=True)
class Suite:
    """The cases of one part, with the program that they are for and the checker, rules and limits that apply.

    `remarks` tell the instructor which of the course's tests were left out, and why. No student gets them.
    """

    target: Target
    groups: tuple[Group, ...]
    checker: Script | None
    rules: tuple[SourceRule, ...]
    limits: Limits
    seed: int
    supplies: Supplies = field(default_factory=Supplies)
    remarks: tuple[str, ...] = ()

    @property
    def has_secrets(self) -> bool:
        return any(group.secret for group in self.groups)

    def in_language(self, language: str) -> "Suite":
        """The suite without the cases that are written for another language, as unit tests may be."""
        if all(case.input.suits(language) for group in self.groups for case in group.cases):
            return self
        groups = []
        for group in self.groups:
            groups.append(replace(group, cases=tuple(case for case in group.cases if case.input.suits(language))))
        # The tests of only one language may have hidden ones among them, which leaves a piece empty in another.
        filled = {whole_of(group.name) for group in groups if group.cases}
        return replace(self, groups=tuple(one for one in groups if one.cases or whole_of(one.name) not in filled))

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()
