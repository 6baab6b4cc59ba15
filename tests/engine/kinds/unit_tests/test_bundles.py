import io
import zipfile
from pathlib import Path

import pytest

from grader.authoring.bundling.wheel import WHEEL
from grader.authoring.bundling.zips import student_zip
from grader.base.errors import InputError
from grader.engine.bundle import packed
from grader.engine.compiled import grade_one
from grader.engine.hand_in.submission import read_submission
from grader.engine.sandbox.probing import choose
from tests.engine.kinds.unit_tests.courses import JAVA, course
from tests.programs import compiled, write

pytestmark = pytest.mark.skipif(not Path("/usr/share/java/junit4.jar").exists(), reason="JUnit is not installed")

OPEN = "public class OpenTest { @org.junit.Test public void adds() { new Tally().add(1); } }"
SECRET = "public class SecretTest { @org.junit.Test public void doubles() { assert Tally.twice(4711) > 0; } }"


@pytest.mark.full
def test_a_bundle_has_its_own_junit_and_no_hidden_test(tmp_path, monkeypatch):
    hidden = "cases:\n  secret: {points: 50, hidden: true, tests: SecretTest.java}\n"
    folder = course(tmp_path / "a", {"OpenTest.java": OPEN})
    text = (folder / "assignment.yaml").read_text().replace("cases:\n", hidden)
    assignment, suite = compiled(write(folder, {"assignment.yaml": text, "SecretTest.java": SECRET}))
    wheel = zipfile.ZipFile(io.BytesIO(student_zip(assignment, (suite,)))).read(WHEEL)
    stored = zipfile.ZipFile(io.BytesIO(wheel)).read("grader/engine/bundle/packed.json")
    assert b"OpenTest" in stored
    assert b"SecretTest" not in stored

    write(folder, {"starter/Checks.java": SECRET})
    with pytest.raises(InputError, match="copy of the hidden test file"):
        student_zip(assignment, (suite,))

    monkeypatch.setenv("GRADER_JUNIT", str(write(tmp_path / "empty", {})))
    submission = read_submission(write(tmp_path / "hand-in", {"Tally.java": JAVA}))
    assert grade_one(packed.load(stored), submission, choose(), "").grades[0].score == 100
