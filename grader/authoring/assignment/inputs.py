"""Checking that an input, listed or generated, can be handed to a program."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from grader.base.keys.document import quote
from grader.base.text import unix_lines
from grader.base.values.case import MOST_ANSWER_BYTES, BadInput, Input
from grader.base.values.limits import MB
from grader.engine.kinds.kind_keys import key_reader

MOST_CASES = 100_000
MOST_GROUP_BYTES = 128 * MB
# A terminal acts on control codes instead of passing them on.
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff]")
_NOT_IN_NAMES = re.compile(r"[\\:\t]")


def checked(given: Input) -> Input:
    """The input in plain types that print alike in every process. Raises BadInput if no program could be given it."""
    answers, args = _words(given.answers, "answers"), _words(given.args, "args")
    for answer in answers:
        if not answer.isprintable() and _CONTROL.search(answer):
            raise BadInput(f"the answer {quote(answer)} holds a control code or a line break. An answer is one line.")
        if len(answer) > MOST_ANSWER_BYTES // 4 and len(answer.encode()) > MOST_ANSWER_BYTES:
            raise BadInput(f"an answer is over {MOST_ANSWER_BYTES:,} bytes, too long for a terminal. Pass a file.")
    if args and any("\0" in arg for arg in args):
        raise BadInput("a command-line argument cannot hold the control code NUL. Delete it.")
    files = _files(given.files) if given.files else {}
    common = Input(answers=answers, args=args, files=files, request=given.request)
    tidy = key_reader(given.kind).checked(given, common)
    if given.stdin is not None:
        tidy = replace(tidy, stdin=_stdin(given), stdin_file=given.stdin_file and str(given.stdin_file))
    if given.writes:
        tidy = replace(tidy, writes=_written_names(given.writes))
    return tidy


def _stdin(given: Input) -> str:
    """The input's `stdin`, checked, and with the line ends that a program expects of a file on this system."""
    if not isinstance(given.stdin, str):
        raise BadInput(f"stdin must be text, not a {type(given.stdin).__name__}.")
    if given.answers:
        raise BadInput('"stdin" is the whole input, so it cannot go with "answers". Keep one of them.')
    if not key_reader(given.kind).has_console:
        raise BadInput('"stdin" is for a program that is started. A case that calls methods cannot have it.')
    return str(unix_lines(given.stdin))


def _written_names(names: Any) -> tuple[str, ...]:
    listed = _words([names] if isinstance(names, str) else names, "writes")
    return tuple(_files({name.removeprefix("./"): "" for name in listed}))


def _words(values: Any, kind: str) -> tuple[str, ...]:
    if not isinstance(values, (list, tuple)):
        raise BadInput(f"{kind} must be a list, not a {type(values).__name__}.")
    for value in values:
        if not isinstance(value, (str, int, float)):
            raise BadInput(f"{kind} must be text or numbers, not a {type(value).__name__}.")
    return tuple(map(str, values))


def _files(files: Any) -> dict[str, str]:
    if not isinstance(files, Mapping) or not all(isinstance(part, str) for pair in files.items() for part in pair):
        raise BadInput("files must map each name to its text.")
    for name in files:
        parts = name.split("/")
        if {"", ".", ".."} & set(parts) or _NOT_IN_NAMES.search(name) or _CONTROL.search(name):
            advice = 'Use a plain name, such as "input.txt" or "data/input.txt".'
            raise BadInput(f"the file name {quote(name)} does not stay inside the program's folder. {advice}")
        if len(name.encode()) > 255:
            raise BadInput(f"the file name {quote(name)} is over 255 bytes. Shorten it.")
        if any("/".join(parts[:count]) in files for count in range(1, len(parts))):
            raise BadInput(f"the folder of {quote(name)} has the name of another file. Rename one of them.")
    return {str(name): str(files[name]) for name in sorted(files)}
