"""A language is one package and one line of the registry. Here a copy of the grader gets both, and nothing else."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import ROOT, run, stored, write

RIGHT = "read a\nread b\necho $((a + b))\n"
COURSE = {
    "sum/assignment.yaml": """\
        program: sum
        languages: [shell, python]
        model: model.sh
        cases:
          - {answers: [1, 2]}
          - {answers: [20, 22]}
        rules:
          - says: No loops.
            penalty: 10
            shell: {forbid: [while-loops]}
        """,
    "sum/model.sh": RIGHT,
    "class/right/sum.sh": RIGHT,
    "class/no-suffix/sum": f"#!/bin/sh\n{RIGHT}",
    "class/subtracts/sum.sh": RIGHT.replace("+", "-"),
    "class/loops/sum.sh": f"{RIGHT}while false; do :; done\n",
    "class/in-python/sum.py": "print(int(input()) + int(input()))\n",
}


@pytest.fixture
def with_shell(tmp_path, bytecode_is_kept):
    """A folder in which `python -m grader` is a grader that also knows shell scripts."""
    languages = shutil.copytree(ROOT / "grader", tmp_path / "grader") / "engine/languages"
    shutil.copytree(Path(__file__).with_name("shell"), languages / "shell")
    registry = languages / "registry.py"
    registry.write_text(registry.read_text().replace('    "python",\n', '    "python",\n    "shell",\n'))
    return tmp_path


def test_a_class_is_graded_in_a_new_language_with_its_model_and_its_rules(with_shell):
    course = write(with_shell / "course", COURSE)
    done = run("grade", course / "sum", course / "class", "--out", course / "out", "--jobs", 1, cwd=with_shell)
    assert done.returncode == 0, done.stdout + done.stderr
    assert {student: (grade["language"], grade["score"]) for student, grade in stored(course / "out").items()} == {
        "right": ("shell", 100),
        "no-suffix": ("shell", 100),
        "subtracts": ("shell", 0),
        "loops": ("shell", 90),
        "in-python": ("python", 100),
    }


def test_listing_the_languages_loads_no_parser_and_no_toolchain():
    code = "import sys, grader.engine.languages.vocabulary; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert "grader.engine.languages.java.traits" in loaded
    assert not [name for name in loaded if name.startswith(("tree_sitter", "grader.engine.sandbox"))]
