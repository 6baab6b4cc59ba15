"""One small edit of a source file, and the repair that such an edit can be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.base.text import plural
from grader.base.values.submission import Source


@dataclass(frozen=True)
class Edit:
    """A change that puts `text` in the place of the bytes from `start` to `end` of a file.

    `change` says the same in words, as in ">= to >".
    """

    file: str
    line: int
    change: str
    start: int
    end: int
    text: str
    rare: bool = False
    """Whether it undoes a mistake that few people make. Such edits are many, so one may pass a few cases by luck."""

    def applied(self, source: Source) -> Source:
        """The source with the edit made, if it is the edit's file. Any other is returned as it is."""
        if source.path != self.file:
            return source
        code = source.text.encode()
        return replace(source, text=(code[: self.start] + self.text.encode() + code[self.end :]).decode())

    def replaced_text(self, source: Source) -> str:
        """What stands in the edit's place in its own file, before it is made."""
        return source.text.encode()[self.start : self.end].decode()

    def shares_a_line_with(self, other: "Edit") -> bool:
        return (self.file, self.line) == (other.file, other.line)

    def line_before_and_after(self, sources: Sequence[Source]) -> tuple[str, str]:
        source = next(source for source in sources if source.path == self.file)
        before, after = (one.text.encode().splitlines()[self.line - 1] for one in (source, self.applied(source)))
        return before.decode().strip(), after.decode().strip()


@dataclass(frozen=True)
class Repair:
    """An edit with which a wrong program passes every scored case, and that many `fresh_cases` too."""

    file: str
    line: int
    change: str
    before: str
    after: str
    fresh_cases: int = 0
    rivalled: bool = False
    """Whether an edit on another line passes too, and no fresh case told them apart. Then no hint is given."""
    cell: str | None = None
    """The line in words, where the file is a notebook."""

    @property
    def summary(self) -> str:
        confirmed = f"also passes {plural(self.fresh_cases, 'fresh case')}"
        if not self.fresh_cases:
            confirmed = "no fresh case could confirm it"
        if self.rivalled:
            confirmed += ", and an edit on another line passes too"
        place = f"{self.file} ({self.cell})" if self.cell else f"{self.file}:{self.line}"
        return f"{place}, {self.change} ({confirmed})"
