"""Jars and pip packages that an assignment names. Both are made here, so no test needs a network."""

import subprocess
import sys
import zipfile

import pytest

from grader.authoring.assignment.loading import load
from grader.authoring.suites import build_suites
from grader.base.errors import InputError
from grader.base.values.case import Input
from grader.base.values.submission import Source
from grader.engine.bundle import packed
from grader.engine.judging.job import Job
from grader.engine.languages.java import homes
from grader.engine.languages.python import packages
from tests.engine.fairness.samples import hand_in, outcome
from tests.lanes import lanes_of
from tests.programs import write
from tests.wheels import WHEEL, make_wheel

USES_TALLY = "import tally\nprint(tally.twice(int(input())))\n"
# As a course's I/O library does, it keeps a Scanner on System.in, and exits by itself.
KEYS = """\
package course;
public class Keys {
    private static final java.util.Scanner IN = new java.util.Scanner(System.in);
    public static int next() { return IN.nextInt(); }
    public static void finish(int n) { System.out.println(n); System.exit(0); }
}
"""
USES_KEYS = """\
import course.Keys;
public class Main { public static void main(String[] args) { Keys.finish(2 * Keys.next()); } }
"""
CASES = "cases: [{answers: [3], output: 6}, {answers: [8], output: 16}]"


def make_jar(path, code):
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr(zipfile.ZipInfo("course/Keys.class"), code)
        # Newer than its class, which would make javac prefer it.
        jar.writestr("course/Keys.java", "not Java")


@pytest.fixture(scope="module")
def keys_class(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("keys"), {"Keys.java": KEYS})
    javac = homes.find().home / "bin" / "javac"
    subprocess.run([javac, "--release", str(homes.OLDEST), "Keys.java"], cwd=folder, check=True)
    return (folder / "Keys.class").read_bytes()


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """Pip must really run, and may look only in the folder that this returns."""
    monkeypatch.setattr(packages, "usable_cache_folder", lambda: tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    packages._environment.cache_clear()
    yield tmp_path / "index"
    packages._environment.cache_clear()


def course(tmp_path, libraries):
    return write(tmp_path / "course", {"assignment.yaml": f"program: Main\nlibraries: {libraries}\n{CASES}\n"})


def job(folder, name, text):
    source = Source(name, "java" if name.endswith(".java") else "python", text)
    return Job((source,), (), build_suites(load(folder / "assignment.yaml"), 1)[0])


def outputs_in_both_lanes(job):
    inputs = [Input(answers=[str(n)]) for n in (1, 2, 3)]
    with lanes_of(job) as lanes:
        lanes.runner = lanes.runner.kept_apart() or lanes.runner
        warm = [run.output.strip() for run in lanes.warm(inputs)]
        assert (lanes.program.cold, lanes.starts) == (None, 1)
        return [*warm, lanes.terminal(inputs[2]).output.strip()]


def test_a_jar_starts_afresh_for_each_case_in_both_lanes(tmp_path, keys_class):
    folder = course(tmp_path, "{java: '*.jar'}")
    make_jar(folder / "keys.jar", keys_class)
    assert outputs_in_both_lanes(job(folder, "Main.java", USES_KEYS)) == ["2", "4", "6", "6"]


def test_a_jar_for_a_later_java_is_an_error_and_no_zero(tmp_path, keys_class):
    folder = course(tmp_path, "{java: keys.jar}")
    make_jar(folder / "keys.jar", keys_class[:6] + (44 + 99).to_bytes(2, "big") + keys_class[8:])
    result = hand_in(folder, tmp_path, {"Main.java": USES_KEYS})
    assert (result.status, result.score) == ("error", None)
    assert "keys.jar needs Java 99" in result.problems[0].findings[0].message


def test_a_changed_jar_changes_the_key_of_the_evidence(tmp_path, keys_class):
    folder, keys = course(tmp_path, "{java: keys.jar}"), []
    for code in (keys_class, keys_class.replace(b"finish", b"finale")):
        make_jar(folder / "keys.jar", code)
        keys.append(job(folder, "Main.java", USES_KEYS).key(""))
    assert keys[0] != keys[1]


def test_a_bundle_holds_all_that_is_supplied(tmp_path, keys_class):
    files = {"starter/Help.java": "class Help {}", "starter/words.txt": "a", "Link.java": "class Link {}"}
    folder = write(course(tmp_path, "{java: keys.jar}\nprovided: [Link.java, map.bin]"), files)
    make_jar(folder / "keys.jar", keys_class)
    (folder / "map.bin").write_bytes(bytes(range(256)))
    assignment = load(folder / "assignment.yaml")
    suite = packed.load(packed.dump(packed.Packed("a", "A", build_suites(assignment, 1), assignment.scheme))).suites[0]
    assert suite.target.libraries[0].content == (folder / "keys.jar").read_bytes()
    assert suite.supplies.provided.data[0].content == bytes(range(256))
    given = (*suite.supplies.provided.sources, *suite.supplies.starter.sources, *suite.supplies.starter.data)
    assert [file.path for file in given] == ["Link.java", "Help.java", "words.txt"]


def test_a_requirement_is_installed_once_read_only_and_starts_afresh_for_each_case(tmp_path, own_cache):
    make_wheel(own_cache)
    folder = course(tmp_path, "{python: [tally>=1]}")
    first = job(folder, "main.py", USES_TALLY)
    assert first.suite.supplies.installed == ("tally-1.0",)
    (own_cache / WHEEL).unlink()
    packages._environment.cache_clear()
    assert outputs_in_both_lanes(first) == ["2", "4", "6", "6"]
    with lanes_of(job(folder, "main.py", "import tally\nopen(tally.__file__, 'a')\n")) as lanes:
        assert lanes.terminal(Input()).crash.kind in ("OSError", "PermissionError")


@pytest.mark.full
def test_a_wheel_beside_the_assignment_needs_no_index(tmp_path, own_cache):
    folder = course(tmp_path, f"{{python: lib/{WHEEL}}}")
    make_wheel(folder / "lib")
    assert outcome(hand_in(folder, tmp_path, {"main.py": USES_TALLY})) == (100,)


def test_a_package_without_a_wheel_is_an_error_for_python_programs_alone(tmp_path, own_cache):
    write(own_cache, {"tally-1.0.tar.gz": "only source"})
    folder = course(tmp_path, "{python: tally}")
    result = hand_in(folder, tmp_path / "a", {"main.py": USES_TALLY})
    assert (result.status, result.score) == ("error", None)
    message = result.problems[0].findings[0].message
    assert "No matching distribution found for tally" in message
    assert 'Check the names under "libraries"' in message
    java = "class Main { public static void main(String[] a) { System.out.println(6); } }"
    assert hand_in(folder, tmp_path / "b", {"Main.java": java}).score == 0


@pytest.mark.parametrize(
    ("libraries", "message"),
    [
        ("{pyhton: numpy}", 'Did you mean "python"'),
        ("{java: missing.jar}", "there is no file"),
        ("{java: page.jar}", "is damaged"),
        ("{java: junit}", "Name a jar file"),
        *((f"{{python: '{name}'}}", "is not a library") for name in ("-e .", "./src", "x @ file:///x", "x.tar.gz")),
    ],
)
def test_what_is_no_library_is_refused_with_its_line(tmp_path, libraries, message):
    folder = write(course(tmp_path, libraries), {"page.jar": "<html>Sign in</html>"})
    with pytest.raises(InputError, match=f"assignment.yaml:2: .*{message}"):
        load(folder / "assignment.yaml")


@pytest.mark.full
def test_a_bundle_uses_the_pip_of_its_python_though_it_cannot_import_it(tmp_path, monkeypatch):
    monkeypatch.setattr(packages, "find_spec", lambda name: None)
    monkeypatch.setenv("PYTHONPATH", str(write(tmp_path / "site", {"pip.py": ""})))
    assert packages._pip(tmp_path)[0] == sys.executable
