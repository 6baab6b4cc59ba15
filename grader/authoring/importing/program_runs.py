"""An example from a command that runs the student's program, such as `echo 5 | python square.py | grep 25`."""

import posixpath
import re
from dataclasses import dataclass, field

from grader.authoring.importing.chosen_tests import CLASS_PATH
from grader.authoring.importing.draft import Draft, NotCarriedOver
from grader.authoring.importing.old_course import OldCourse
from grader.authoring.importing.shell import Command, Pipeline, operands, option_values
from grader.base.keys import flow_yaml
from grader.engine.languages.source_paths import stem

_ESCAPES = {"\\n": "\n", "\\t": "\t", "\\\\": "\\"}


@dataclass
class ProgramRun:
    """One run of the student's program, on its way to becoming an example. Its `keys` hold YAML.

    Its output must match each of the `patterns`. Where it `is_piped`, the pipe hid how it ended, so no status is asked.
    """

    program: str
    keys: dict[str, str] = field(default_factory=dict)
    patterns: list[str] = field(default_factory=list)
    is_piped: bool = False

    def example(self) -> str:
        matches = {"matches": flow_yaml.sequence(map(flow_yaml.quoted, self.patterns))} if self.patterns else {}
        return flow_yaml.mapping(self.keys | matches | ({} if self.is_piped else {"status": "0"}))


def program_run(pipeline: Pipeline, typed: str, course: OldCourse, draft: Draft, folder: str) -> ProgramRun | None:
    """The run in a pipeline, or None if it runs no Java or Python program. `typed` is its input, unless it has one."""
    places = [place for place, command in enumerate(pipeline.commands) if _program_and_arguments(command)]
    if not places:
        return None

    def course_file(name: str) -> str:
        path = posixpath.normpath(posixpath.join(folder, name))
        if path not in course.files:
            raise NotCarriedOver(f"{name} is not among the course's files")
        draft.copy([path])
        return flow_yaml.quoted(path)

    *feeders, command = pipeline.commands[: places[0] + 1]
    program, *arguments = _program_and_arguments(command)
    run = ProgramRun(program, is_piped=command is not pipeline.commands[-1])
    if ">" in command.redirections or feeders[1:]:
        raise NotCarriedOver("its input or output passes through other commands")
    if "<" in command.redirections or (feeders and feeders[0].tool == "cat"):
        run.keys["stdin_file"] = course_file(command.redirections.get("<") or " ".join(feeders[0].arguments))
    else:
        run.keys["stdin"] = flow_yaml.quoted(
            printed_by(feeders[0]) if feeders else command.redirections.get("<<<", typed)
        )
    files = [word for word in arguments if posixpath.normpath(posixpath.join(folder, word)) in course.files]
    if arguments:
        run.keys["args"] = flow_yaml.words(posixpath.basename(word) if word in files else word for word in arguments)
    if files:
        run.keys["files"] = flow_yaml.sequence(map(course_file, files))
    for reader in pipeline.commands[places[0] + 1 :]:
        if reader.tool == "diff" and len(names := [one for one in reader.arguments if one != "-"]) == 1:
            run.keys["output_file"] = course_file(names[0])
        elif reader.tool in ("grep", "egrep") and not run.patterns:
            run.patterns.append(_sought_by(reader))
        else:
            raise NotCarriedOver(f"its output passes through {reader.tool}")
    return run


def _program_and_arguments(command: Command) -> list[str]:
    words = command.arguments
    named = operands(words, *CLASS_PATH, "-W", "-X")
    if command.tool not in ("python", "java") or not named or {"-c", "-jar"} & set(words[: words.index(named[0])]):
        return []
    name = stem(named[0]) if named[0].endswith((".py", ".java")) else re.split(r"[./]", named[0])[-1]
    return [name, *words[words.index(named[0]) + 1 :]]


def printed_by(command: Command) -> str:
    """The text that an echo or a printf prints."""
    words = command.arguments
    if command.tool not in ("echo", "printf") or (command.tool == "printf" and (len(words) != 1 or "%" in words[0])):
        raise NotCarriedOver(f"its input comes from {command.tool}")
    text = " ".join(words[1:] if words[:1] in (["-e"], ["-n"]) else words)
    return re.sub(r"\\[nt\\]", lambda escape: _ESCAPES[escape[0]], text)


def literally(text: str) -> str:
    """A pattern for just this text, with no more backslashes than it needs."""
    return re.sub(r"([.^$*+?{}\[\]\\|()])", r"\\\1", text)


def usable(pattern: str) -> str:
    """The pattern itself, if Python can compile it. Raises NotCarriedOver otherwise."""
    try:
        re.compile(pattern)
    except (re.error, RecursionError, OverflowError) as error:
        raise NotCarriedOver(f"Python reads its pattern otherwise ({error})") from None
    return pattern


def _sought_by(grep: Command) -> str:
    """A Python pattern for what a grep command looks for."""
    flags = "".join(word[1:] for word in grep.arguments if re.fullmatch("-[A-Za-z]+", word))
    if grep.tool == "egrep":
        flags += "E"
    patterns = option_values(grep.arguments, "-e") or [
        word for word in grep.arguments if not re.match("-[-A-Za-z]", word)
    ]
    if not patterns or set(flags) - set("qeEFiPwxo") or any("[:" in pattern for pattern in patterns):
        raise NotCarriedOver("it uses grep in a way that has no counterpart")
    translate = literally if "F" in flags else str if {"E", "P"} & set(flags) else _from_basic_syntax
    either = "|".join(map(translate, patterns))
    if "x" in flags:
        either = f"^(?:{either})$"
    elif "w" in flags:
        either = rf"(?<!\w)(?:{either})(?!\w)"
    return usable(f"(?i:{either})" if "i" in flags else either)


def _from_basic_syntax(pattern: str) -> str:
    """A Python pattern for one in grep's basic syntax.

    There, ( ) { } | + and ? are plain without a backslash, and so is a first star. Several stars are one.
    """

    def swapped(sign: re.Match[str]) -> str:
        return sign[0] if not sign[2] else sign[2] if sign[1] else "\\" + sign[2]

    pattern = re.sub(r"\[\^?\]?[^]]*\]|(\\?)([(){}|+?])|\\.", swapped, pattern)
    return re.sub(r"(?<!\\)\*+", "*", re.sub(r"^(\^?)\*", r"\1\\*", pattern))
