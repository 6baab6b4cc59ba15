import re
from dataclasses import replace

import pytest

from grader.classroom.download.hand_ins import read_class
from grader.engine.grading import Grader
from grader.engine.sandbox.probing import choose
from grader.engine.workers.cache import Cache
from grader.engine.workers.protocol import ThisProcess
from tests.classroom.download.exports import EXPORTS
from tests.engine.fairness.samples import PYTHON, PYTHON_WRONG, SMALL_ONLY, java, outcome
from tests.programs import codes, compiled

CLASS = {
    "packaged": {"src/cs/Lab.java": java("Lab", SMALL_ONLY, head="package cs;"), "src/cs/Junk.java": "class {"},
    "helped": {"lab.py": "import work\nprint()", "work.py": PYTHON},
    "spare": {"adder.py": PYTHON_WRONG, "other.py": PYTHON},
    "document": {"adder.pdf": "%PDF-1.7"},
}
EXPECTED = {
    "packaged": ((70,), "wrong-sum"),
    "helped": ((100,), None),
    "spare": ((0, "no-tier"), "wrong-sum"),
    "document": ((0, "no-tier"), "no-program"),
}


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """Most exports yield the very same jobs, which need not run again."""
    return Cache(tmp_path_factory.mktemp("cache"))


@pytest.mark.full(quick=3)
@pytest.mark.parametrize("export", EXPORTS)
def test_each_platforms_export_grades_as_the_plain_folder_does(export, adding, cache, tmp_path):
    loaded, suite = compiled(adding)
    examples = tuple(replace(group, cases=tuple(c for c in group.cases if c.example)) for group in suite.groups)
    students = {name: {path: text.encode() for path, text in files.items()} for name, files in CLASS.items()}
    hand_ins = read_class(EXPORTS[export](students, tmp_path), ("Adder",))
    grader = Grader((replace(suite, groups=examples),), loaded.scheme, ThisProcess(choose()), cache)
    grades = grader.grade(hand_ins.submissions)
    assert {re.sub(r"_\d+$", "", g.student): (outcome(g), next(iter(codes(g)), None)) for g in grades} == EXPECTED
    assert not hand_ins.unassigned
