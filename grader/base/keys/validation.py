"""Fitting a document to a schema, and wording the first misfit for the person who typed it."""

from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from grader.base.errors import suggest
from grader.base.keys.document import Document, Place, Text, is_blank, quote
from grader.base.keys.field_types import Misfit

FORMAT = 1

_Schema = TypeVar("_Schema", bound=BaseModel)
_A_MAPPING = 'needs keys and values, each written "key: value" with a space after the colon.'
_WORDING = {
    "tuple_type": 'needs a list: "[a, b]", or one "- item" on each line.',
    "dict_type": _A_MAPPING,
    "model_type": _A_MAPPING,
    "too_short": "is empty, and needs at least one entry.",
}
# What other graders call the same things.
_OTHER_WORDS = {
    "answers": ("input", "inputs", "stdin", "in"),
    "output": ("expected", "expect", "stdout", "out", "expected_output"),
    "matches": ("regex", "pattern"),
    "returns": ("result", "value"),
    "throws": ("raises", "exception"),
    "status": ("exit", "exit_code", "exit_status"),
    "model": ("solution",),
    "cases": ("tests", "inputs", "examples", "groups"),
    "examples": ("cases", "tests", "inputs"),
    "count": ("sample", "samples"),
    "points": ("weight", "score", "marks"),
    "send": ("answer", "input", "type"),
    "any_order": ("unordered", "ignore_order"),
}


class Section(BaseModel):
    """A mapping with fixed keys. A key with nothing after it counts as left out."""

    model_config = ConfigDict(frozen=True, extra="forbid", arbitrary_types_allowed=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if is_blank(data):
            return {}
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key, value in data.items():
            if key not in known:
                raise Misfit(f"unknown key {quote(key)}. {_advice(key, value, known)}", key)
        # What begins with "#" was typed as a value, and must not vanish.
        return {key: value for key, value in data.items() if not is_blank(value) or value.cut_by_hash}


def _advice(key: Text, value: Any, known: list[str]) -> str:
    """What to tell someone who typed an unknown key: the slip in the punctuation, or the key that they meant."""
    if is_blank(value) and not key.rest.lstrip().startswith(":"):
        if key.partition(":")[0] in known:
            return "Put a colon and a space after the key."
        return "If it belongs to the value before the comma, put that whole value in quotes."
    meant = (name for name in known if key.lower().replace("-", "_") in _OTHER_WORDS.get(name, ()))
    return suggest(next(meant, key), known)


def validate(document: Document, schema: type[_Schema]) -> _Schema:
    """The document as an instance of the schema. Raises InputError with the line of the first misfit."""
    _check_format(document)
    try:
        return schema.model_validate(document.data)
    except ValidationError as errors:
        error = errors.errors(include_url=False, include_input=False)[0]
    place, cause = document.place(*error["loc"]), error.get("ctx", {}).get("error")
    keys = [step for step in error["loc"] if isinstance(step, str)]
    subject = quote(keys[-1]) if keys else "the file"
    if isinstance(cause, Misfit):
        raise Place(document.path, cause.line).fault(str(cause))
    if cause:
        raise place.fault(str(cause))
    if error["type"] == "missing":
        raise place.fault(f"{subject} is missing. Add it, with a value.")
    entry = "each entry of " if keys and isinstance(error["loc"][-1], int) else ""
    raise place.fault(f"{entry}{subject} {_WORDING.get(error['type'], 'is wrong: ' + error['msg'])}")


def _check_format(document: Document) -> None:
    """Refuses a file of another format. This comes first, since a newer file's keys would look like typing errors."""
    given = document.data.get("format", str(FORMAT)) if isinstance(document.data, dict) else str(FORMAT)
    if given in (str(FORMAT), f"{FORMAT}.0"):
        return
    place = document.place("format")
    if isinstance(given, str) and given.replace(".", "", 1).isdecimal() and float(given) > FORMAT:
        raise place.fault(f"the file has format {given}, and this grader reads format {FORMAT}. Upgrade the grader.")
    raise place.fault(f'unknown format. Write "format: {FORMAT}".')
