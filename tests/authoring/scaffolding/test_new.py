import re
from pathlib import Path

import pytest

from grader.authoring.assignment.loading import load
from grader.authoring.scaffolding.course_folder import SCHEMA
from grader.authoring.scaffolding.new_assignment import KINDS, write_assignment
from grader.base.errors import InputError
from tests.grades import invoke
from tests.programs import write


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.full
@pytest.mark.parametrize("language", ["python", "java"])
def test_each_kind_passes_verify_at_once(tmp_path, language, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, kind in zip(("week-3", "class", "3", "test"), KINDS, strict=True):
        made = invoke("new", name, "--kind", kind, "--language", language)
        assert f"grader verify {name}" in made.stdout
    verified = invoke("verify", cwd=tmp_path)
    assert (verified.exit_code, verified.stdout.splitlines()[-1]) == (0, "12 of 12 agree.")
    assert {path.suffix for path in tmp_path.glob("reference/*/*")} == {".java" if language == "java" else ".py"}


@pytest.mark.parametrize(
    ("name", "program", "file"),
    [
        ("week-3", "Week3", "week3.py"),
        ("word_count", "WordCount", "word_count.py"),
        ("Lab 2.1", "Lab21", "lab21.py"),
        ("class", "ClassProgram", "class_program.py"),
        ("json", "JsonProgram", "json_program.py"),
        ("solver", "SolverProgram", "solver_program.py"),
        ("null", "NullProgram", "null_program.py"),
        ("007", "Program007", "program007.py"),
        ("übung", "Ubung", "ubung.py"),
        ("练习", "Program", "program.py"),
        ("scaffold", "ScaffoldProgram", "scaffold_program.py"),
    ],
)
def test_any_name_gives_a_program_that_can_be_built(tmp_path, name, program, file):
    write_assignment(tmp_path, name, "call", "python")
    assignment = load(tmp_path / "cases" / name / "assignment.yaml")
    assert (assignment.title, assignment.parts[0].target.program, assignment.parts[0].model.name) == (
        name,
        program,
        file,
    )


def test_a_java_class_hides_none_that_it_uses(tmp_path):
    assert Path("reference/scanner/ScannerProgram.java") in write_assignment(tmp_path, "scanner", "answers", "java")


def test_the_assignment_points_editors_to_the_schema_beside_it(tmp_path):
    write_assignment(tmp_path, "a", "args", "java")
    named = re.match(r"# yaml-language-server: \$schema=(.*)", (tmp_path / "cases/a/assignment.yaml").read_text())
    assert (tmp_path / "cases/a" / named[1]).samefile(tmp_path / SCHEMA)


@pytest.mark.parametrize("name", ["", ".", "../up", "a/b", "a\\b", "-x", "end.", "a\nb", "nul", "x" * 300])
def test_a_name_that_is_no_folders_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="cannot name a folder"):
        write_assignment(tmp_path, name, "answers", "python")
    assert not contents(tmp_path)


@pytest.mark.parametrize("there", ["cases/a/notes.txt", "reference/a/A.java", "submissions/a/s01.py", "submissions"])
def test_nothing_is_written_when_something_is_in_the_way(tmp_path, there):
    before = contents(write(tmp_path, {there: "mine"}))
    with pytest.raises(InputError, match=there.partition("/")[0]):
        write_assignment(tmp_path, "a", "answers", "python")
    assert contents(tmp_path) == before


def test_a_schema_that_is_there_stays(tmp_path):
    write(tmp_path, {SCHEMA: "mine"})
    assert SCHEMA not in write_assignment(tmp_path, "a", "answers", "python")
    assert (tmp_path / SCHEMA).read_text() == "mine"
