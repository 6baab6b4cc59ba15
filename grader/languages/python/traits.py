"""The plain facts about Python."""

from grader.languages.python.coding_line import read_source
from grader.languages.traits import COMMON_CONSTRUCTS, Looks, Traits

TRAITS = Traits(
    name="python",
    suffix=".py",
    constructs=("dicts", "sets", "classes", "comprehensions", "global", *COMMON_CONSTRUCTS),
    starts_quickly=True,
    interpreter="python",
    looks=Looks(
        first_line=r"import \w|from [\w.]+ import |(?:def|class) \w+ ?[(:]|print\(|\w[\w, ]{0,80}=|\"{3}|'{3}",
        somewhere=r"\bprint\(|\bdef \w{1,80}\(",
    ),
    read=read_source,
    may_notice_the_end=r"stdin|fileinput|open|FileIO|read|EOFError|Exception|except\s*:|finally",
    window_libraries=("tkinter", "turtle", "pygame", "PyQt5", "PyQt6", "PySide6"),
    no_screen_errors=("TclError", "libtk", "No module named '_?(?:tkinter|turtle|pygame|PyQt|PySide)"),
    network_libraries=(
        *("socket", "socketserver", "http", "urllib.request", "smtplib", "ftplib", "xmlrpc"),
        *("asyncio.start_server", "asyncio.open_connection"),
    ),
)
