"""One source file that holds many edits of itself, so that one build and one runtime can try them all."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from grader.base.values.edit import Edit
from grader.base.values.submission import Source

SWITCH_FILE = ".edit"
"""The file in a case's working folder that tells the program which edit to run."""


@dataclass(frozen=True)
class Switchable:
    """`source` takes the place of the file that the edits are of."""

    source: Source
    lines: Mapping[Edit, range]
    """The edits that it holds. A compiler's error on one of an edit's lines is that edit's fault."""
    switch: Callable[[Edit | None, int], str]
    """Gives the text of `SWITCH_FILE` for an edit, or for none.

    The number is how many calls and turns of loops the run may take, in a language whose programs can count them.
    """
