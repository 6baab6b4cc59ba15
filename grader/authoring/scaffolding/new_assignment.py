"""Copying a template into a course folder, under the new assignment's name."""

import json
import keyword
import re
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from grader.authoring.scaffolding.course_folder import WINDOWS_DEVICE, refuse_a_name_that_is_taken, writing
from grader.engine.languages.vocabulary import SUFFIXES

KINDS = ("answers", "args", "call", "tests")

_TEMPLATES = Path(__file__).with_name("templates")
# A kind that has no model or samples of its own sets the same task as another.
_PROGRAMS_FROM = {"tests": "call"}
_STAND_IN = re.compile(r"Scaffold|scaffold|TITLE|TESTS")
_TAKEN = {*sys.stdlib_module_names, *map(str.lower, keyword.kwlist), "null", "pytest", "conftest", "solver", "object"}


def write_assignment(course: Path, name: str, kind: str, language: str) -> list[Path]:
    """Writes a new assignment from a template, all of it or none. Returns the files' paths from `course`."""
    refuse_a_name_that_is_taken(course, name)
    templates = _templates(kind, language)
    program = _program_name(name, (text for path, text in templates.items() if path.suffix in SUFFIXES))
    words = {"Scaffold": program, "scaffold": _snake(program), "TITLE": json.dumps(name, ensure_ascii=False)}
    words["TESTS"] = f"{program}Test.java" if language == "java" else f"test_{_snake(program)}.py"

    def filled(text: str) -> str:
        return _STAND_IN.sub(lambda found: words[found[0]], text)

    files = {Path(path.parts[0], name, *map(filled, path.parts[1:])): filled(text) for path, text in templates.items()}
    with writing(course, {path: text.encode() for path, text in files.items()}) as written:
        return written


def _templates(kind: str, language: str) -> dict[Path, str]:
    """One template's texts by their paths in its folder, with the programs of one language only."""
    templates = {}
    if kind in _PROGRAMS_FROM:
        borrowed = _templates(_PROGRAMS_FROM[kind], language)
        templates = {path: text for path, text in borrowed.items() if path.suffix in SUFFIXES}
    for path in (_TEMPLATES / kind).rglob("*"):
        if path.suffix in (".yaml", ".txt") or SUFFIXES.get(path.suffix) == language:
            templates[path.relative_to(_TEMPLATES / kind)] = path.read_text("utf-8")
    return dict(sorted(templates.items()))


def _program_name(name: str, sources: Iterable[str]) -> str:
    """A class name, and in lower case a module name, that hides nothing which a program needs."""
    without_accents = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = re.findall(r"[A-Za-z0-9]+", without_accents)
    program = "".join(word[0].upper() + word[1:] for word in words)
    if not program[:1].isalpha():
        return f"Program{program}"
    used = any(re.search(rf"\b{program}\b", text) for text in sources)
    taken = _snake(program) in _TAKEN or WINDOWS_DEVICE.fullmatch(program)
    return f"{program}Program" if used or taken else program


def _snake(program: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", program).lower()
