"""The plain facts about Python."""

import builtins

from grader.engine.languages.python.coding_line import read_source
from grader.engine.languages.traits import (
    COMMON_CONSTRUCTS,
    Exceptions,
    LibraryForm,
    NotebookForm,
    SourceSigns,
    SystemErrors,
    Traits,
)


def _ancestors(exception: type) -> tuple[str, ...]:
    names = tuple(parent.__name__ for parent in exception.__mro__)
    # These two are old names of OSError, which an assignment may still use.
    return (*names, "IOError", "EnvironmentError") if issubclass(exception, OSError) else names


_BUILT_IN = {
    name: _ancestors(value)
    for name, value in vars(builtins).items()
    if isinstance(value, type) and issubclass(value, BaseException)
}
_EXCEPTIONS = Exceptions(
    ancestors=_BUILT_IN,
    catch_alls={"Exception": ""},
    counterparts={
        "IllegalArgumentException": ("ValueError",),
        "NumberFormatException": ("ValueError",),
        "InputMismatchException": ("ValueError",),
        "IllegalStateException": ("RuntimeError", "ValueError", "IndexError"),
        "RuntimeException": ("RuntimeError",),
        "IndexOutOfBoundsException": ("IndexError",),
        "EmptyStackException": ("IndexError",),
        "NoSuchElementException": ("LookupError", "IndexError", "KeyError", "StopIteration"),
        "ArithmeticException": ("ArithmeticError", "ZeroDivisionError", "OverflowError"),
        "NullPointerException": ("TypeError", "AttributeError"),
        "ClassCastException": ("TypeError",),
        "UnsupportedOperationException": ("NotImplementedError",),
        "FileNotFoundException": ("FileNotFoundError",),
        "NoSuchFileException": ("FileNotFoundError",),
        "IOException": ("OSError",),
        "StackOverflowError": ("RecursionError",),
    },
    is_standard=lambda name: name in _BUILT_IN,
    cannot_call=("AttributeError", "TypeError"),
    reworded={"module '_submission' has no attribute": "the program has no function"},
)


def _installed() -> str:
    from grader.engine.languages.python.interpreters import OWN, newer

    return "Python " + " and ".join(one.version for one in (OWN, newer()) if one)


def _notebooks() -> NotebookForm:
    from grader.engine.languages.python import notebooks

    return NotebookForm(read=notebooks.source_of, left_out=notebooks.cells_left_out)


TRAITS = Traits(
    name="python",
    suffix=".py",
    # An import, with the lines that it goes on in; a string that is one name; and the name of a script.
    names_files=r"""(?m)^(.*\bimport\b(?:\s*\([^()]*|(?:.*\\\n)*.*))|["']([\w./]+)["']|\b(\w+)\.py\b""",
    installed=_installed,
    constructs=("dicts", "sets", "classes", "comprehensions", "global", *COMMON_CONSTRUCTS),
    starts_quickly=True,
    interpreter="python",
    libraries=LibraryForm(
        suffix=".whl",
        # A name, extras, versions and a marker. An option, a path or an address could have pip run a build script.
        requirement=r"(?!.*\.(?:zip|tar|gz|tgz|bz2|xz|txt|py)$)[A-Za-z0-9][\w.-]*(?:\[[\w., -]+\])? *"
        r"(?:[<>=!~]=?=? *[\w.*+!]+ *,? *)*(?:;[\w .<>=!~'\"()-]+)?",
        advice='Name a package, such as numpy or "numpy>=2", or a .whl file. A source file belongs under "provided".',
    ),
    exceptions=_EXCEPTIONS,
    looks=SourceSigns(
        first_line=r"import \w|from [\w.]+ import |(?:def|class) \w+ ?[(:]|print\(|\w[\w, ]{0,80}=|\"{3}|'{3}",
        somewhere=r"\bprint\(|\bdef \w{1,80}\(",
    ),
    read=read_source,
    notebooks=_notebooks,
    may_notice_the_end=r"stdin|fileinput|open|FileIO|read|EOFError|Exception|except\s*:|finally",
    looks_at_input=r"fstat\(|mmap\(|select\(|isatty\(",
    may_use_chance=r"random|secrets|\.sample\(",
    window_libraries=("tkinter", "turtle", "pygame", "PyQt5", "PyQt6", "PySide6"),
    no_screen_errors=("TclError", "libtk", "No module named '_?(?:tkinter|turtle|pygame|PyQt|PySide)"),
    network_libraries=(
        *("socket", "socketserver", "http", "urllib.request", "smtplib", "ftplib", "xmlrpc"),
        *("asyncio.start_server", "asyncio.open_connection"),
    ),
    system_errors=SystemErrors(
        lead_ins=(r"\[Errno \d+\] ",),
        refused=(r"getpwuid\(\): uid not found",),
        own_file=(r"Permission denied: '\w[^']*'",),
    ),
)
