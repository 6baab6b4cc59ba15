"""Finding what students must not get in the instructor's files that they do get."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from grader.authoring.assignment.loading import Assignment
from grader.authoring.assignment.parts import Part
from grader.authoring.model.given import given_sources
from grader.authoring.model.sources import model_sources
from grader.authoring.safeguards.copies import SecretSource, code_lines, has_same_tokens
from grader.authoring.safeguards.no_work import earnings_of
from grader.base.errors import InputError
from grader.base.keys.files import shown
from grader.base.text import decode, one_line
from grader.base.values import cells
from grader.base.values.case import Case, Input
from grader.base.values.suite import Suite
from grader.engine.hand_in.file_names import is_built
from grader.engine.judging.compartments import narrowed
from grader.engine.kinds.registry import kind_of
from grader.engine.languages.protocol import language

# A shorter input, such as the answers 1 and 2, turns up in any text by chance.
_SHORTEST_TELLING = 12
_LARGEST_PACKED_TEXT = 1 << 20


def refuse_leaks(
    assignment: Assignment, suites: Sequence[Suite], visible: Sequence[Suite], starter_files: Mapping[str, bytes]
) -> None:
    """Raises InputError if a file for students holds the model, a private script, or a hidden case or test.

    `visible` is what students get of the `suites`. The keys of `starter_files` are their names for messages.
    """
    code = _texts(starter_files)
    data_files: dict[str, bytes] = {}
    libraries: dict[str, bytes] = {}
    for suite in visible:
        provided = suite.supplies.provided
        code |= {f"The provided {file.path}": file.text for file in provided.sources}
        code |= {f"The starter of rule {rule.number + 1}": rule.starter for rule in suite.rules}
        data_files |= {f"The provided {file.path}": file.content for file in provided.data}
        data_files |= {f"The starter's {file.path}": file.content for file in suite.supplies.starter.data}
        libraries |= {f"The library {library.name}": library.content for library in suite.target.libraries}
    for checker in filter(None, (part.checker_file for part in assignment.parts)):
        code[shown(checker.path)] = checker.script.text
    # A list of words may hold a hidden input by chance, so data is refused only as a whole copy.
    data = _texts(data_files)
    tests = {f"The file {file.path} under tests": file.text for suite in visible for file in suite.target.files}
    everything = code | data | tests | _texts(libraries)

    scripts = {file.path for part in assignment.parts for file in (part.solver_file, part.generator_file) if file}
    for path in (assignment.path, *sorted(scripts)):
        _refuse_exact_copies(everything, decode(path.read_bytes()), shown(path))
    for part, suite in zip(assignment.parts, suites, strict=True):
        _refuse_the_model(part, suite, everything)
        _refuse_its_classes(part, {**starter_files, **data_files, **libraries})
    _refuse_hidden_inputs(code, suites)
    _refuse_hidden_files(code | data, suites)
    _refuse_hidden_tests(code | data, suites)


def _texts(files: Mapping[str, bytes]) -> dict[str, str]:
    """The files' texts by their names. An archive stands for the files in it, without those that are compiled."""
    texts = {name: _readable(name, data) for name, data in files.items() if not zipfile.is_zipfile(io.BytesIO(data))}
    for name, archive in _archives(files):
        for entry in archive.infolist():
            if entry.file_size <= _LARGEST_PACKED_TEXT and not is_built(entry.filename):
                # What cannot be unpacked here, for a password or for damage, students cannot read either.
                with suppress(RuntimeError, zipfile.BadZipFile, zlib.error):
                    texts[f"{name}, in {entry.filename},"] = decode(archive.read(entry))
    return texts


def _readable(name: str, data: bytes) -> str:
    """A file's text. For a notebook that is the strings of its JSON, in which its code and tests lie."""
    if name.lower().endswith(cells.SUFFIX):
        with suppress(ValueError, RecursionError):
            return "".join(_strings_in(json.loads(decode(data))))
    return decode(data)


def _strings_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value if value.endswith("\n") else f"{value}\n"
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings_in(item)


def _archives(files: Mapping[str, bytes]) -> Iterator[tuple[str, zipfile.ZipFile]]:
    for name, data in files.items():
        with suppress(zipfile.BadZipFile):
            yield name, zipfile.ZipFile(io.BytesIO(data))


def _copy_error(name: str, secret: str) -> InputError:
    return InputError(f"{one_line(name)} holds a copy of {one_line(secret)}, which students must not get. Remove it.")


def _refuse_exact_copies(given: Mapping[str, str], secret: str, called: str) -> None:
    for name, text in given.items():
        if secret.strip() and text.split() == secret.split():
            raise _copy_error(name, called)


def _refuse_the_model(part: Part, suite: Suite, given: Mapping[str, str]) -> None:
    """Refuses a text that holds a file of the model, and a given file that is the solution.

    A starter may rightly be the model but for one slip, or hold some of the model's files as they are.
    """
    sources, public = model_sources(part), given_sources(part)
    named = {model.name for model in part.every_model}
    for source in sources:
        secret = SecretSource(source, public)
        for name, text in given.items():
            if secret.is_in(text):
                raise _copy_error(name, f"the model's {source.path}")
        for twin in (one for one in public if has_same_tokens(one, source)):
            is_the_model_itself = source.path in named and code_lines(twin) == code_lines(source)
            if is_the_model_itself or _starter_passes(part, suite, source.language):
                raise _copy_error(f"The given file {twin.path}", f"the model's {source.path}")


def _starter_passes(part: Part, suite: Suite, name: str) -> bool:
    starter = tuple(source for source in suite.supplies.starter.sources if source.language == name)
    return bool(starter) and earnings_of(starter, part, suite).full_marks


def _refuse_its_classes(part: Part, files: Mapping[str, bytes]) -> None:
    """Refuses an archive that holds a compiled class of the model. A class is told by its name and its package."""
    given = {name for source in given_sources(part) for name in language(source.language).declared(source)}
    for source in model_sources(part):
        package = re.search(r"(?m)^\s*package\s+([\w.]+)", source.text)
        folder = package[1].replace(".", "/") + "/" if package else ""
        classes = {f"{folder}{name}.class" for name in set(language(source.language).declared(source)) - given}
        for name, archive in _archives(files):
            for entry in sorted(classes.intersection(archive.namelist())):
                raise _copy_error(f"{name}, in {entry},", f"the model's {source.path}")


def _refuse_hidden_inputs(given: Mapping[str, str], suites: Sequence[Suite]) -> None:
    """Refuses a text with a hidden case's file, or all of its values in order, unless a visible case has the same."""
    public = {trace for case in _cases(suites, hidden=False) for trace in _traces(case.input)}
    texts = {name: f"{_spaced(text)}\n{_words(text)}" for name, text in given.items()}
    for case in _cases(suites, hidden=True):
        for trace in set(_traces(case.input)) - public:
            for name, text in texts.items():
                is_the_whole_text = text.startswith(f"{trace}\n")
                if is_the_whole_text or (len(trace) >= _SHORTEST_TELLING and trace in text):
                    advice = "Take it out of that file, or move the case to a group that is not hidden."
                    raise InputError(f"{name} holds the input of the hidden case {case.id}. {advice}")


def _refuse_hidden_files(given: Mapping[str, str], suites: Sequence[Suite]) -> None:
    """Refuses a text that is a hidden case's whole input or output, as when a provided folder holds the samples."""
    public = {text for case in _cases(suites, hidden=False) for text in _whole_texts(case)}
    names = {_spaced(text): name for name, text in given.items()}
    for case in _cases(suites, hidden=True) if given else ():
        for text in _whole_texts(case):
            if text in names and text not in public:
                advice = "Keep it apart from the provided files, or move the case to a group that is not hidden."
                raise InputError(f"{names[text]} is the input or the output of the hidden case {case.id}. {advice}")


def _refuse_hidden_tests(given: Mapping[str, str], suites: Sequence[Suite]) -> None:
    """Refuses a copy of a file that only hidden groups have under `tests`."""
    seen = (narrowed(suite, [group for group in suite.groups if not group.hidden]) for suite in suites)
    public = [file for suite in seen for file in suite.target.files]
    public_texts = {_spaced(file.text) for file in public}
    for file in (file for suite in suites for file in suite.target.files):
        if _spaced(file.text) in public_texts:
            continue
        called = f"the hidden test file {file.path}"
        _refuse_exact_copies(given, file.text, called)
        secret = SecretSource(file, public) if file.language else None
        for name in (name for name, text in given.items() if secret and secret.is_in(text)):
            raise _copy_error(name, called)


def shared_inputs(suites: Sequence[Suite]) -> int:
    """How many inputs of hidden groups are also in a visible group."""
    hidden = {case.input.key() for case in _cases(suites, hidden=True)}
    return len(hidden.intersection(case.input.key() for case in _cases(suites, hidden=False)))


def _cases(suites: Sequence[Suite], *, hidden: bool) -> Iterator[Case]:
    return (case for suite in suites for group in suite.groups if group.hidden == hidden for case in group.cases)


def _whole_texts(case: Case) -> list[str]:
    texts = [case.input.stdin, case.wanted.output if case.wanted else None]
    spaced = [_spaced(text) for text in texts if text]
    return [text for text in spaced if len(text) >= _SHORTEST_TELLING]


def _traces(given: Input) -> Iterator[str]:
    """The texts that would give this input away: each of its files, and its other values in order."""
    yield from filter(None, map(_spaced, kind_of(given).telltale_texts(given)))
    words = _words(" ".join(kind_of(given).telltale_values(given)))
    if len(words) >= _SHORTEST_TELLING:
        yield words


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
