"""The keys by which a case of any kind states what the program must do."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from grader.assignment.field_types import Argument, Data, Exceptions, Lines, Patterns, Status, Texts
from grader.assignment.validation import Section


def _written(value: Any) -> Any:
    """Every form as pairs of a name and a text, which is None where the model program gives it."""
    if isinstance(value, dict):
        return list(value.items())
    return [(name, None) for name in (value if isinstance(value, list) else [value])]


Written = Annotated[tuple[tuple[Data, Lines | None], ...], BeforeValidator(_written)]


class OutcomeSection(Section):
    returns: Argument = Field(None, description="The value that the call must return.")
    throws: Exceptions = Field((), description='The exception that must be thrown, or "any".')


class StatedSection(OutcomeSection):
    """What a case states for itself, or a group for all of its cases."""

    output: Lines | None = Field(None, description="The results, as a text or a list of lines.")
    output_file: Data | None = Field(None, description="A file that holds the results.")
    writes: Written = Field((), description="Files that must be written: names, or names with their texts.")
    contains: Texts = Field((), description="Texts that must be printed, as whole words.")
    matches: Patterns = Field((), description="Regular expressions that must be found in the output.")
    status: Status | None = Field(None, description='The exit status: 0 to 255, or "nonzero".')
