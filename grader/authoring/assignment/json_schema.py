"""The JSON Schema by which editors complete and check an assignment file.

Keys, kinds of value and descriptions come from the sections' classes. The short forms that the loader spells out are
added here, and by each kind of case.
"""

import json
from collections.abc import Iterable
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from grader.authoring.assignment import ranges
from grader.authoring.assignment.schema import AssignmentFile, CompareSection
from grader.base.keys.validation import FORMAT
from grader.base.values.notation import FORMS
from grader.engine.kinds.kind_keys import key_readers
from grader.engine.languages.vocabulary import CONSTRUCTS

Schema = dict[str, Any]

_SCALAR = {"type": ["string", "number", "boolean"]}
_FORMS = (
    ranges.RangeSection,
    ranges.ChoiceSection,
    ranges.RepeatSection,
    ranges.ListSection,
    ranges.TextSection,
    ranges.JoinSection,
)


class _ForEditors(GenerateJsonSchema):
    """A generator that leaves out titles, and the nulls and defaults by which pydantic says that a key is optional."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: Any) -> Schema:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> Schema:
        return self.generate_inner(schema["schema"])


def schema_text() -> str:
    models = [(model, "validation") for model in (AssignmentFile, *_FORMS)]
    _, whole = models_json_schema(models, ref_template="#/definitions/{model}", schema_generator=_ForEditors)  # type: ignore[arg-type]
    sections: dict[str, Schema] = whole["$defs"]
    for section in sections.values():
        del section["title"]
    _add_short_forms(sections)
    _add_ranges(sections)
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A grader assignment"}
    return json.dumps({**head, **sections.pop("AssignmentFile"), "definitions": sections}, indent=1) + "\n"


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _any(*options: Schema) -> Schema:
    return {"anyOf": list(options)}


def _mapping(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _several(item: Schema) -> Schema:
    return _any(item, _list(item))


def _words(words: Iterable[str]) -> Schema:
    return _several({"enum": list(words)})


def _set(section: Schema, **keys: Schema) -> None:
    for key, schema in keys.items():
        section["properties"][key] = {"description": section["properties"][key]["description"], **schema}


def _add_short_forms(sections: dict[str, Schema]) -> None:
    """Widens the schema to the short forms that the loader accepts, such as one name in the place of a list."""
    switches = [name for name, field in CompareSection.model_fields.items() if field.annotation is bool]
    compare = _several(_any({"enum": switches}, _ref("CompareSection")))
    asked = _any(_several(_SCALAR), _mapping(_any(_several(_SCALAR), {"type": "null"})))
    examples = _list(_ref("ExampleSection"))
    has_cases = _any(*({"required": [key]} for key in ("generate", "samples", "player")))
    only_group = {"allOf": [_ref("GroupSection"), has_cases]}
    groups = {**_mapping(_any(_ref("GroupSection"), examples)), "minProperties": 1, "not": {"required": ["generate"]}}
    _set(
        sections["AssignmentFile"],
        format={"const": FORMAT},
        languages=_words(CONSTRUCTS),
        compare=compare,
        cases=_any(groups, examples, only_group),
        advisory=asked,
    )
    _set(sections["GroupSection"], compare=compare, generate=_any({"type": "string"}, _several(_ref("Template"))))
    for section in ("GroupSection", "ExampleSection"):
        _set(sections[section], writes=_any(_several(_SCALAR), _mapping(_several(_SCALAR))))
    _set(sections["TierSection"], require=asked)
    _set(sections["LanguageSection"], forbid=_words(sorted({name for own in CONSTRUCTS.values() for name in own})))
    _set(sections["ExampleSection"], files=_any(_several(_SCALAR), _mapping(_SCALAR)))
    for reader in key_readers():
        reader.add_short_forms(sections)


def _add_ranges(sections: dict[str, Schema]) -> None:
    """Adds the forms under `generate`. What a choice or a repetition may hold is left for the loader to check."""
    forms = (_ref(form.__name__) for form in _FORMS)
    named = {"type": "object", "propertyNames": {"enum": [*FORMS, "new"]}}
    sections["Values"] = _any(_SCALAR, {"type": "null"}, _list(_ref("Values")), *forms, named)
    keys = {}
    for key, own in sections["ExampleSection"]["properties"].items():
        keys[key] = {"description": own["description"]}
        if ranges.CONTEXTS.get(key) != "steps":
            keys[key] |= _any(_ref("Values"))
    sections["Template"] = _any({**sections["ExampleSection"], "properties": keys}, _ref("ChoiceSection"))
