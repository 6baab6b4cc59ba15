"""Which files and lines of a hand-in are the student's to answer for, and the copies that a linter gets of them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import PurePosixPath

from grader.base.text import unix_lines
from grader.base.values import cells
from grader.base.values.submission import Source
from grader.base.values.suite import Target
from grader.engine.languages.protocol import EntryPoint, language
from grader.engine.languages.source_paths import named_for, original_stem, set_aside, squash

# A comment that tells a linter to look away, and in it the first letter of each word that does so.
_SUPPRESSION = re.compile(r"(?i)#.*\b(?:noqa|nopep8|(?:pylint|flake8|ruff|isort|fmt) *:).*")
_SUPPRESSING_WORD = re.compile(r"(?i)\b(?:n(?=oqa|opep8)|[pfri](?=(?:ylint|lake8|uff|sort|mt) *:))")
_LEAST_TOKENS = 3


def files_to_read(handed_in: Sequence[Source], target: Target) -> list[Source]:
    """The files that are named for one of the programs, and those that they use.

    Old copies and scraps are left out. Where a program has no file of its name, any file that is named for none may be
    it.
    """
    wanted, every = target.details["programs"], target.details["every program"]
    newest_last = sorted(handed_in, key=lambda file: (file.upload, -len(file.path)))
    files = [file for file in newest_last if original_stem(file.path) not in target.details["not theirs"]]
    owners = {file: named_for(file.path, every) for file in files}
    current = [file for file in files if not set_aside(file.path, " ".join(owners[file]))] or files
    current = list({(file.language, original_stem(file.path)): file for file in current}.values())
    first = [file for file in current if not owners[file].isdisjoint(wanted)]
    if not set(wanted) <= {name for file in first for name in owners[file]}:
        first += [file for file in current if not owners[file]]
    used = set(first)
    for file in first:
        beside = [other for other in {*files, file} if other.language == file.language]
        used.update(language(file.language).needed(EntryPoint(file, ""), sorted(beside, key=lambda one: one.path)))
    return sorted(used, key=lambda file: file.path)


def as_linted(file: Source) -> Source | None:
    """The copy of a file that a linter reads, or None for a notebook.

    It has the name that the student gave it, and its suppression comments are misspelt so that they have no effect.
    """
    path = PurePosixPath(file.path)
    if path.suffix == cells.SUFFIX:
        return None
    text = _SUPPRESSION.sub(lambda comment: _SUPPRESSING_WORD.sub("x", comment[0]), unix_lines(file.text))
    return replace(file, path=str("work" / path.with_stem(original_stem(file.path))), text=text)


def starters_lines(file: Source, starter: Sequence[Source]) -> set[int]:
    """The numbers of the file's lines that are as the starter has them."""
    lines, given = _lines(file), [one for one in starter if one.language == file.language]
    namesakes = [one for one in given if squash(original_stem(one.path)) == squash(original_stem(file.path))]
    matchers = [SequenceMatcher(None, lines, _lines(one), autojunk=False) for one in namesakes or given]
    best = max(matchers, key=SequenceMatcher.ratio, default=None)
    blocks = best.get_matching_blocks() if best else []
    # A lone blank line or brace is the same as some line of any file.
    telling = (block for block in blocks if re.search(r"\w", "".join(lines[block.a : block.a + block.size])))
    return {block.a + step + 1 for block in telling for step in range(block.size)}


def has_code(file: Source, starter: Sequence[Source]) -> bool:
    """Whether the file has more of the student's own than comments and a word such as `pass`."""
    given = starters_lines(file, starter)
    (units,) = language(file.language).tokens([file])
    return units is None or sum(token.line not in given for unit in units for token in unit) >= _LEAST_TOKENS


def _lines(file: Source) -> list[str]:
    return unix_lines(file.text).split("\n")
