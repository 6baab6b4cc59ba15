"""The plain facts about a language, which need neither its parser nor its toolchain."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from grader.base.text import decode, unix_lines
from grader.base.values import cells

COMMON_CONSTRUCTS = ("lambdas", "recursion", "while-loops", "for-loops", "break", "continue", "try", "switch")


def plain_text(data: bytes) -> str:
    return unix_lines(decode(data))


class Damaged(Exception):
    """A file cannot be read as source. The message continues a sentence that begins with the file's name."""


@dataclass(frozen=True, kw_only=True)
class NotebookForm:
    """How a language reads Jupyter notebooks.

    `read` turns a notebook's bytes into source. `left_out` lists, from that source, each cell that had to be left out,
    with the reason.
    """

    read: Callable[[bytes], str]
    left_out: Callable[[str], list[tuple[int, str]]]


@dataclass(frozen=True, kw_only=True)
class SourceSigns:
    """Patterns that tell source code from prose, in a file that was saved as X.txt."""

    first_line: str
    """A pattern for the start of the first line that is no comment."""
    somewhere: str
    """A pattern that must match somewhere in the file."""


@dataclass(frozen=True, kw_only=True)
class LibraryForm:
    """How an assignment names a library: as a file with this `suffix`, or by a text that matches `requirement`."""

    suffix: str
    requirement: str = ""
    advice: str


class Exceptions(NamedTuple):
    """What the checks know of a language's exceptions. Names are without their package, except where it says so."""

    ancestors: Mapping[str, tuple[str, ...]] = {}
    """The well-known exceptions, each with those that it may stand for, nearest first."""
    catch_alls: Mapping[str, str] = {}
    """The general exceptions. Any exception may stand for one, if its name ends in the text given here."""
    counterparts: Mapping[str, tuple[str, ...]] = {}
    """For an exception of another language, those of this one that mean the same, the usual one first.

    It is read in both directions, so only one of two languages need list a pair.
    """
    is_standard: Callable[[str], bool] = lambda name: False
    """Whether the exception with this full name is the library's, and not the program's own."""
    cannot_call: tuple[str, ...] = ()
    """The full names of the exceptions that the launcher meets if a method is missing, or takes other arguments."""
    reworded: Mapping[str, str] = {}
    """Words in their messages that would puzzle a student, each with what to say instead."""


NONE_KNOWN = Exceptions()


class SystemErrors(NamedTuple):
    """Patterns for how a language words the operating system's errors. They tell when the sandbox refused something."""

    lead_ins: tuple[str, ...] = ()
    """What the language writes just before the system's own words, such as "Permission denied"."""
    refused: tuple[str, ...] = ()
    """Its own words for what a sandbox refuses, or keeps out of sight."""
    own_file: tuple[str, ...] = ()
    """A refusal that names a file in the working folder, which the program must have made read-only itself."""
    not_found: tuple[str, ...] = ()
    """Its own words for a missing file."""


NO_WORDING = SystemErrors()


@dataclass(frozen=True, kw_only=True)
class Traits:
    """The facts about one language. A pattern here is the text of a regular expression, compiled only when needed."""

    name: str
    """The language's name as an assignment file writes it, which is also the name of its package."""
    suffix: str
    installed: Callable[[], str]
    """Names every toolchain here that a program may come to run on, as in "JDK 25 and 17.0.9". It never raises.

    Evidence is used again only while this stays the same. Every language is asked, whether or not a program is in it.
    """
    constructs: tuple[str, ...] = ()
    """What a source rule may forbid. The language's outline reports each as a use of the kind "construct"."""
    oldest_release: int | None = None
    """The oldest release that an assignment may choose by the key NAME_release. With None, there is no such key."""
    starts_quickly: bool = False
    """Whether its programs start quickly. Of several model programs, one in such a language is run."""
    libraries: LibraryForm | None = None
    exceptions: Exceptions = NONE_KNOWN

    # Telling and reading its files.
    comment: str = "#"
    """What begins a comment that runs to the end of its line."""
    interpreter: str = ""
    """The word in a #! line that marks a file with no suffix as one of this language's."""
    looks: SourceSigns | None = None
    read: Callable[[bytes], str] = plain_text
    """Decodes a source file."""
    notebooks: Callable[[], NotebookForm] | None = None
    """How to read Jupyter notebooks, if they can be source of this language.

    It is a function, so that the parser is loaded only when a notebook is met.
    """

    names_files: str = "(?s)(.+)"
    """A pattern whose groups capture every word by which a source may refer to another file."""

    # Its entry points.
    starts_in_a_class: bool = False
    """Whether an entry point is a class, named as in `package.Outer$Inner`. Otherwise it is a whole file."""
    runnable: str = "any code"
    """What a file needs in order to be run. It ends the sentence "Nothing in these files has"."""

    # Signs in a program's source, and in what it printed.
    may_notice_the_end: str = ""
    """A pattern for code that may handle the end of its input. Other code can only crash there. By default, all may."""
    looks_at_input: str = "(?!)"
    """A pattern for code that may ask how much input is there before it reads. By default, none does."""
    may_use_chance: str = ""
    """A pattern for code that may use chance. By default, all may.

    Unit tests and a model that do not match it do the same under every seed.
    """
    window_libraries: tuple[str, ...] = ()
    """How the names of the libraries that open windows begin."""
    no_screen_errors: tuple[str, ...] = ()
    """Patterns of the errors that those libraries give where there is no screen."""
    network_libraries: tuple[str, ...] = ()
    """The modules, classes and functions that use the network."""
    system_errors: SystemErrors = NO_WORDING

    @property
    def suffixes(self) -> tuple[str, ...]:
        return (self.suffix, cells.SUFFIX) if self.notebooks else (self.suffix,)

    def text_of(self, name: str, data: bytes) -> str:
        """Decodes the source file or notebook of this name. Raises Damaged."""
        is_a_notebook = name.lower().endswith(cells.SUFFIX)
        return self.notebooks().read(data) if self.notebooks and is_a_notebook else self.read(data)
