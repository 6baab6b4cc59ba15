"""The keys of a program that is started and answered: `answers`, `dialogue`, `stdin`, `args` and `file`."""

from collections.abc import Sequence
from os.path import isfile
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from pydantic import Field, model_validator
from pydantic.functional_validators import ModelWrapValidatorHandler

from grader.base.keys.document import Place
from grader.base.keys.field_types import Data, Lines, Patterns, Texts
from grader.base.keys.files import MOST_STREAM_BYTES, beside, read_input_file, read_text
from grader.base.keys.validation import Section
from grader.base.values.case import BadInput, Input, RequiredText
from grader.engine.kinds.kind_keys import ExampleDraft, KeyReader, expect_words


class StepSection(Section):
    expect: Texts = Field((), description="Texts that must be printed at this point.")
    matches: Patterns = Field((), description="Regular expressions that must be found at this point.")
    send: Texts = Field((), description="What to type when the program reads.")
    _sends_first: bool = False

    @model_validator(mode="wrap")
    @classmethod
    def _in_order(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        step = handler(data)
        step._sends_first = isinstance(data, dict) and next(iter(data), None) == "send"
        return step

    @property
    def sends_first(self) -> bool:
        """Whether `send` is the step's first key. The keys take effect in the order in which they are written."""
        return self._sends_first


class ConsoleKeys(Section):
    dialogue: tuple[StepSection, ...] | None = Field(None, description="What to expect and to send, in turn.")
    answers: tuple[Data, ...] | None = Field(None, description="Lines to type, one at a time.")
    stdin: Lines | None = Field(None, description="The whole input at once, as a text or a list of lines.")
    stdin_file: Data | None = Field(None, description="A file that holds the whole input.")
    file: Data | None = Field(None, description="A file, whose name is the only argument.")
    args: tuple[Data, ...] | None = Field(None, description="Command-line arguments.")


class ConsoleKeyReader(KeyReader):
    example_keys = ConsoleKeys
    step_keys = ("dialogue",)
    word_keys = ("answers", "args")
    has_console = True
    refuses = MappingProxyType(
        {"returns": '"returns" is the value of a call, and this case has none. Use "output" or "status".'}
    )

    def fill(self, draft: ExampleDraft, example: ConsoleKeys, place: Place) -> None:
        if example.file is not None and example.args is not None:
            raise BadInput('"file" is the only argument, so it cannot go with "args". Name the file under "files".')
        if example.dialogue is not None and example.answers is not None:
            raise BadInput('a dialogue gives its own answers. Move "answers" into it, as "send".')
        draft.parts.update(answers=example.answers or (), args=example.args or ())
        if example.stdin is not None and example.stdin_file is not None:
            raise BadInput('"stdin" and "stdin_file" both give the input. Keep one of them.')
        if example.dialogue is not None and (example.stdin is not None or example.stdin_file is not None):
            raise BadInput('a dialogue types its answers, so it cannot go with "stdin". Use "contains" or "output".')
        draft.parts["stdin"] = example.stdin
        if example.stdin_file is not None:
            text = read_text(beside(place.path.parent, example.stdin_file), MOST_STREAM_BYTES)
            draft.parts.update(stdin=text, stdin_file=example.stdin_file.replace("\\", "/"))
        if example.dialogue:
            draft.parts["answers"], draft.dialogue = _dialogue(example.dialogue)
        if example.file is not None:
            draft.file_names.append(example.file)
            draft.parts["args"] = [beside(place.path.parent, example.file).name]

    def written_out(self, given: Input) -> dict[str, str]:
        from grader.base.keys import flow_yaml

        keys = {}
        if given.args:
            keys["args"] = flow_yaml.words(given.args)
        if given.answers:
            keys["answers"] = flow_yaml.words(given.answers)
        if given.stdin_file:
            keys["stdin_file"] = flow_yaml.quoted(given.stdin_file)
        elif given.stdin is not None:
            keys["stdin"] = flow_yaml.quoted(given.stdin)
        return keys

    def from_words(self, inputs: Sequence[Input], words: Sequence[str]) -> Input:
        """Fills the shape of the first case with the words: its arguments, and then its answers."""
        like = inputs[0]
        if like.stdin is not None and not like.args:
            is_file = len(words) == 1 and isfile(words[0])
            text = read_text(Path(words[0]), MOST_STREAM_BYTES) if is_file else "".join(f"{word}\n" for word in words)
            return Input(stdin=text, files=like.files)
        if not like.args:
            return Input(answers=words, files=like.files)
        if not like.answers and like.files:
            expect_words(len(like.args), like, words)
        split = len(like.args) if like.answers else len(words)
        paths = {word: Path(word) for word, arg in zip(words, like.args, strict=False) if arg in like.files}
        files = {path.name: read_input_file(path) for path in paths.values()}
        args = [paths[word].name if word in paths else word for word in words[:split]]
        return Input(args=args, answers=words[split:], files=files)


def _dialogue(steps: Sequence[StepSection]) -> tuple[Sequence[str], Sequence[RequiredText]]:
    """The answers that the steps send, and the texts that they expect, each with its turn."""
    answers, expected = list[str](), list[RequiredText]()
    for step in steps:
        if not step.model_fields_set:
            raise BadInput('a step of the dialogue is empty. Give it "expect", "matches" or "send".')
        answers += step.send if step.sends_first else ()
        expected += (RequiredText(text, turn=len(answers)) for text in step.expect)
        expected += (RequiredText(pattern, regex=True, turn=len(answers)) for pattern in step.matches)
        answers += () if step.sends_first else step.send
    return answers, expected


KEY_READER = ConsoleKeyReader()
