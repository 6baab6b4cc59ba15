"""The keys by which a case of any kind states what the program must do."""

import re
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from grader.base.errors import suggest
from grader.base.keys.document import quote
from grader.base.keys.field_types import (
    SEVERAL,
    Argument,
    Data,
    Lines,
    Misfit,
    Patterns,
    Status,
    Texts,
    WrittenFiles,
    as_list,
    read_name,
)
from grader.base.keys.validation import Section
from grader.engine.comparing.exceptions import well_known


def _exception(value: Any) -> str:
    name = read_name(value)
    if not re.fullmatch(r"[\w$]+(?:\.[\w$]+)*", name):
        raise Misfit(f'{quote(name)} is not an exception\'s name. Write one such as ValueError, or "any".', value)
    if name.lower() in ("any", "true", "yes"):
        return "any"
    # A name may be the assignment's own, and is the likelier to be so if it ends as an exception's does.
    cutoff = 0.95 if name.endswith(("Error", "Exception")) else 0.85
    known = well_known()
    if name not in known and get_close_matches(name.lower(), list(map(str.lower, known)), cutoff=cutoff):
        raise Misfit(f"unknown exception {quote(name)}. {suggest(name, known)}", value)
    return name


Exceptions = Annotated[tuple[Annotated[str, BeforeValidator(_exception)], ...], BeforeValidator(as_list), SEVERAL]


class OutcomeSection(Section):
    returns: Argument = Field(None, description="The value that the call must return.")
    throws: Exceptions = Field((), description='The exception that must be thrown, or "any".')


class StatedSection(OutcomeSection):
    """What a case states for itself, or a group for all of its cases."""

    output: Lines | None = Field(None, description="The results, as a text or a list of lines.")
    output_file: Data | None = Field(None, description="A file that holds the results.")
    writes: WrittenFiles = Field((), description="Files that must be written: names, or names with their texts.")
    contains: Texts = Field((), description="Texts that must be printed, as whole words.")
    matches: Patterns = Field((), description="Regular expressions that must be found in the output.")
    status: Status | None = Field(None, description='The exit status: 0 to 255, or "nonzero".')


STATED_KEYS = ("output", "output_file", "contains", "matches", "returns", "throws", "status")
"""The keys that say what is expected. A unit test or a doctest says that itself, and so refuses them."""
