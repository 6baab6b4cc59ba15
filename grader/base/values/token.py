"""Source code as it reads without its comments, its layout and the names that its author chose."""

from typing import NamedTuple

OWN_NAME = "<name>"
"""The text of a token that is a name which the author was free to choose."""


class Token(NamedTuple):
    text: str
    line: int


Unit = list[Token]
"""A piece that can be moved without changing the program: a method, or what a file holds outside its methods."""
