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
    """How to get source from a notebook's bytes, and from that source the cells that had to be left out, with why."""

    read: Callable[[bytes], str]
    left_out: Callable[[str], list[tuple[int, str]]]


@dataclass(frozen=True, kw_only=True)
class Looks:
    """Patterns that tell source code from prose, in a file that was saved as X.txt."""

    first_line: str
    """How the first line that is no comment begins."""
    somewhere: str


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
    """Those that any exception stands for, if its name ends in the text given here."""
    counterparts: Mapping[str, tuple[str, ...]] = {}
    """For an exception of another language, those of this one that mean the same, the usual one first.

    It is read in both directions, so only one of two languages need list a pair.
    """
    is_standard: Callable[[str], bool] = lambda name: False
    """Whether the exception with this full name is the library's, and not the program's own."""
    cannot_call: tuple[str, ...] = ()
    """The full names of those that the launcher meets where a method is missing, or takes other arguments."""
    reworded: Mapping[str, str] = {}
    """Words in their messages that would puzzle a student, each with what to say instead."""


NONE_KNOWN = Exceptions()


class SystemErrors(NamedTuple):
    """Patterns for how a language words the operating system's errors. They tell when the sandbox refused something."""

    lead_ins: tuple[str, ...] = ()
    """What it writes just before the system's own words, such as "Permission denied"."""
    refused: tuple[str, ...] = ()
    """Its own words for what a sandbox refuses, or keeps out of sight."""
    own_file: tuple[str, ...] = ()
    """A refusal that names a file in the working folder, which the program must have made read-only itself."""
    not_found: tuple[str, ...] = ()
    """Its own words for a missing file."""


NO_WORDING = SystemErrors()


@dataclass(frozen=True, kw_only=True)
class Traits:
    """A pattern here is the text of a regular expression, and is compiled only if it is needed."""

    name: str
    """As an assignment file writes it. It is also the name of the package."""
    suffix: str
    installed: Callable[[], str]
    """Names every toolchain here that a program may come to run on, as in "JDK 25 and 17.0.9". It never raises.

    Evidence is used again only while this stays the same. Every language is asked, whether or not a program is in it.
    """
    constructs: tuple[str, ...] = ()
    """What a source rule may forbid. The language's outline reports each as a use of the kind "construct"."""
    oldest_release: int | None = None
    """Set where an assignment may choose a release of the language, by the key NAME_release."""
    starts_quickly: bool = False
    """Of several model programs, one in such a language is run."""
    libraries: LibraryForm | None = None
    exceptions: Exceptions = NONE_KNOWN

    # Telling and reading its files.
    comment: str = "#"
    """What begins a comment that runs to the end of its line."""
    interpreter: str = ""
    """The word in a #! line that marks a file with no suffix as one of this language's."""
    looks: Looks | None = None
    read: Callable[[bytes], str] = plain_text
    """From a source file's bytes to its text."""
    notebooks: Callable[[], NotebookForm] | None = None
    """Set where a Jupyter notebook is source of this language. It is a function, so that nothing is parsed before."""

    names_files: str = "(?s)(.+)"
    """A pattern. The groups of its matches hold every word by which a source may refer to another file."""

    # Its entry points.
    starts_in_a_class: bool = False
    """Whether an entry point is a class, named as in `package.Outer$Inner`. Otherwise it is a whole file."""
    runnable: str = "any code"
    """What a file needs in order to be run. It ends the sentence "Nothing in these files has"."""

    # Signs in a program's source, and in what it printed.
    may_notice_the_end: str = ""
    """A pattern. A program that does not match can only crash at the end of its input. By default, all match."""
    looks_at_input: str = "(?!)"
    """A pattern. A program that matches may ask how much input is there before it reads. By default, none match."""
    may_use_chance: str = ""
    """A pattern. Unit tests and a model that do not match do the same under every seed. By default, all match."""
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
        """Of the source file with this name. Raises Damaged."""
        is_a_notebook = name.lower().endswith(cells.SUFFIX)
        return self.notebooks().read(data) if self.notebooks and is_a_notebook else self.read(data)
