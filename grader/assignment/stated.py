"""The keys by which a case of any kind states what the program must do."""

from pydantic import Field

from grader.assignment.field_types import Argument, Data, Exceptions, Lines, Patterns, Status, Texts, WrittenFiles
from grader.assignment.validation import Section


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
