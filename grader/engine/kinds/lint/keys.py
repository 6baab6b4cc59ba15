"""The keys `lint` and `per_finding`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

from grader.base.errors import suggest
from grader.base.keys.document import Place, is_blank, quote
from grader.base.keys.field_types import Data, Name, Points
from grader.base.keys.files import Unreadable, beside, read_text
from grader.base.keys.validation import Section
from grader.base.values.case import BadInput
from grader.base.values.limits import MB
from grader.base.values.scheme import Tier
from grader.base.values.submission import Source
from grader.base.values.suite import Suite
from grader.engine.kinds.kind_keys import KeyReader, Surroundings
from grader.engine.kinds.lint.checkstyle import BUILT_IN_SETTINGS
from grader.engine.kinds.lint.recipe import LINTERS
from grader.engine.languages.source_paths import stem


def _with_settings(value: Any) -> Any:
    """Turns any form of `lint` into a mapping from linter to settings. None stands for the linter's own."""
    found: dict[Any, Any] = {}
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, list):
            return value
        found |= item if isinstance(item, dict) else {item: None}
    return {name: None if path is None or is_blank(path) else path for name, path in found.items()}


Linters = Annotated[
    dict[Name, Data | None], BeforeValidator(_with_settings), WithJsonSchema({"type": ["string", "array", "object"]})
]


class LintKeys(Section):
    lint: Linters = Field(default_factory=dict, description="checkstyle, flake8, pylint or ruff, or NAME: SETTINGS.")
    per_finding: Points = Field(1, description="The points that each of the linter's findings costs.")


class LintKeyReader(KeyReader):
    group_keys = LintKeys
    needs_a_program = False

    def priced(self, tier: Tier, group: LintKeys) -> Tier:
        return replace(tier, partial=tier.partial or tier.partial_if_weighted, per_finding=group.per_finding)

    def completed(self, suite: Suite, group: Any, place: Place, around: Surroundings) -> Suite:
        target, languages = suite.target, dict[str, str]()
        if not group.lint:
            raise BadInput(f'this group names no linter under "lint". {suggest("", LINTERS)}')
        details: dict[str, tuple[str, ...]] = {}
        files: list[Source] = []
        for typed, settings in group.lint.items():
            name = typed.lower()
            if name not in LINTERS:
                raise BadInput(f"unknown linter {quote(typed)}. {suggest(typed, LINTERS)}")
            if languages.setdefault(LINTERS[name].language, name) != name:
                raise BadInput(
                    f"{languages[LINTERS[name].language]} and {name} read the same files. Give each a group."
                )
            details[name] = (Path(settings).name,) if settings else ()
            files += _settings(settings, place.path.parent) if settings else []
        if not languages.keys() & set(target.languages):
            raise BadInput(f"{' and '.join(languages.values())} reads none of the assignment's languages.")
        details |= {
            "programs": (target.program,) if group.program else tuple(around.programs),
            "every program": tuple(around.programs),
            "work": (target.program,) if group.program else (),
            "not theirs": tuple(sorted({stem(file.path) for file in around.course_files})),
        }
        target = replace(target, details=details, files=tuple(files), other_programs=(), title=suite.groups[0].name)
        return replace(suite, target=target)


def _settings(name: str, folder: Path) -> list[Source]:
    """Reads a file of settings, and those beside it that it names, such as a list of suppressions."""
    path = beside(folder, name)
    if name in BUILT_IN_SETTINGS and not path.exists():
        return []
    try:
        text = read_text(path, MB)
        named = [one for one in sorted(path.parent.glob("*.*")) if one != path and one.is_file() and one.name in text]
        others = [Source(one.name, "", read_text(one, MB)) for one in named if one.suffix in (".xml", ".txt", ".toml")]
    except Unreadable as error:
        raise BadInput(str(error)) from None
    return [Source(path.name, "", text), *others]


KEY_READER = LintKeyReader()
