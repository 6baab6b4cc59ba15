"""Telling whether a text gives away a secret source file, such as the model program or a hidden test.

There are two ways to tell, and either is enough. By its tokens, a copy is found whatever its comments, its layout and
its names. By its lines, it is found in a text that is no program: commented out, or pasted into a README. What the
students are given anyway, such as the starter's own methods, counts for neither.
"""

import re
from collections.abc import Iterable, Sequence

from grader.base.values.submission import Source
from grader.engine.languages.protocol import language
from grader.engine.languages.registry import traits

_MOST_OF_THE_TOKENS, _MOST_OF_THE_LINES = 2 / 3, 9 / 10
# Less than this is shared by chance, so it tells only if it is all that there is.
_TELLING_TOKENS, _TELLING_CHARACTERS = 30, 16
_COMMENT = re.compile(r"(?:#|//|/\*).*")
# A notebook or a string escapes quotes.
_LAYOUT = re.compile(r"""[\s"'\\]""")

Unit = tuple[str, ...]


class SecretSource:
    """A source file to look for in other texts. What it shares with the `public` files is not looked for."""

    def __init__(self, source: Source, public: Iterable[Source] = ()) -> None:
        self.source = source
        public = [one for one in public if one.language == source.language]
        self._units = _units(source).difference(*map(_units, public))
        self._lines = set(code_lines(source)).difference(*map(code_lines, public))

    def is_in(self, text: str) -> bool:
        return self._shows_lines(text) or self._shows_tokens(text)

    def _shows_lines(self, text: str) -> bool:
        total, squeezed = sum(map(len, self._lines)), _LAYOUT.sub("", text)
        found = sum(len(line) for line in self._lines if line in squeezed)
        return total >= _TELLING_CHARACTERS and found >= _MOST_OF_THE_LINES * total

    def _shows_tokens(self, text: str) -> bool:
        looks = traits(self.source.language).looks
        if not self._units or (looks and not re.search(looks.somewhere, text)):
            return False
        shared = self._units & _units(Source(self.source.path, self.source.language, text))
        total, found = sum(map(len, self._units)), sum(map(len, shared))
        return found == total or found >= max(_TELLING_TOKENS, _MOST_OF_THE_TOKENS * total)


def has_same_tokens(one: Source, other: Source) -> bool:
    return one.language == other.language and bool(_units(one)) and _units(one) == _units(other)


def code_lines(source: Source) -> Sequence[str]:
    """The source's lines that hold code, without their comments, spaces and quotes."""
    (units,) = language(source.language).tokens([source])
    lines = source.text.split("\n")
    numbers = sorted({token.line for unit in units or () for token in unit if token.line <= len(lines)})
    return list(filter(None, (_LAYOUT.sub("", _COMMENT.sub("", lines[number - 1])) for number in numbers)))


def _units(source: Source) -> set[Unit]:
    """The tokens of each of the source's methods, and of what stands outside them."""
    (units,) = language(source.language).tokens([source])
    return {tuple(token.text for token in unit) for unit in units or ()}
