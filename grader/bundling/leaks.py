"""Finding what students must not get in the instructor's files that they do get."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from grader.domain.case import Case, Input
from grader.domain.errors import InputError
from grader.domain.suite import Suite
from grader.domain.text import decode, one_line
from grader.kinds.registry import kind_of, target_for

# A shorter input, such as the answers 1 and 2, turns up in any text by chance.
_SHORTEST_TELLING = 12


def refuse_copies(given: Mapping[str, str], private: Iterable[Path]) -> None:
    """`given` maps a name for messages to a text that students get. None may be one of the `private` files."""
    for path in private:
        secret = decode(path.read_bytes()).split()
        for name, text in given.items():
            if secret and text.split() == secret:
                raise InputError(f"{name} is a copy of {one_line(str(path))}, which students must not get. Remove it.")


def refuse_hidden_inputs(given: Mapping[str, str], suite: Suite) -> None:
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


def refuse_hidden_files(given: Mapping[str, str], suite: Suite) -> None:
    """No text may be a hidden case's whole input or stated output, as when a provided folder holds the samples too."""
    public = {text for case in _cases(suite, hidden=False) for text in _whole_texts(case)}
    names = {_spaced(text): name for name, text in given.items()}
    for case in _cases(suite, hidden=True) if given else ():
        for text in _whole_texts(case):
            if text in names and text not in public:
                advice = "Keep it apart from the provided files, or move the case to a group that is not hidden."
                raise InputError(f"{names[text]} is the input or the output of the hidden case {case.id}. {advice}")


def refuse_hidden_tests(given: Mapping[str, str], suite: Suite) -> None:
    """No text may be a file of unit tests that only hidden groups use."""
    public = target_for(suite.target, [case.input for case in _cases(suite, hidden=False)]).tests
    secrets = {_spaced(file.text): file.path for file in suite.target.tests if file not in public}
    for name, text in given.items():
        if text.strip() and _spaced(text) in secrets:
            raise InputError(f"{name} is a copy of the hidden test file {secrets[_spaced(text)]}. Remove it.")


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
