"""Finding what students must not get in the instructor's files that they do get."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress

from grader.assignment.files import shown
from grader.assignment.loading import Assignment
from grader.course.copies import SecretSource, code_lines, has_same_tokens
from grader.course.given import given_sources, model_sources
from grader.course.no_work import earnings_of
from grader.domain.case import Case, Input
from grader.domain.errors import InputError
from grader.domain.suite import Suite
from grader.domain.text import decode, one_line
from grader.intake.file_names import is_built
from grader.judging.compartments import narrowed
from grader.kinds.registry import kind_of
from grader.languages.registry import language

# A shorter input, such as the answers 1 and 2, turns up in any text by chance.
_SHORTEST_TELLING = 12
_LARGEST_PACKED_TEXT = 1 << 20


def refuse_leaks(assignment: Assignment, suite: Suite, visible: Suite, starter_files: Mapping[str, bytes]) -> None:
    """`visible` is the part of the `suite` that students get. `starter_files` go by their names for messages."""
    provided = visible.supplies.provided
    code = _texts(starter_files) | {f"The provided {file.path}": file.text for file in provided.sources}
    code |= {f"The starter of rule {rule.number + 1}": rule.starter for rule in suite.rules}
    if assignment.checker_file:
        code[shown(assignment.checker_file.path)] = assignment.checker_file.script.text
    # A list of words may hold a hidden input by chance, so data is refused only as a whole copy.
    data_files = {f"The provided {file.path}": file.content for file in provided.data}
    data_files |= {f"The starter's {file.path}": file.content for file in visible.supplies.starter.data}
    data = _texts(data_files)
    tests = {f"The file {file.path} under tests": file.text for file in visible.target.tests}
    libraries = {f"The library {library.name}": library.content for library in assignment.target.libraries}
    everything = code | data | tests | _texts(libraries)

    scripts = [file.path for file in (assignment.solver_file, assignment.generator_file) if file]
    for path in (assignment.path, *scripts):
        _refuse_exact_copies(everything, decode(path.read_bytes()), shown(path))
    _refuse_the_model(assignment, suite, everything)
    _refuse_its_classes(assignment, {**starter_files, **data_files, **libraries})
    _refuse_hidden_inputs(code, suite)
    _refuse_hidden_files(code | data, suite)
    _refuse_hidden_tests(code | data, suite)


def _texts(files: Mapping[str, bytes]) -> dict[str, str]:
    """An archive stands for the files in it, without those that are compiled."""
    texts = {name: decode(data) for name, data in files.items() if not zipfile.is_zipfile(io.BytesIO(data))}
    for name, archive in _archives(files):
        for entry in archive.infolist():
            if entry.file_size <= _LARGEST_PACKED_TEXT and not is_built(entry.filename):
                # What cannot be unpacked here, for a password or for damage, students cannot read either.
                with suppress(RuntimeError, zipfile.BadZipFile, zlib.error):
                    texts[f"{name}, in {entry.filename},"] = decode(archive.read(entry))
    return texts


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


def _refuse_the_model(assignment: Assignment, suite: Suite, given: Mapping[str, str]) -> None:
    """A starter may rightly be the model but for one slip, or hold some of the model's files as they are."""
    sources, public = model_sources(assignment), given_sources(assignment)
    named = {model.name for model in filter(None, [assignment.model, *assignment.models])}
    for source in sources:
        secret = SecretSource(source, public)
        for name, text in given.items():
            if secret.is_in(text):
                raise _copy_error(name, f"the model's {source.path}")
        for twin in (one for one in public if has_same_tokens(one, source)):
            is_the_model_itself = source.path in named and code_lines(twin) == code_lines(source)
            if is_the_model_itself or _starter_passes(assignment, suite, source.language):
                raise _copy_error(f"The given file {twin.path}", f"the model's {source.path}")


def _starter_passes(assignment: Assignment, suite: Suite, name: str) -> bool:
    starter = tuple(source for source in suite.supplies.starter.sources if source.language == name)
    return bool(starter) and earnings_of(starter, assignment, suite).full_marks


def _refuse_its_classes(assignment: Assignment, files: Mapping[str, bytes]) -> None:
    """A compiled class is told by its name. One in a package of the library's own is the library's."""
    given = {name for source in given_sources(assignment) for name in language(source.language).declared(source)}
    for source in model_sources(assignment):
        package = re.search(r"(?m)^\s*package\s+([\w.]+)", source.text)
        folder = package[1].replace(".", "/") + "/" if package else ""
        classes = {f"{folder}{name}.class" for name in set(language(source.language).declared(source)) - given}
        for name, archive in _archives(files):
            for entry in sorted(classes.intersection(archive.namelist())):
                raise _copy_error(f"{name}, in {entry},", f"the model's {source.path}")


def _refuse_hidden_inputs(given: Mapping[str, str], suite: Suite) -> None:
    """No text may hold a hidden case's file, or all of its values in order, unless a visible case has the same."""
    public = {trace for case in _cases(suite, hidden=False) for trace in _traces(case.input)}
    texts = {name: f"{_spaced(text)}\n{_words(text)}" for name, text in given.items()}
    for case in _cases(suite, hidden=True):
        for trace in set(_traces(case.input)) - public:
            for name, text in texts.items():
                is_the_whole_text = text.startswith(f"{trace}\n")
                if is_the_whole_text or (len(trace) >= _SHORTEST_TELLING and trace in text):
                    advice = "Take it out of that file, or move the case to a group that is not hidden."
                    raise InputError(f"{name} holds the input of the hidden case {case.id}. {advice}")


def _refuse_hidden_files(given: Mapping[str, str], suite: Suite) -> None:
    """No text may be a hidden case's whole input or stated output, as when a provided folder holds the samples too."""
    public = {text for case in _cases(suite, hidden=False) for text in _whole_texts(case)}
    names = {_spaced(text): name for name, text in given.items()}
    for case in _cases(suite, hidden=True) if given else ():
        for text in _whole_texts(case):
            if text in names and text not in public:
                advice = "Keep it apart from the provided files, or move the case to a group that is not hidden."
                raise InputError(f"{names[text]} is the input or the output of the hidden case {case.id}. {advice}")


def _refuse_hidden_tests(given: Mapping[str, str], suite: Suite) -> None:
    """No text may be a file that only hidden groups have under `tests`."""
    public = narrowed(suite, [group for group in suite.groups if not group.hidden]).target.tests
    public_texts = {_spaced(file.text) for file in public}
    for file in suite.target.tests:
        if _spaced(file.text) in public_texts:
            continue
        called = f"the hidden test file {file.path}"
        _refuse_exact_copies(given, file.text, called)
        secret = SecretSource(file, public) if file.language else None
        for name in (name for name, text in given.items() if secret and secret.is_in(text)):
            raise _copy_error(name, called)


def shared_inputs(suite: Suite) -> int:
    """How many inputs of hidden groups are also in a visible group."""
    hidden = {case.input.key() for case in _cases(suite, hidden=True)}
    return len(hidden.intersection(case.input.key() for case in _cases(suite, hidden=False)))


def _cases(suite: Suite, *, hidden: bool) -> Iterator[Case]:
    return (case for group in suite.groups if group.hidden == hidden for case in group.cases)


def _whole_texts(case: Case) -> list[str]:
    texts = [case.input.stdin, case.wanted.output if case.wanted else None]
    spaced = [_spaced(text) for text in texts if text]
    return [text for text in spaced if len(text) >= _SHORTEST_TELLING]


def _traces(given: Input) -> Iterator[str]:
    """The texts that would give this input away: each of its files, and its other values in order."""
    yield from filter(None, map(_spaced, [*given.files.values(), given.stdin or ""]))
    words = _words(" ".join(kind_of(given).telltale_values(given)))
    if len(words) >= _SHORTEST_TELLING:
        yield words


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))
