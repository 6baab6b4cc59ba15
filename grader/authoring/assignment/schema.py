"""The keys of assignment.yaml, as pydantic sections. Start with `_AssignmentKeys`, at the end.

Only the shape is checked here, and `loading` checks what the names refer to. A field's description, and a section's
docstring if it had one, goes into the JSON Schema that editors show.
"""

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, Field, create_model

from grader.base.keys.document import Entries, Text, is_blank, on_line
from grader.base.keys.field_types import (
    Data,
    GivenFiles,
    Hiding,
    Misfit,
    Name,
    Names,
    Points,
    Positive,
    Prompts,
    Prose,
    Seconds,
    Setting,
    Share,
    Size,
    Switch,
    Texts,
    Tolerance,
    Weight,
)
from grader.base.keys.validation import FORMAT, Section
from grader.engine.kinds.kind_keys import key_readers
from grader.engine.kinds.stated_keys import StatedSection
from grader.engine.languages.registry import all_traits
from grader.engine.languages.vocabulary import CONSTRUCTS, SUFFIXES


def _switches(value: Any) -> Any:
    """Spells out the short forms of `compare`, in which a setting's name alone switches it on."""
    if isinstance(value, dict):
        return value
    settings = on_line(value.line, Entries())
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, list):
            raise Misfit('settings are written "[ignore_case, tolerance: 0.01]", with no list inside.', item)
        if item in ("tolerance", "prompts", "ignore_lines"):
            raise Misfit(f'"{item}" needs a value, as in "compare: {{{item}: ...}}".', item)
        settings.update(item if isinstance(item, dict) else {item: on_line(item.line, Text("true"))})
    return settings


def _asked(value: Any) -> Any:
    """Spells out `require` or `advisory`. A group that is only named gets None, which stands for its own checks."""
    if isinstance(value, dict):
        return {group: None if is_blank(checks) else checks for group, checks in value.items()}
    groups = value if isinstance(value, list) else [value]
    return dict.fromkeys(groups) if all(isinstance(group, Text) for group in groups) else value


class CompareSection(Section):
    exact: Switch = Field(False, description="Every space, blank line and digit counts.")
    ignore_whitespace: Switch = Field(False, description="Line breaks and the spaces of drawings do not count.")
    ignore_case: Switch = Field(False, description="Upper and lower case are the same.")
    any_order: Switch = Field(False, description="Lines, or a returned list's items, may come in any order.")
    numbers: Switch = Field(False, description="Only the numbers count.")
    tolerance: Tolerance | None = Field(None, description="How far a number may be off: 0.01, or 1%.")
    prompts: Prompts = Field("ignored", description="Whether the model's prompts must be printed.")
    ignore_lines: Texts = Field((), description="Leave out the lines that hold one of these texts.")


Compare = Annotated[CompareSection, BeforeValidator(_switches)]
Asked = Annotated[dict[Name, Names | None], BeforeValidator(_asked)]


# Each kind of case brings keys of its own. Pydantic lists those of the last base first.
_EXAMPLE_KEYS = [reader.example_keys for reader in reversed(key_readers()) if reader.example_keys]
_GROUP_KEYS = [reader.group_keys for reader in reversed(key_readers()) if reader.group_keys]


class LimitsSection(Section):
    cpu: Seconds | None = Field(None, description="CPU time for one run, such as 5s.")
    wall: Seconds | None = Field(None, description="Time by the clock for one run.")
    memory: Size | None = Field(None, description="Memory for one run, such as 256MB.")
    output: Size | None = Field(None, description="How much one run may print.")
    disk: Size | None = Field(None, description="How much one run may write to files.")
    processes: Positive | None = Field(None, description="Threads and processes at once.")
    budget: Seconds | None = Field(None, description="Time for all runs of one submission.")


class ExampleSection(*_EXAMPLE_KEYS, StatedSection):  # type: ignore[misc]
    files: GivenFiles = Field((), description="Files to hand over: paths, or names with their texts.")
    weight: Weight | None = Field(None, description="Its share of the group's points, where the others weigh 1.")


class GroupSection(*_GROUP_KEYS, StatedSection):  # type: ignore[misc]
    title: Prose | None = Field(None, description="The group's name in reports.")
    program: Name | None = Field(None, description="The class or file that this group is about, in a sheet of several.")
    model: Texts = Field((), description="This group's model program, in place of the assignment's.")
    limits: LimitsSection | None = Field(None, description="Limits in place of the assignment's.")
    points: Points | None = Field(None, description="What the group is worth, where there are no tiers.")
    share: Share = Field(Fraction(1), description="How many of the cases must pass, such as 90%.")
    partial: Switch = Field(False, description="Give the points times the share of the cases that pass.")
    weights: dict[Name, Weight] = Field(default_factory=dict, description="By a test's name, in which * is any text.")
    checks: Names | None = Field(None, description="The checks for this group, in place of the assignment's.")
    compare: Compare | None = Field(None, description="Settings that add to the assignment's.")
    examples: tuple[ExampleSection, ...] = Field((), description="Listed cases. Each starts the program afresh.")
    generate: Any = Field(None, description="An example with ranges, or a function in generator.py.")
    samples: Texts = Field((), description="Input files, such as data/*.in, each with its .ans or .out beside it.")
    player: Name | None = Field(None, description="A function in checker.py that answers the program in a game.")
    count: Positive | None = Field(None, description="How many inputs to generate, by default all; or games to play.")
    where: Data | None = Field(None, description="A Python expression on answers and args, for the inputs to keep.")
    called: Prose = Field("cases", description="A plural noun for the cases, in feedback.")
    hidden: Hiding = Field(0, description="Tell students only how many cases fail; or with until_graded, more later.")
    chance: Switch = Field(True, description="False says that the model's use of chance is not part of the task.")
    settings: dict[Name, Setting] = Field(
        default_factory=dict, alias="with", description="Arguments for the generator."
    )


class TierSection(Section):
    points: Points = Field(description="The score for this tier and all before it.")
    title: Prose | None = Field(None, description="The tier's name in reports.")
    require: Asked = Field(min_length=1, description="Groups, each with the checks to pass.")
    share: Share = Field(Fraction(1), description="How many of the cases must pass, such as 90%.")


class LanguageSection(Section):
    forbid: Names = Field((), description="Constructs that may not be used.")
    forbid_calls: Names = Field((), description="Methods that may not be called.")
    forbid_imports: Names = Field((), description="Packages or modules that may not be used.")
    forbid_types: Names = Field((), description="Types that may not be used.")
    require_methods: Names = Field((), description="Methods that must be defined.")
    keep_methods: Names = Field((), description="Methods that must stay as the starter has them.")
    starter: Data | None = Field(None, description="The starter file.")


class _RuleKeys(Section):
    says: Prose = Field(description="The rule, as students read it.")
    program: Name | None = Field(None, description="The one program that the rule is for.")
    enabled: Switch = Field(True, description="False switches the rule off.")
    penalty: Points = Field(0, description="Points off for breaking it.")
    cap: Points | None = Field(None, description="The highest score for one who breaks it.")


if TYPE_CHECKING:
    RuleSection = _RuleKeys
else:
    # A rule also has a key for each registered language.
    _LANGUAGE_KEYS = {
        name: (LanguageSection | None, Field(None, description=f"The rule for {name.title()} programs."))
        for name in CONSTRUCTS
    }
    RuleSection = create_model("RuleSection", __base__=_RuleKeys, **_LANGUAGE_KEYS)


class RubricSection(Section):
    title: Prose = Field(description="The item's name, in feedback and for `grader mark`.")
    points: Points = Field(description="The most that a person can give for it.")


class LateSection(Section):
    due: Name = Field(description='The deadline, such as "2026-11-20 23:59".')
    zone: Name = Field(description="The time zone of the deadline and of the platform's times, such as Europe/Paris.")
    per_day: Share = Field(description="The share of the full score that each day begun costs, such as 10%.")
    at_most: Share = Field(Fraction(1), description="The largest penalty, such as 50%.")


class _AssignmentKeys(Section):
    format: Name = Field(str(FORMAT), description="The version of this format.")
    title: Prose | None = Field(None, description="The name in reports. By default, the folder's.")
    program: Name | None = Field(None, description="The class or file to look for, unless a group names its own.")
    languages: Names = Field(tuple(CONSTRUCTS), description="The languages that students may use.")
    reference: Data | None = Field(None, description="The folder of the model programs and solver.py.")
    model: Texts = Field((), description=f"The model program: a {' or '.join(SUFFIXES)} file.")
    provided: Texts = Field((), description="Files for every program and the model. They replace a student's copies.")
    libraries: dict[Name, Texts] = Field(
        default_factory=dict, description="For java, jar files. For python, pip requirements or wheel files."
    )
    checks: Names = Field(("correct",), description="The checks for every group.")
    compare: Compare | None = Field(None, description="What counts as the same output.")
    limits: LimitsSection | None = Field(None, description="What a run may use.")
    cases: dict[Name, GroupSection] = Field(min_length=1, description="Named groups, or a list of examples.")
    tiers: tuple[TierSection, ...] = Field((), min_length=1, description="Gated scores, lowest first.")
    advisory: Asked = Field(default_factory=dict, description="Checks that are reported but cost nothing.")
    rules: tuple[RuleSection, ...] = Field((), description="What the source may and may not hold.")
    hints: Switch = Field(False, description="Tell a student the line, where one edit would win every point.")
    attempt_points: Points = Field(0, description="The score of an attempt that reaches no tier.")
    rubric: tuple[RubricSection, ...] = Field((), description="Points that a person gives, on top of the program's.")
    late: LateSection | None = Field(None, description="The deadline, and what lateness costs.")


if TYPE_CHECKING:
    AssignmentFile = _AssignmentKeys
else:
    # There is also a key such as java_release for each language whose release can be chosen.
    _RELEASE_KEYS = {
        f"{one.name}_release": (
            Positive | None,
            Field(None, description="The release to compile for. By default, the newest."),
        )
        for one in all_traits()
        if one.oldest_release
    }
    AssignmentFile = create_model("AssignmentFile", __base__=_AssignmentKeys, **_RELEASE_KEYS)
