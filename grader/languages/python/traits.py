"""The plain facts about Python."""

from grader.languages.python.coding_line import read_source
from grader.languages.traits import COMMON_CONSTRUCTS, LibraryForm, Looks, Traits

TRAITS = Traits(
    name="python",
    suffix=".py",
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
    looks=Looks(
        first_line=r"import \w|from [\w.]+ import |(?:def|class) \w+ ?[(:]|print\(|\w[\w, ]{0,80}=|\"{3}|'{3}",
        somewhere=r"\bprint\(|\bdef \w{1,80}\(",
    ),
    read=read_source,
    may_notice_the_end=r"stdin|fileinput|open|FileIO|read|EOFError|Exception|except\s*:|finally",
    may_write=r"""["'][bt]?(?:[wax][bt+]*|r[bt]?\+[bt]?)["']|write_(?:text|bytes)|\.(?:to_|save)\w*\(|shutil|shelve|sqlite|O_CREAT""",
    may_use_chance=r"random|secrets|\.sample\(",
    window_libraries=("tkinter", "turtle", "pygame", "PyQt5", "PyQt6", "PySide6"),
    no_screen_errors=("TclError", "libtk", "No module named '_?(?:tkinter|turtle|pygame|PyQt|PySide)"),
    network_libraries=(
        *("socket", "socketserver", "http", "urllib.request", "smtplib", "ftplib", "xmlrpc"),
        *("asyncio.start_server", "asyncio.open_connection"),
    ),
)
