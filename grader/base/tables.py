"""Tables in any of tabulate's formats, in which other people's text stays text."""

import html
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from grader.base.text import one_line

_FORMULA = re.compile(r"[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20]")
# These differ from their safe twins only in leaving cells unescaped.
_SAFE_TWINS = {"unsafehtml": "html", "latex_raw": "latex"}


def spreadsheet_text(cell: str) -> str:
    """The cell with an apostrophe before whatever a spreadsheet could take for a formula.

    That includes what follows a semicolon, since some spreadsheets split lines there.
    """
    cell = re.sub(f";(?={_FORMULA.pattern})", ";'", one_line(cell))
    return f"'{cell}" if _FORMULA.match(cell) else cell


def markdown_text(text: str) -> str:
    return html.escape(_backslashed(r"[\\`*_\[\]|~$!#]", text), quote=False)


def _backslashed(special: str, text: str) -> str:
    return re.sub(special, r"\\\g<0>", text)


def _entities(text: str) -> str:
    return re.sub(r"""[&<>|!\[\]{}*_'"~^@%+=`#\\]""", lambda found: f"&#{ord(found[0])};", text)


_ESCAPES: dict[str, Callable[[str], str]] = {
    "github": markdown_text,
    "pipe": markdown_text,
    "colon_grid": markdown_text,
    "youtrack": _entities,
    "jira": _entities,
    "mediawiki": _entities,
    "moinmoin": _entities,
    "textile": _entities,
    "asciidoc": _entities,
    "rst": partial(_backslashed, r"[\\`*_|]|\.(?=\.)"),
    # Org would run a formula, expand a macro and pass @@html:...@@ through.
    "orgtbl": lambda text: re.sub(r"[=@{\[<]", "\\g<0>\u200b", text).replace("|", r"\vert{}"),
    "tsv": lambda text: text if text == "-" else spreadsheet_text(text).replace('"', "'"),
}


def table(rows: Iterable[Sequence[str]], headers: Sequence[str], style: str) -> str:
    """The rows as text in one of tabulate's formats, with each cell escaped for that format."""
    from tabulate import tabulate

    escape = _ESCAPES.get(style, str)
    head, *body = ([escape(one_line(cell)) for cell in row] for row in (headers, *rows))
    # Padding would become part of a spreadsheet's cells.
    align = None if style == "tsv" else "left"
    return tabulate(body, head, _SAFE_TWINS.get(style, style), disable_numparse=True, stralign=align)
