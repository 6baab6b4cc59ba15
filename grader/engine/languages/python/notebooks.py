"""Reading a Jupyter notebook as Python source, in the form that grader.base.values.cells describes.

Stored outputs are dropped. What only Jupyter understands becomes a comment, and so does a whole cell that does not
compile. inside/scripts.py runs the result cell by cell.
"""

import json
import re
import warnings
from typing import Any

from grader.base.text import decode, one_line, unix_lines
from grader.base.values.cells import HEADING, heading
from grader.engine.languages.python.syntax import is_newer, is_safe_to_parse
from grader.engine.languages.traits import Damaged

_MAGIC = re.compile(r"\s*(?:[\w, ]+=\s*)?[%!]|\s*(?:\?.*|[\w.]+\?+)\s*$|\s*(?:pip3?|conda|cd|ls|cat|mkdir) ")
# These run the rest of their cell as Python.
_WRAPPING_MAGICS = re.compile(r"%%(?:time|capture|prun)\b")
_FUTURE = re.compile(r"(?m)^from __future__ import [\w, ]+")
_MOST_MAGICS = 200
_LEFT_OUT = " does not compile, and is left out: "


def read_notebook(data: bytes) -> dict[str, Any]:
    """A notebook's `cells`, checked to be a list of objects, and its `metadata`. Raises Damaged."""
    text = decode(data)
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Damaged(f"is a damaged notebook: {_why_not_json(text, error)}") from None
    if not isinstance(notebook, dict):
        notebook = {}
    sheets = notebook.get("worksheets")
    # Until 2015 the cells lay in worksheets.
    cells = _get(sheets[0], "cells") if sheets and isinstance(sheets, list) else notebook.get("cells")
    if not isinstance(cells, list) or not all(isinstance(cell, dict) for cell in cells):
        raise Damaged("is a damaged notebook: it has no list of cells")
    return {"cells": cells, "metadata": notebook.get("metadata")}


def _why_not_json(text: str, error: Exception) -> str:
    if not text.strip():
        return "it is empty"
    if re.search(r"(?m)^<{7} ", text):
        return "it holds the marks of a merge conflict"
    if not text.lstrip().startswith("{"):
        return "it is a web page" if text.lstrip().startswith("<") else "it is other text under a notebook's name"
    return f"its JSON is cut short or broken at line {getattr(error, 'lineno', 1)}"


def _get(value: object, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def source_of(data: bytes) -> str:
    """The code cells of a notebook as one Python source. Raises Damaged."""
    notebook = read_notebook(data)
    metadata = notebook["metadata"]
    language = str(_get(metadata, "kernelspec", "language") or _get(metadata, "language_info", "name") or "python")
    if not language.lower().startswith("python"):
        raise Damaged(f"is a notebook in {one_line(language[:20])}, and only those in Python are read")
    pieces = []
    for number, cell in enumerate(notebook["cells"], 1):
        is_ignored = "otter_ignore" in str(_get(cell, "metadata", "tags")) or _get(cell, "metadata", "otter", "ignore")
        code = _text_of(cell, number) if cell.get("cell_type") == "code" and not is_ignored else ""
        if code.strip():
            pieces.append(_as_python(code, number))
    return "\n".join(pieces)


def cells_left_out(text: str) -> list[tuple[int, str]]:
    """The number of each cell that does not compile, with its error."""
    return [(int(cell), error) for cell, error in re.findall(f"(?m)^{HEADING.pattern}{_LEFT_OUT}(.*)", text)]


def _text_of(cell: dict[str, Any], number: int) -> str:
    lines = cell.get("source", cell.get("input", ""))
    if not isinstance(lines, str | list) or not all(isinstance(line, str) for line in lines):
        raise Damaged(f"is a damaged notebook: cell {number} holds no text")
    return unix_lines("".join(lines)).encode(errors="replace").decode().replace("\0", "").rstrip()


def _as_python(code: str, number: int) -> str:
    """One cell as Python, under its heading. Every line keeps its number within the cell."""
    first = next(line for line in code.split("\n") if line.strip())
    # Jupyter takes the first line's indentation off them all.
    indent = first[: len(first) - len(first.lstrip())]
    written = [line.removeprefix(indent) for line in _FUTURE.sub(r"pass  # \g<0>", code).split("\n")]
    written = [f" {line}" if line.startswith("# [cell ") else line for line in written]
    is_another_language = first.lstrip().startswith("%%") and not _WRAPPING_MAGICS.match(first.lstrip())
    lines, error = (written, None) if is_another_language else _without_magics(written)
    if is_another_language or error:
        lines = [f"# {line}" for line in written]
    why = one_line(f"{_LEFT_OUT}line {error.lineno or 1}: {error.msg}") if error else ""
    return "\n".join([heading(number) + why, *lines, ""])


def _without_magics(written: list[str]) -> tuple[list[str], SyntaxError | None]:
    """The lines with Jupyter's magics, such as `%matplotlib inline`, made harmless, and any syntax error that remains.

    Python's own parser finds them, so that a line which only looks like one, as in a string, stays.
    """
    lines = list(written)
    for _ in range(_MOST_MAGICS):
        error = _error_in("\n".join(lines))
        at = (error.lineno or 0) - 1 if error else -1
        if not 0 <= at < len(lines) or not _MAGIC.match(lines[at]):
            break
        line = lines[at]
        if line.lstrip().startswith("%time "):
            lines[at] = line.replace("%time ", "", 1)
            continue
        indent = line[: len(line) - len(line.lstrip())]
        lines[at] = f"{indent}pass  # {line.lstrip()}" if indent else f"# {line}"
        while written[at].endswith("\\") and at + 1 < len(lines):
            at += 1
            lines[at] = f"# {lines[at]}"
    return lines, error


def _error_in(code: str) -> SyntaxError | None:
    if not is_safe_to_parse(code):
        return SyntaxError("it is too large or too deeply nested")
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(code, "cell", "exec", dont_inherit=True)
    except SyntaxError as error:
        is_a_magic = _MAGIC.match(error.text or "")
        return error if is_a_magic or not is_newer(code) else None
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("it is too large or too deeply nested")
    return None
