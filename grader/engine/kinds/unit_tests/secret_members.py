"""Which parts of a group's files serve only its hidden tests.

The hidden tests go first. Then so does whatever they name and nothing else does, and so on until nothing changes:

    FAR = [(4711, 9422)]                  goes, since only test_far names it
    def check(n, due): ...                stays, since test_near names it too
    def test_near(): check(2, 4)
    def test_far(): check(*FAR[0])        hidden

A class or a whole file goes in the same way, and also when it held hidden tests and is left with no other.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from grader.base.values.submission import Source
from grader.engine.kinds.unit_tests.recipe import UnitTestRecipe

# pytest reads these though nothing names them.
HOOK_FILES = ("conftest.py", "__init__.py")


@dataclass(eq=False)
class _Piece:
    """A file or a member. `words` are those of its own text, without that of the pieces `inside` it."""

    key: str
    names: set[str]
    words: Counter[str]
    hook: bool
    inside: list["_Piece"] = field(default_factory=list)

    def with_all_inside(self) -> list["_Piece"]:
        return [self, *(piece for one in self.inside for piece in one.with_all_inside())]


class FilesOfTests:
    """A group's files and their members, each under a key.

    A key is a file's path, or names a member as "test_ring.py::Wrapping.test_far".
    """

    def __init__(self, files: Sequence[Source], recipe: UnitTestRecipe) -> None:
        self._pieces = [piece for file in files for piece in _pieces_of(file, recipe).with_all_inside()]
        self._keys = {piece.key for piece in self._pieces}

    def key_of(self, file: str, names: Sequence[str]) -> str:
        """The key of the function behind a test, which may be inherited from another file.

        Failing that, the file's key.
        """
        for name in names:
            elsewhere = sorted(key for key in self._keys if key.endswith(f"::{name}"))
            if elsewhere:
                return f"{file}::{name}" if f"{file}::{name}" in elsewhere else elsewhere[0]
        return file

    def only_for(self, hidden: Collection[str], visible: Collection[str]) -> set[str]:
        """The keys of the `hidden` tests and of all that only they need. `visible` has those of what must stay."""
        may_go = [one for one in self._pieces if all(piece.key not in visible for piece in one.with_all_inside())]
        gone = {piece for one in may_go if one.key in hidden for piece in one.with_all_inside()}
        while True:
            staying = _words_in([piece for piece in self._pieces if piece not in gone])
            wanted_by_the_gone = _words_in(gone)
            more = set()
            for one in (piece for piece in may_go if piece not in gone and not piece.hook):
                rest = [piece for piece in one.with_all_inside() if piece not in gone]
                held_a_hidden_test = any(piece.key in hidden for piece in one.with_all_inside())
                if held_a_hidden_test or any(wanted_by_the_gone[name] for name in one.names):
                    own = _words_in(rest)
                    if all(staying[name] == own[name] for name in one.names):
                        more.update(rest)
            if not more:
                return {piece.key for piece in gone} - {piece.key for piece in self._pieces if piece not in gone}
            gone |= more


def _words_in(pieces: Collection[_Piece]) -> Counter[str]:
    total = Counter[str]()
    for piece in pieces:
        total.update(piece.words)
    return total


def _words(code: bytes) -> Counter[str]:
    """Counts the words in some code, and also each name with a suffix, since a data file is named with its own."""
    text = code.decode()
    return Counter([*re.findall(r"\w+", text), *re.findall(r"[\w-]+(?:\.[\w-]+)+", text)])


def _pieces_of(file: Source, recipe: UnitTestRecipe) -> _Piece:
    path, code = PurePosixPath(file.path), file.text.encode()
    if not file.language:
        return _Piece(file.path, {path.name, path.stem, path.parent.name} - {""}, Counter(), hook=False)
    whole = _Piece(file.path, {path.stem}, _words(code), hook=path.name in HOOK_FILES)
    around = [(len(code), whole)]
    for member in recipe.members(file.text):
        while member.start >= around[-1][0]:
            around.pop()
        name = member.name.rpartition(".")[2]
        piece = _Piece(f"{file.path}::{member.name}", {name}, _words(code[member.start : member.end]), member.hook)
        outer = around[-1][1]
        outer.inside.append(piece)
        outer.words -= piece.words
        if outer is whole and recipe.traits.starts_in_a_class:
            whole.names.add(name)
        around.append((member.end, piece))
    return whole
