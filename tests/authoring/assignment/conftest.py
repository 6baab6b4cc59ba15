from pathlib import Path

import pytest

from grader.authoring.assignment.compiling import compile_suite
from grader.authoring.assignment.loading import load
from grader.base.errors import InputError

FILES = {
    "assignment.yaml": """\
format: 1
title: Add two numbers
program: Adder
languages: [java, python]
reference: answers
limits: {cpu: 5s, memory: 256MB}
cases:
  small:
    examples:
      - answers: [1, 2]
    generate: pairs
    count: 9
    with: {top: 50}
tiers:
  - {points: 70, title: Adds, require: {small: [right]}, share: 90%}
  - {points: 100, title: Never crashes, require: {small: [right, no_crash]}}
rules:
  - says: No lambdas.
    java: {forbid: [lambdas]}
""",
    "generator.py": """\
from grader import Call, Input

def pairs(rng, top="9"):
    while True:
        yield Input(answers=[rng.randrange(int(top)), rng.randrange(int(top))])
""",
    "checker.py": """\
def right(input, expected, transcript):
    yield from ()
""",
    "answers/solver.py": """\
def solve(input):
    return len(input.answers)
""",
}


class Course:
    """A small working assignment in the working folder, to be spoiled in one way at a time."""

    path = Path("assignment.yaml")

    def write(self, name, content):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def edit(self, old, new, name="assignment.yaml"):
        text = Path(name).read_bytes().decode()
        assert old in text
        return self.write(name, text.replace(old, new, 1))

    def only(self, example):
        return self.edit("answers: [1, 2]", example).edit("    generate: pairs\n", "")

    def load(self):
        return load(self.path)

    def suite(self, seed=1):
        return compile_suite(self.load().parts[0], seed)

    def first_input(self):
        return self.suite().groups[0].cases[0].input

    def fault(self):
        with pytest.raises(InputError) as raised:
            self.suite()
        return str(raised.value)


@pytest.fixture
def course(tmp_path, monkeypatch):
    (tmp_path / "adder").mkdir()
    monkeypatch.chdir(tmp_path / "adder")
    made = Course()
    for name, text in FILES.items():
        made.write(name, text)
    return made
